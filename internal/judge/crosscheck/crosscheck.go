// Package crosscheck holds a solution against a Reference: the tables, or the guided search.
// A Plan says which files to try, a Judge runs them and gives verdicts, and Shrink cuts a failure down to the
// smallest input that still shows it, and finds what it depends on. Options.Check does
// all that as the command does, and returns a Report; Options.CheckClass does it for many
// sources, and returns a table.
package crosscheck

import (
	"context"
	"errors"
	"time"

	"github.com/exitgrid/exitgrid/internal/system/inorder"
)

// The defaults.
const (
	DefaultTimeout = 3 * time.Second  // for a file: the contest's
	DefaultCases   = 1000             // that are tried however slow the solution
	ClimbedCases   = 400              // in their place, where each takes a search
	DefaultTime    = 10 * time.Second // for those that follow
)

// A Judge tries one solution.
type Judge struct {
	Solution Solution
	// Unoptimized, if not nil, is the same solution built so that a missing return does no harm.
	Unoptimized Solution
	Moves       bool // each answer is a line with a best win, and not only its length
	Jobs        int  // files at a time
}

// An Outcome is how the files went.
type Outcome struct {
	Files      int
	Cases      int64           // accepted
	Accepted   map[Shape]int64 // the same, by shape
	Slowest    Trial
	SlowestAt  int // that file's number, from 1
	CPU        time.Duration
	MostCPU    time.Duration // of one file
	PeakMemory int64
	Findings   []string // of a sanitizer, in the first file that has any
	FindingsAt int
	Errors     []byte // the stderr of that file, or else of the first that has any
	ErrorsAt   int
	Untidy     *UntidyLine // the first, in an accepted file
	UntidyAt   int

	Failed      *Trial // the first
	FailedAt    int
	FailedAfter int64 // accepted cases
}

func (o *Outcome) add(t Trial) {
	if o.Files++; t.Time >= o.Slowest.Time {
		o.Slowest, o.SlowestAt = t, o.Files
	}
	o.CPU, o.MostCPU, o.PeakMemory = o.CPU+t.CPU, max(o.MostCPU, t.CPU), max(o.PeakMemory, t.Memory)
	if o.Findings == nil {
		if o.Findings = t.Findings(); o.Findings != nil {
			o.FindingsAt, o.Errors = o.Files, nil
		}
	}
	if len(o.Errors) == 0 && len(t.Errors) > 0 {
		o.Errors, o.ErrorsAt = t.Errors, o.Files
	}
	switch {
	case t.Verdict == Accepted:
		if o.Untidy == nil {
			o.Untidy, o.UntidyAt = t.firstUntidyLine(), o.Files
		}
		o.Cases += int64(len(t.Cases))
		for _, c := range t.Cases {
			o.Accepted[shapeOf(c.Position)]++
		}
	case o.Failed == nil:
		o.Failed, o.FailedAt, o.FailedAfter = &t, o.Files, o.Cases
	}
}

// UntilFailure is a callback for Run that stops it at the first file to fail.
func UntilFailure(t Trial) bool { return t.Verdict == Accepted }

var errEnough = errors.New("no more files are wanted")

// Run tries a plan's files for as long as onTrial says to go on. It calls onTrial in the
// plan's order, however many files are run at a time.
func (j Judge) Run(ctx context.Context, plan Plan, onTrial func(Trial) (goOn bool)) (Outcome, error) {
	type task struct {
		File
		err error
	}
	tasks := func(yield func(task) bool) {
		for file, err := range plan.Files {
			if !yield(task{file, err}) {
				return
			}
		}
	}
	o := Outcome{Accepted: map[Shape]int64{}}
	err := inorder.Run(ctx, max(j.Jobs, 1), tasks, func(ctx context.Context, _ int, task task) func() error {
		var t Trial
		if task.err == nil {
			t, task.err = j.try(ctx, task.File)
		}
		return func() error {
			if task.err != nil {
				return task.err
			}
			if o.add(t); !onTrial(t) {
				return errEnough
			}
			return nil
		}
	})
	if errors.Is(err, errEnough) {
		return o, nil
	}
	return o, err
}
