package source

import (
	"context"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"time"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/exitgrid/exitgrid/internal/judge/process"
	"github.com/exitgrid/exitgrid/internal/system/cleanup"
	"github.com/exitgrid/exitgrid/internal/system/lazy"
)

// An attempt is one way to compile a source.
type attempt struct {
	language      *language
	dialect       dialect
	version       version
	options       Options
	tool, runtime string
	path, folder  string
	asSaved       bool // the version is the user's file, unchanged
}

// attemptsFor returns the ways to compile a source, the most usual first.
func attemptsFor(path, folder string, options Options) (attempts []attempt, err error) {
	candidates := languagesOf(path)
	if candidates == nil {
		return nil, &UnknownLanguageError{path}
	}
	if options.Sanitize && candidates[0].sanitize == "" {
		return nil, ErrNoSanitizer
	}
	saved, err := os.ReadFile(path)
	if err != nil {
		return nil, err
	}
	a := attempt{path: path, options: options}
	if a.folder, err = filepath.Abs(folder); err != nil {
		return nil, err
	}
	for _, a.language = range candidates {
		if a.tool, a.runtime, err = a.language.findTools(); err != nil {
			return nil, err
		}
		for _, a.dialect = range a.language.dialectsWith(options.Flags) {
			for _, a.version = range versions(a.dialect.decode(saved), a.language.habits) {
				a.asSaved = a.version.text == strings.TrimPrefix(string(saved), "\ufeff")
				// Habits are replaced only in a dialect that the report can name.
				if a.dialect.name != "" || a.version.replaced == nil {
					attempts = append(attempts, a)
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

// build compiles the source, and once more without optimization if it lacks a return.
func (a attempt) build(ctx context.Context) (*Program, error) {
	p, err := a.compile(ctx, "solution.exe", "")
	if err != nil {
		return nil, err
	}
	if p.MissingReturns = missingReturn().FindAllString(p.Warnings, -1); p.MissingReturns != nil {
		for _, flags := range a.language.unoptimized {
			if p.Unoptimized, err = a.compile(ctx, "unoptimized.exe", flags); err == nil {
				break
			}
		}
	}
	return p, ctx.Err()
}

var compilerLimits = process.Limits{Time: 5 * time.Minute, Output: 1 << 20}

func (a attempt) compile(ctx context.Context, program, lastFlags string) (*Program, error) {
	v, err := a.writeFiles()
	if err != nil {
		return nil, err
	}
	v["program"] = []string{filepath.Join(a.folder, program)}
	v["flags"] = slices.Concat(v["flags"], a.options.Flags, strings.Fields(lastFlags))
	limits := compilerLimits
	limits.TempDir = a.folder
	r, err := process.Run(ctx, v.expand(a.language.compile), nil, limits)
	if err != nil {
		return nil, err
	}
	// The user knows the source by its own name, and not by that of a copy.
	messages := strings.ReplaceAll(strings.TrimSpace(string(r.Errors)+string(r.Output)), v["source"][0], a.path)
	if r.End != process.Succeeded {
		if messages == "" {
			messages = filepath.Base(a.tool) + " ended without a word: " + r.Status
		}
		return nil, &CompileError{Path: a.path, Messages: messages, stopped: r.End != process.Failed}
	}
	if a.language.linkedStack {
		if err := process.SetStack(v["program"][0], process.Limits{Memory: a.options.Memory}.Stack()); err != nil {
			return nil, err
		}
	}
	return &Program{Warnings: messages, Dialect: a.describe(), language: a.language, folder: a.folder, variables: v, replaced: a.version.replaced}, nil
}

// writeFiles puts what the compiler needs in the folder, and returns the variables that name it.
func (a attempt) writeFiles() (variables, error) {
	l, files := a.language, map[string]string{}
	source, err := filepath.Abs(a.path)
	if err != nil {
		return nil, err
	}
	v := variables{
		"tool": {a.tool}, "runtime": {a.runtime}, "home": {filepath.Dir(source)}, "folder": {a.folder},
		"stack": {strconv.Itoa(process.DefaultStack)}, "flags": strings.Fields(a.dialect.flags), "source": {source},
	}
	// The user's own file is used where it can be, since it may refer to others beside it.
	if name, mainClass := filepath.Base(source), ""; !a.asSaved || l.names != nil {
		if l.names != nil {
			name, mainClass = l.names(a.version.text)
		}
		source = filepath.Join(a.folder, name)
		v["source"], v["main"], files[source] = []string{source}, []string{mainClass}, a.version.text
	}
	companion := l.companion
	if a.options.Sanitize {
		companion, v["flags"] = l.sanitizeCompanion, append(v["flags"], strings.Fields(l.sanitize)...)
	}
	if companion != "" {
		path := filepath.Join(a.folder, "exitgrid-companion"+l.extensions[0])
		v["companion"], files[path] = []string{path}, companion
	}
	for path, text := range files {
		if err := cleanup.Step(func() error { return os.WriteFile(path, []byte(text), 0o666) }); err != nil {
			return nil, err
		}
	}
	return v, nil
}

// describe says how the attempt differs from the default, as in "C++11 (-std=gnu++11)".
func (a attempt) describe() string {
	text := a.dialect.name
	switch {
	case text == "" && a.language != languagesOf(a.path)[0]:
		return a.language.name
	case text != "" && a.dialect.flags != "":
		text += " (" + a.dialect.flags + ")"
	}
	if a.version.replaced != nil {
		text += ", with " + strings.Join(a.version.replaced, "; ")
	}
	return text
}

// Variables are what the words of a language's commands stand for.
type variables map[string][]string

// expand makes a command of a template. A word that is just a variable becomes as many
// words as that has, so a path with spaces stays one word.
func (v variables) expand(template string) (command []string) {
	for word := range strings.FieldsSeq(template) {
		if name, ok := strings.CutPrefix(word, "$"); ok {
			command = append(command, v[name]...)
		} else {
			command = append(command, os.Expand(word, func(name string) string { return v[name][0] }))
		}
	}
	return command
}
