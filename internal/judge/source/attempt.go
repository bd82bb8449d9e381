package source

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/dustin/go-humanize"
	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/exitgrid/exitgrid/internal/judge/confine"
	"github.com/exitgrid/exitgrid/internal/judge/process"
	"github.com/exitgrid/exitgrid/internal/system/lazy"
)

// An attempt is one way to compile a submission.
type attempt struct {
	Submission
	language  *language
	toolchain *toolchain
	dialect   dialect
	version   version
	units     []string // the other sources that the compiler is given
	options   Options
}

// attemptsFor returns the ways to compile a submission, the most usual first.
func attemptsFor(s Submission, options Options) (attempts []attempt, err error) {
	a := attempt{Submission: s, options: options}
	for _, a.language = range languagesOf(s.Entry) {
		if a.toolchain, err = a.language.toolchain(options.Tool); err != nil {
			return nil, err
		}
		unitSets := s.Work.unitSets(a.language, s.Entry)
		for _, a.dialect = range a.language.dialectsWith(options.Flags) {
			for _, a.units = range unitSets {
				files, _ := s.Work.neededBy(a.language, append([]string{s.Entry}, a.units...)...)
				texts := map[string]string{}
				for _, name := range files {
					texts[name] = a.dialect.decode(s.Work[name])
				}
				for _, a.version = range versions(texts, a.language.habits) {
					// Habits are replaced only in a dialect that the report can name.
					if a.dialect.name != "" || a.version.replaced == nil {
						attempts = append(attempts, a)
					}
				}
			}
		}
	}
	return attempts, nil
}

// decode obeys a byte-order mark and drops it. No compiler's flag does that for UTF-16.
func (d dialect) decode(saved []byte) string {
	unmarked := encoding.Nop
	if d.lossy {
		unmarked = unicode.UTF8
	}
	text, _, _ := transform.Bytes(unicode.BOMOverride(unmarked.NewDecoder()), saved) // these decoders refuse nothing
	return string(text)
}

// missingReturn matches the warnings of GCC and Clang by their flags, which no locale changes.
var missingReturn = lazy.Regexp(`(?m)^.*\[-W(return-type|main|main-return-type)\]`)

// build compiles the source in a folder, and once more without optimization if it lacks a return.
func (a attempt) build(ctx context.Context, folder string) (*Program, error) {
	c, err := a.writeCopy(folder)
	if err != nil {
		return nil, err
	}
	p, err := a.compile(ctx, c, "solution.exe", "")
	if err != nil {
		return nil, err
	}
	if p.MissingReturns = missingReturn().FindAllString(p.Warnings, -1); p.MissingReturns != nil {
		for _, flags := range a.language.unoptimized {
			if p.Unoptimized, err = a.compile(ctx, c, "unoptimized.exe", flags); err == nil {
				break
			}
		}
	}
	return p, ctx.Err()
}

// A source can make a compiler take any time or memory, as by including /dev/urandom.
var compilerLimits = process.Limits{Time: 2 * time.Minute, Memory: 2 << 30, Output: 1 << 20}

const compilerFiles = 512 << 20 // bytes

func (a attempt) compile(ctx context.Context, c privateCopy, program, lastFlags string) (*Program, error) {
	l, t, v := a.language, a.toolchain, maps.Clone(c.variables)
	usersFlags, usersPaths := withFullPaths(a.options.Flags)
	v["tool"], v["runtime"], v["stack"] = []string{t.tool}, []string{t.runtime}, []string{strconv.Itoa(process.DefaultStack)}
	v["program"], v["flags"] = []string{filepath.Join(c.folder, program)}, strings.Fields(a.dialect.flags)
	if a.options.Sanitize {
		v["flags"] = append(v["flags"], strings.Fields(l.sanitize)...)
	}
	v["flags"] = slices.Concat(v["flags"], usersFlags, strings.Fields(lastFlags))

	command := process.Command{Words: v.expand(l.compile), Folder: c.folder, Env: t.environment(c.folder, a.options.confines())}
	if a.options.confines() {
		command.Confined = &confine.Rules{
			Readable: append(t.readable(true), usersPaths...), Writable: append([]string{c.folder}, t.caches...),
			FileSize: compilerFiles, Compiler: true,
		}
	}
	r, err := command.Run(ctx, nil, compilerLimits)
	if err != nil {
		return nil, err
	}
	messages := c.ownNames.Replace(strings.TrimSpace(string(r.Errors) + string(r.Output)))
	switch tool := filepath.Base(t.tool); r.End {
	case process.Succeeded:
	case process.Failed:
		return nil, &CompileError{Name: a.Name(), Messages: cmp.Or(messages, tool+" ended without a word: "+r.Status)}
	default:
		limits := fmt.Sprintf("error: %s was stopped at its limit of %v, %s of memory or %s of files", tool,
			compilerLimits.Time, humanize.IBytes(uint64(compilerLimits.Memory)), humanize.IBytes(compilerFiles))
		return nil, &CompileError{Name: a.Name(), Messages: strings.TrimSpace(limits + "\n" + messages), stopped: true}
	}
	if l.linkedStack {
		if err := process.SetStack(v["program"][0], process.Limits{Memory: a.options.Memory}.Stack()); err != nil {
			return nil, err
		}
	}
	c.variables = v
	p := &Program{Warnings: messages, Dialect: a.describe(), made: a, copy: c}
	if a.options.confines() {
		p.readable = append(t.readable(false), c.folder)
	}
	return p, nil
}

// flagWithPath splits "-Iinclude" in two. A path may also be a word of its own.
var flagWithPath = lazy.Regexp(`(?s)^(-[IL]|-F[iul]|-isystem|-iquote|)([^-].*)$`)

// withFullPaths makes the user's flags mean the same in any folder, and returns the files and
// folders that they name, which the compiler may read.
func withFullPaths(flags []string) (changed, paths []string) {
	for _, flag := range flags {
		if parts := flagWithPath().FindStringSubmatch(flag); parts != nil {
			path, _ := filepath.Abs(parts[2]) // it is empty, and so missing, at a fault
			if _, missing := os.Stat(path); missing == nil {
				flag, paths = parts[1]+path, append(paths, path)
			}
		}
		changed = append(changed, flag)
	}
	return changed, paths
}

// describe says how the attempt differs from the default, as in "C++11 (-std=gnu++11)".
func (a attempt) describe() string {
	text := a.dialect.name
	switch {
	case text == "" && a.language != languagesOf(a.Entry)[0]:
		return a.language.name
	case text != "" && a.dialect.flags != "":
		text += " (" + a.dialect.flags + ")"
	}
	if a.version.replaced != nil {
		text += ", with " + strings.Join(a.version.replaced, "; ")
	}
	return text
}
