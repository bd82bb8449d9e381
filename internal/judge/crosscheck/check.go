package crosscheck

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"time"

	"github.com/exitgrid/exitgrid/internal/app/answer"
	"github.com/exitgrid/exitgrid/internal/app/database"
	"github.com/exitgrid/exitgrid/internal/app/report"
	"github.com/exitgrid/exitgrid/internal/app/scope"
	"github.com/exitgrid/exitgrid/internal/app/terminal"
	"github.com/exitgrid/exitgrid/internal/judge/process"
	"github.com/exitgrid/exitgrid/internal/judge/source"
	"github.com/exitgrid/exitgrid/internal/system/cleanup"
	"github.com/exitgrid/exitgrid/internal/system/shell"
	"github.com/exitgrid/exitgrid/query"
)

// Options are all that a check is asked. Their Plan may serve the Check of many solutions.
type Options struct {
	// Which cases: those of Inputs, or else All or the strong ones of Scope.
	Scope    scope.Scope
	Cases    int
	MoreTime time.Duration // for further strong cases
	Seed     uint64
	All      bool
	Inputs   []string // files, folders or positions
	Raw      bool     // Inputs are passed as they are

	// Which solution, and how it is run.
	Command  []string // none for the built-in solver
	IsSource bool     // Command is one file to compile
	Compile  source.Options
	Guided   bool // the built-in solver uses the tables of fewer pieces; see also BySearch
	Moves    bool
	Timeout  time.Duration
	Memory   int64
	Jobs     int
	OnTrial  func(Trial) // if set, is shown the run of each planned file

	// What follows a failure.
	KeepGoing  bool
	ShrinkTime time.Duration

	Log        *terminal.Log // for notes and progress
	Invocation string        // the command line without the solution, for hints that suggest another
}

// BySearch reports whether the expected answers come from the guided search, and not from
// the tables. With no solution, that search is itself what is checked.
func (o Options) BySearch() bool { return o.Guided && len(o.Command) > 0 }

// Plan returns the files to try, and the reference that has answered them.
func (o Options) Plan(ctx context.Context, from *answer.Source) (Reference, Plan, error) {
	switch {
	case len(o.Inputs) > 0:
		return o.planInputs(ctx, from)
	case o.BySearch():
		searcher := from.Searcher(o.Jobs)
		plan, err := Climbed(ctx, searcher, o.Scope, o.Cases, o.MoreTime, o.Seed)
		return searcher, plan, err
	}
	db, plan, err := o.planTables(ctx, from.Tables)
	return Tables(db), plan, err
}

func (o Options) planTables(ctx context.Context, handle *database.Handle) (db *query.DB, plan Plan, err error) {
	tables := o.Scope.All()
	if o.Guided && o.Scope == (scope.Scope{}) {
		// The search is for more pieces than the contest's, so it is tried on all that is built.
		db, tables, err = handle.OpenScope(ctx, o.Scope)
	} else {
		db, err = handle.Open(ctx, tables...)
	}
	switch {
	case err != nil:
	case o.All:
		plan, err = Every(ctx, db, tables)
	default:
		plan, err = Strong(ctx, db, tables, o.Cases, o.MoreTime, o.Seed)
	}
	return db, plan, err
}

