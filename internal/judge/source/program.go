package source

import (
	"bytes"
	"context"
	"fmt"
	"maps"
	"os"
	"strings"

	"github.com/exitgrid/exitgrid/internal/judge/confine"
	"github.com/exitgrid/exitgrid/internal/judge/process"
	"github.com/exitgrid/exitgrid/internal/system/cleanup"
	"github.com/exitgrid/exitgrid/internal/system/lazy"
)

// A Program is a source that has compiled.
type Program struct {
	// Dialect says how the source was read, unless that was the default way.
	Dialect  string
	Warnings string
	// MissingReturns are the warnings of a function that may return no value. If there
	// are any, Unoptimized is the same source, built so that this does no harm.
	MissingReturns []string
	Unoptimized    *Program
	// Close removes its files.
	Close func()

	made     attempt
	copy     privateCopy
	readable []string // all that it may read, if it is confined
}

// Confined reports whether it runs confined.
func (p *Program) Confined() bool { return p.readable != nil }

// LimitsItsHeap reports whether a limit on memory is on the heap, and not the whole process.
func (p *Program) LimitsItsHeap() bool { return p.made.language.heapFlags != "" }

// Interpreter returns what runs the source, or "" if it became an executable.
func (p *Program) Interpreter() string { return p.made.toolchain.runtime }

// CheckToolchain returns an error if even an empty program fails where this one runs.
func (p *Program) CheckToolchain(ctx context.Context) error {
	return p.made.toolchain.check(ctx, p.made.language, p.made.options)
}

var pause = lazy.Regexp(`(?i)pause\x00`)

// CallsPause reports whether an executable has system("pause"). A confined one starts no shell
// that would complain of it.
func (p *Program) CallsPause() bool {
	executable, _ := os.ReadFile(p.copy.variables["program"][0]) // other languages have none
	return p.made.language.habits != nil && bytes.Contains(executable, []byte("\x00system\x00")) && pause().Match(executable)
}

// scratchBytes is the room that a confined run has for files.
const scratchBytes = 64 << 20

// Run runs the program in an empty folder of its own, so that runs side by side cannot
// spoil each other's files.
func (p *Program) Run(ctx context.Context, input []byte, limits process.Limits) (process.Result, error) {
	// It is not within the copy, which every run may read.
	folder, remove, err := cleanup.TempDir("", "exitgrid-")
	if err != nil {
		return process.Result{}, err
	}
	defer remove()
	l, v := p.made.language, maps.Clone(p.copy.variables)
	limitsHeap := limits.Memory > 0 && p.LimitsItsHeap()
	if limitsHeap {
		const leastHeap = 4 << 20 // with less, the JVM refuses to start
		v["heap"] = strings.Fields(fmt.Sprintf(l.heapFlags, max(limits.Memory, leastHeap)>>10))
		limits.Memory += l.overhead
	}
	command := process.Command{Words: v.expand(l.run), Folder: folder, Env: p.made.toolchain.environment(folder, p.Confined())}
	if p.Confined() {
		command.Confined = &confine.Rules{Readable: p.readable, Writable: []string{folder}, FileSize: scratchBytes}
	}
	r, err := command.Run(ctx, input, limits)
	r.Errors = []byte(p.copy.ownNames.Replace(string(r.Errors)))
	// If it was another thread than the main one that ran out, the exit status is 0.
	if limitsHeap && bytes.Contains(r.Errors, []byte(l.outOfMemory)) {
		r.End, r.Status = process.OverMemory, ""
	}
	if r.End == process.Failed && l.noEntry != nil && l.noEntry().Match(r.Errors) {
		return r, &CompileError{Name: p.made.Name(), Messages: strings.TrimSpace(string(r.Errors)), noEntry: true}
	}
	return r, err
}
