package source

import (
	"bytes"
	"context"
	"fmt"
	"maps"
	"strings"

	"github.com/exitgrid/exitgrid/internal/judge/process"
	"github.com/exitgrid/exitgrid/internal/system/cleanup"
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

	language  *language
	folder    string
	variables variables
	replaced  []string // what was changed in the text to make it compile
}

// LimitsItsHeap reports whether a limit on memory is on the heap, and not the whole process.
func (p *Program) LimitsItsHeap() bool { return p.language.heapFlags != "" }

// Run runs the program in an empty folder of its own, so that runs side by side cannot
// spoil each other's files.
func (p *Program) Run(ctx context.Context, input []byte, limits process.Limits) (process.Result, error) {
	folder, remove, err := cleanup.TempDir(p.folder, "run-")
	if err != nil {
		return process.Result{}, err
	}
	defer remove()
	limits.TempDir = folder
	l, v := p.language, maps.Clone(p.variables)
	limitsHeap := limits.Memory > 0 && p.LimitsItsHeap()
	if limitsHeap {
		const leastHeap = 4 << 20 // with less, the JVM refuses to start
		v["heap"] = strings.Fields(fmt.Sprintf(l.heapFlags, max(limits.Memory, leastHeap)>>10))
		limits.Memory += l.overhead
	}
	r, err := process.RunIn(ctx, folder, v.expand(l.run), input, limits)
	// If it was another thread than the main one that ran out, the exit status is 0.
	if limitsHeap && bytes.Contains(r.Errors, []byte(l.outOfMemory)) {
		r.End, r.Status = process.OverMemory, ""
	}
	return r, err
}