// Check tries the solution on a plan, and shrinks its first failure. If the context ends
// during the shrinking, there is still a report. A source that does not compile gives a
// *source.CompileError.
func (o Options) Check(ctx context.Context, reference Reference, plan Plan) (*Report, error) {
	db, err := reference.Database(ctx)
	if err != nil {
		return nil, err
	}
	r := &Report{options: o, reference: reference, db: db, plan: plan}
	if o.IsSource {
		folder, remove, err := cleanup.TempDir("", "exitgrid-")
		if err != nil {
			return nil, err
		}
		defer remove()
		o.Compile.Memory = o.Memory
		if r.program, err = source.Compile(ctx, o.Command[0], folder, o.Compile); err != nil {
			return nil, err
		}
		if r.program.Warnings != "" {
			o.Log.Print(r.program.Warnings)
		}
	}
	judge := o.judge(db, r.program)
	if err := r.run(ctx, judge); err != nil || r.Failed == nil {
		return r, err
	}
	o.Log.Note(fmt.Sprintf("%s on %s; shrinking it for at most %v (Ctrl-C reports it now)", r.Failed.Verdict, r.failedFile(), o.ShrinkTime))
	r.shrunk, err = judge.Shrink(ctx, reference, *r.Failed, plan.Pieces, o.ShrinkTime)
	if r.Interrupted = errors.Is(err, context.Canceled); r.Interrupted {
		return r, nil
	}
	return r, err
}

// judge returns the Judge of a compiled source, or else of the command or the built-in solver.
func (o Options) judge(db *query.DB, program *source.Program) Judge {
	j := Judge{Moves: o.Moves, Jobs: o.Jobs}
	switch {
	case program != nil:
		j.Solution, j.Unoptimized = Compiled(program, o.Timeout, o.Memory), Compiled(program.Unoptimized, o.Timeout, o.Memory)
	case len(o.Command) > 0:
		j.Solution = Program(o.Command, o.Timeout, o.Memory)
	default:
		// These searches never wait, so more of them than cores would only take more memory.
		j.Jobs = min(j.Jobs, runtime.GOMAXPROCS(0))
		if !o.Guided {
			db = nil
		}
		j.Solution = BuiltIn(db, o.Moves, o.Timeout, o.Memory)
	}
	return j
}

// run tries the plan's files, and shows how far it is.
func (r *Report) run(ctx context.Context, judge Judge) (err error) {
	o := r.options
	byCases, byTime := o.Log.Progress("checking", "case"), o.Log.Progress("checking more cases", "second")
	defer o.Log.ClearStatus()
	byCases.Update(nil, 0, r.plan.Cases)
	var tried int64
	var plannedEnded time.Time
	r.Outcome, err = judge.Run(ctx, r.plan, func(t Trial) bool {
		if tried += int64(len(t.Cases)); tried <= r.plan.Cases {
			byCases.Update(nil, tried, r.plan.Cases)
			plannedEnded = time.Now()
		} else {
			byTime.Update(nil, int64(time.Since(plannedEnded).Seconds()), int64(o.MoreTime.Seconds()))
		}
		if o.OnTrial != nil {
			o.OnTrial(t)
		}
		if o.KeepGoing {
			r.rows = append(r.rows, newFileRow(len(r.rows)+1, t))
		}
		return o.KeepGoing || UntilFailure(t)
	})
	if _, ok := errors.AsType[*process.StartError](err); ok && !o.IsSource {
		return whyNotStarted(o.Command[0], err)
	}
	return err
}

// whyNotStarted adds advice to the error of a program that could not be started.
func whyNotStarted(program string, err error) error {
	_, missing := os.Stat(program)
	switch word := shell.Quote(program); {
	case missing != nil && strings.Contains(program, " "):
		return report.Advise(err, "There is no shell: give the program and its arguments as separate words, without quotes.")
	case missing != nil:
		return report.Advise(err, "Check its name, as in: exitgrid crosscheck -- ./solution")
	case source.Is(program):
		return report.Advise(err, "A source goes by itself, with no --, as in: exitgrid crosscheck "+word)
	case filepath.Base(program) == program && errors.Is(err, exec.ErrNotFound) && (process.IsProgram("./"+program) || filepath.Ext(program) == ""):
		return report.Advise(err, "For a program in this folder, write ./"+program)
	case !slices.Contains([]string{"", ".exe", ".out"}, filepath.Ext(program)):
		err = &source.UnknownLanguageError{Path: program}
	}
	return report.Advise(err, "Compile it yourself, and put the command that runs it after --, as in: exitgrid crosscheck -- java -jar solution.jar")
}
