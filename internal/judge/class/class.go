// Package class judges many students' programs on the same cases, and sums them up in one table.
// Read takes them as they were handed in, and Check gives each to package crosscheck.
package class

import (
	"context"
	"errors"
	"fmt"
	"io"
	"iter"
	"slices"
	"sync/atomic"
	"time"

	"github.com/exitgrid/exitgrid/internal/app/report"
	"github.com/exitgrid/exitgrid/internal/app/terminal"
	"github.com/exitgrid/exitgrid/internal/judge/confine"
	"github.com/exitgrid/exitgrid/internal/judge/crosscheck"
	"github.com/exitgrid/exitgrid/internal/judge/effort"
	"github.com/exitgrid/exitgrid/internal/judge/source"
	"github.com/exitgrid/exitgrid/internal/system/inorder"
	"github.com/exitgrid/exitgrid/store"
)

// The defaults for a class. It gets a fixed number of cases and no time for more, in
// which a fast source would meet cases that a slow one is spared.
const (
	Cases      = 4000
	ShrinkTime = 10 * time.Second
)

// A Class has an entry for each program, and for each student who has none.
type Class []Entry

// An Entry is a student's program, or else the reason why there is none to judge.
type Entry struct {
	Student string
	Name    string // as the table shows it
	Program source.Submission
	Fault   error
}

// Refusal says why the class is not to be compiled with some options, or returns nil.
func (c Class) Refusal(o source.Options) error {
	if err := confine.Check(); err != nil && !o.Trusted {
		return report.Advise(fmt.Errorf("a class is run only confined, and this system cannot confine it: %w", err),
			"Judge it on Linux 5.13 or later; WSL 2 or a virtual machine will do. Or add --trust, and the sources run with your own rights.")
	}
	// One compiler's flags, given to another, would look like CE.
	var languages []string
	for _, e := range c {
		if name := source.Language(e.Program.Entry); e.Fault == nil && !slices.Contains(languages, name) {
			languages = append(languages, name)
		}
	}
	if len(languages) > 1 && len(o.Flags) > 0 {
		return fmt.Errorf("--compile-flags needs a class in one language, and this has %s and %s; judge each language by itself", languages[0], languages[1])
	}
	return nil
}

// Check judges each program on the same cases, o.Jobs programs at a time, and saves their
// reports in a folder. With an error, the table still has the programs that were finished.
func (c Class) Check(ctx context.Context, o crosscheck.Options, reference crosscheck.Reference, plan crosscheck.Plan, folder string) (_ *Table, err error) {
	table := &Table{entries: len(c)}
	if !o.All { // those files cost little to list again, and may be too many to hold
		if plan, err = held(ctx, o, reference, plan); err != nil {
			return table, err
		}
	}
	table.cases = plan.Cases
	ctx, stop := context.WithCancelCause(ctx)
	defer stop(nil)
	defer o.Log.ClearStatus()

	status, finished := terminal.Status{Log: o.Log}, new(atomic.Int64)
	each := o
	each.Jobs, each.Log, each.Invocation, each.Hunt = max(o.Jobs/len(c), 1), terminal.NewLog(io.Discard), "", false
	judge := func(ctx context.Context, e Entry) *Row {
		status.Show(func() string {
			return fmt.Sprintf("judging %s (%d of %s done)", report.OneLine(e.Name), finished.Load(), report.Count(len(c), "source"))
		})
		defer finished.Add(1)
		r, err := e.check(ctx, each, reference, plan)
		if _, ofDatabase := errors.AsType[*store.Error](err); ofDatabase {
			stop(err)
		}
		if err != nil && ctx.Err() != nil {
			return nil
		}
		return newRow(e, r, err)
	}
	entries := func(context.Context) iter.Seq[Entry] { return slices.Values(c) }
	for row := range inorder.Stream(ctx, max(o.Jobs, 1), entries, judge, func() {}) {
		if row == nil {
			continue
		}
		// A table stands even if its files cannot be saved, and Ctrl-C does not stop them.
		if err := row.save(context.WithoutCancel(ctx), folder); err != nil {
			o.Log.Note(fmt.Sprintf("the report of %s could not be saved: %v", report.OneLine(row.Source), err))
		}
		table.Rows = append(table.Rows, row)
	}
	return table, context.Cause(ctx)
}

// held chooses the cases once for all. A hunt would give each program other slow boards, so one
// fixed file stands in for it.
func held(ctx context.Context, o crosscheck.Options, reference crosscheck.Reference, plan crosscheck.Plan) (crosscheck.Plan, error) {
	slow := crosscheck.File{Name: "the boards of most effort"}
	if o.Hunt && plan.Tables != nil {
		db, err := reference.Database(ctx)
		if err == nil {
			slow.Cases, err = effort.File(ctx, db, plan.Tables, o.Seed, o.Timeout)
		}
		if err != nil {
			return plan, err
		}
	}
	return plan.Held(slow)
}

func (e Entry) check(ctx context.Context, o crosscheck.Options, reference crosscheck.Reference, plan crosscheck.Plan) (*crosscheck.Report, error) {
	if e.Fault != nil {
		return nil, e.Fault
	}
	o.Source, o.Compile.Sanitize = &e.Program, o.Compile.Sanitize && source.HasSanitizers(e.Program.Entry)
	return o.Check(ctx, reference, plan)
}
