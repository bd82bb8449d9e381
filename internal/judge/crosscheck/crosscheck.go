// Package crosscheck holds a solution against a Reference: the tables, or the guided search.
//
// Options.Plan says which files to try. Options.Check has a Judge run them and give verdicts,
// shrinks a failure to the smallest input that still shows it, finds what it depends on, and
// returns all that as a Report.
package crosscheck

import (
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/exitgrid/exitgrid/internal/app/scope"
	"github.com/exitgrid/exitgrid/internal/app/terminal"
	"github.com/exitgrid/exitgrid/internal/judge/source"
)

// The defaults.
const (
	DefaultTimeout = 3 * time.Second  // for a file: the contest's
	DefaultCases   = 1000             // that are tried however slow the solution
	ClimbedCases   = 400              // in their place, where each takes a search
	DefaultTime    = 10 * time.Second // for those that follow
)

// Options are all that a check is asked. Their Plan may serve the Check of many solutions.
type Options struct {
	// Which cases: those of Inputs, or else All or the strong ones of Scope.
	Scope    scope.Scope
	Cases    int
	MoreTime time.Duration // for further strong cases
	Hunt     bool          // for slow boards as well: by timing the solution or, in a class, by their effort
	Seed     uint64
	All      bool
	Inputs   []string // files, folders or positions
	Raw      bool     // Inputs are passed as they are

	// Which solution: a Source, or a Command, or with neither the built-in solver.
	Source  *source.Submission
	Compile source.Options
	Command []string
	Guided  bool // the built-in solver uses the tables of fewer pieces; see also BySearch

	// How it is run.
	Moves   bool
	Timeout time.Duration
	Memory  int64 // 0 for the usual limit, or NoMemoryLimit
	Jobs    int
	OnTrial func(Trial) // if set, is shown the run of each planned file

	// What follows a failure.
	KeepGoing  bool
	ShrinkTime time.Duration

	Log        *terminal.Log // for notes and progress
	Invocation string        // the command line without the solution, for hints that suggest another
}

// BySearch reports whether the expected answers come from the guided search, and not from
// the tables. With no solution, that search is itself what is checked.
func (o Options) BySearch() bool { return o.Guided && !o.isBuiltIn() }

func (o Options) isBuiltIn() bool { return o.Source == nil && len(o.Command) == 0 }

// Check tries the solution on a plan, and shrinks its first failure. If the context ends
// during the shrinking, there is still a report. A source that makes no program gives a
// *source.CompileError.
func (o Options) Check(ctx context.Context, reference Reference, plan Plan) (*Report, error) {
	r := newReport(o, reference, plan)
	db, err := reference.Database(ctx)
	if err != nil {
		return nil, err
	}
	if o.Source != nil {
		o.Compile.Memory = r.Limits.Memory
		if r.program, err = source.Compile(ctx, *o.Source, o.Compile); err != nil {
			return nil, err
		}
		defer r.program.Close()
		if r.Limits.Confined = r.program.Confined(); r.program.Warnings != "" {
			o.Log.Print(r.program.Warnings)
		}
	}
	judge := o.judge(db, r.program, r.Limits.Memory)
	if err := r.run(ctx, judge); err != nil {
		return nil, o.whyNotStarted(err)
	}
	if r.Failure == nil && o.Hunt && r.plan.Tables != nil {
		if err := r.hunt(ctx, judge, db, huntTime); err != nil {
			return nil, err
		}
	}
	if r.Verdict == RuntimeError && r.program != nil {
		if err := r.program.CheckToolchain(ctx); err != nil {
			return nil, err
		}
	}
	if r.Failure != nil && r.shrunk.Cause != SlowBoards {
		if err := r.shrink(ctx, judge); err != nil {
			return nil, err
		}
	}
	return r, r.finish(db)
}

// run tries the plan's files, and shows how far it is.
func (r *Report) run(ctx context.Context, judge Judge) error {
	o := r.options
	byCases, byTime := o.Log.Progress("checking", "case"), o.Log.Progress("checking more cases", "second")
	defer o.Log.ClearStatus()
	byCases.Update(nil, 0, r.plan.Cases)
	var plannedEnded time.Time
	return judge.Run(ctx, r.plan, func(t Trial) bool {
		if r.add(t); r.Tried <= r.plan.Cases {
			byCases.Update(nil, r.Tried, r.plan.Cases)
			plannedEnded = time.Now()
		} else {
			byTime.Update(nil, int64(time.Since(plannedEnded).Seconds()), int64(o.MoreTime.Seconds()))
		}
		if o.OnTrial != nil {
			o.OnTrial(t)
		}
		return o.KeepGoing || t.Verdict == Accepted
	})
}

func (r *Report) shrink(ctx context.Context, judge Judge) (err error) {
	o, f := r.options, r.Failure
	o.Log.Note(fmt.Sprintf("%s on %v; shrinking it for at most %v (Ctrl-C reports it now)", r.Verdict, f.File, o.ShrinkTime))
	r.shrunk, err = judge.Shrink(ctx, r.reference, f.found, r.plan.Largest.Pieces, o.ShrinkTime)
	if err == nil && r.Verdict == WrongAnswer {
		f.Misreading, err = judge.misreading(ctx)
	}
	if r.Interrupted = errors.Is(err, context.Canceled); r.Interrupted {
		return nil
	}
	return err
}
