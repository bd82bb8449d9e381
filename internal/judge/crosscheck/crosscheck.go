// Package crosscheck holds a solution against the tables, and shrinks a failure to
// the smallest input that still shows it.
package crosscheck

import (
	"context"
	"errors"
	"iter"
	"time"

	"github.com/exitgrid/exitgrid/internal/system/inorder"
	"github.com/exitgrid/exitgrid/query"
)

// A Plan is the files to try, in order.
type Plan struct {
	Cases int64 // in all
	Files iter.Seq2[[]query.Case, error]
}

// An Outcome is how the files went, up to the first that failed.
type Outcome struct {
	Files      int
	Cases      int64 // accepted
	Slowest    Trial
	SlowestAt  int // that file's number, from 1
	PeakMemory int64
	Failed     *Trial
}

var errFailed = errors.New("a file failed")

// Run tries the files, so many at a time. The failure that it reports is that of
// the first file to fail, however many there are at a time.
func Run(ctx context.Context, solution Solution, plan Plan, jobs int, progress func(accepted int64)) (o Outcome, _ error) {
	type file struct {
		cases []query.Case
		err   error
	}
	files := func(yield func(file) bool) {
		for cases, err := range plan.Files {
			if !yield(file{cases, err}) {
				return
			}
		}
	}
	err := inorder.Run(ctx, jobs, files, func(ctx context.Context, _ int, f file) func() error {
		var t Trial
		if f.err == nil {
			t, f.err = solution.try(ctx, f.cases)
		}
		return func() error {
			if f.err != nil {
				return f.err
			}
			if o.Files++; t.Time >= o.Slowest.Time {
				o.Slowest, o.SlowestAt = t, o.Files
			}
			if o.PeakMemory = max(o.PeakMemory, t.Memory); t.Verdict != Accepted {
				o.Failed = &t
				return errFailed
			}
			o.Cases += int64(len(t.Cases))
			progress(o.Cases)
			return nil
		}
	})
	if errors.Is(err, errFailed) {
		return o, nil
	}
	return o, err
}

// DefaultTimeout is the contest's time limit for a file.
const DefaultTimeout = 3 * time.Second
