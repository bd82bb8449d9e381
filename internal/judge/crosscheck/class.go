package crosscheck

import (
	"context"
	"errors"
	"fmt"
	"io"
	"iter"
	"slices"
	"strings"
	"sync/atomic"
	"time"

	"github.com/exitgrid/exitgrid/internal/app/report"
	"github.com/exitgrid/exitgrid/internal/app/terminal"
	"github.com/exitgrid/exitgrid/internal/judge/source"
	"github.com/exitgrid/exitgrid/internal/system/inorder"
	"github.com/exitgrid/exitgrid/internal/system/lazy"
	"github.com/exitgrid/exitgrid/store"
)

// The defaults for a class. It gets a fixed number of cases and no time for more, in
// which a fast source would meet cases that a slow one is spared.
const (
	ClassCases      = 4000
	ClassShrinkTime = 10 * time.Second
)

// The verdicts of a source that was not run. Only a class has them.
const (
	CompileError Verdict = "CE"
	JudgeError   Verdict = "JE" // no fault of the source: its compiler is missing, say
)

// CheckClass judges each source on the same cases, o.Jobs sources at a time, and saves the
// failures in a folder. With an error, the table still has the sources that were finished.
func (o Options) CheckClass(ctx context.Context, reference Reference, plan Plan, class []Submission, folder string) (*ClassTable, error) {
	table := &ClassTable{sources: len(class), cases: plan.Cases}
	if !o.All { // those files cost little to list again, and may be too many to hold
		var err error
		if plan, err = plan.held(); err != nil {
			return table, err
		}
		table.cases = plan.Cases
	}
	ctx, stop := context.WithCancel(ctx)
	defer stop()
	defer o.Log.ClearStatus()

	status, finished := terminal.Status{Log: o.Log}, new(atomic.Int64)
	each := o
	each.Jobs, each.Log = max(o.Jobs/len(class), 1), terminal.NewLog(io.Discard)
	judge := func(ctx context.Context, _ int, s Submission) checked {
		status.Show(func() string {
			return fmt.Sprintf("judging %s (%d of %s done)", oneLine(s.Name), finished.Load(), report.Count(len(class), "source"))
		})
		defer finished.Add(1)
		return each.checkSubmission(ctx, reference, plan, s)
	}
	submissions := func(context.Context) iter.Seq[Submission] { return slices.Values(class) }
	var fatal error
	for c := range inorder.Stream(ctx, max(o.Jobs, 1), submissions, judge, func() {}) {
		if c.cutShort {
			continue
		}
		// A table stands even if its files cannot be saved, and Ctrl-C does not stop them.
		if err := c.save(context.WithoutCancel(ctx), folder); err != nil {
			o.Log.Note(fmt.Sprintf("the failing input of %s could not be saved: %v", oneLine(c.Name), err))
		}
		row, err := c.row()
		if err == nil {
			table.rows = append(table.rows, row)
		} else if fatal == nil {
			fatal = err
			stop()
		}
	}
	if fatal != nil {
		return table, fatal
	}
	return table, ctx.Err()
}

// held returns the plan with its files in memory, so that they are chosen only once.
func (p Plan) held() (Plan, error) {
	var files []File
	for file, err := range p.Files {
		if err != nil {
			return p, err
		}
		files = append(files, file)
	}
	given := Given(files...)
	p.Files, p.Cases = given.Files, given.Cases
	return p, nil
}

// A checked is a submission with its report, or else with the error that Check returned.
type checked struct {
	Submission
	report   *Report
	err      error
	cutShort bool // the context ended before there was a verdict
}

func (o Options) checkSubmission(ctx context.Context, reference Reference, plan Plan, s Submission) checked {
	o.Command, o.IsSource = []string{s.Path}, true
	r, err := o.Check(ctx, reference, plan)
	if errors.Is(err, source.ErrNoSanitizer) {
		o.Compile.Sanitize = false
		r, err = o.Check(ctx, reference, plan)
	}
	if err != nil {
		return checked{Submission: s, err: err, cutShort: ctx.Err() != nil}
	}
	return checked{Submission: s, report: r}
}

// failsEverySource reports whether an error is that of the database or the system.
func failsEverySource(err error) bool {
	_, ofDatabase := errors.AsType[*store.Error](err)
	return ofDatabase || errors.Is(err, errors.ErrUnsupported)
}

// notInFileNames matches all that some system or shell would trip on.
var notInFileNames = lazy.Regexp(`[^\pL\pM\pN._+-]+`)

// save writes a failure's files, as "ann_main.cpp-wa-1.in" for the source ann/main.cpp.
func (c checked) save(ctx context.Context, folder string) error {
	if c.report == nil || c.report.Failed == nil {
		return nil
	}
	const longest = 200 // bytes, of the 255 that a name may have
	stem := notInFileNames().ReplaceAllString(c.Name, "_")
	stem = strings.ToValidUTF8(stem[max(len(stem)-longest, 0):], "")
	return c.report.saveAs(ctx, folder, strings.TrimLeft(stem, "._+-")+"-")
}
