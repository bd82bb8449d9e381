package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math"
	"regexp"
	"syscall"
	"time"

	"github.com/dustin/go-humanize"
	"github.com/spf13/cobra"

	"github.com/exitgrid/exitgrid/internal/app/scope"
	"github.com/exitgrid/exitgrid/internal/judge/crosscheck"
	"github.com/exitgrid/exitgrid/internal/judge/process"
	"github.com/exitgrid/exitgrid/query"
	"github.com/exitgrid/exitgrid/store"
)

type crosscheckFlags struct {
	// Which cases.
	chosen   scope.Scope
	cases    int
	more     time.Duration
	seed     uint64
	all, raw bool
	inputs   []string

	// Which solution, and how it is run.
	command          []string
	isSource         bool
	sanitize, guided bool
	moves            bool
	timeout          time.Duration
	memory           int64
	jobs             int

	// What is made of the verdicts.
	keepGoing, json bool
	shrinkTime      time.Duration
	folder          string
}

func (a *app) crosscheckCommand() *cobra.Command {
	var f crosscheckFlags
	cmd := &cobra.Command{
		Use:   "crosscheck [flags] [SOURCE | -- COMMAND...]",
		Short: "Find a board that a solution gets wrong",
		Long: `Hold a solution against the tables: a source in C, C++, Go, Java, Python or Rust,
or a command, which is run with no shell. It gets judge files of at most 200
cases that are chosen to break wrong solutions: 1,000 cases, and then more for
--time. The first failure is shrunk to the smallest board, drawn, and saved with
its answers; the exit code is then 1. With no solution, it checks the built-in
solver.

Verdicts: AC accepted, WA wrong answer, TLE time limit, RE runtime error, OLE
output limit (1 MiB), MLE memory limit.`,
		Example: `  exitgrid crosscheck solution.cpp
  exitgrid crosscheck --sanitize solution.cpp
  exitgrid crosscheck --timeout 20s -- pypy3 solution.py
  exitgrid crosscheck --memory 32MB --time 5m -- ./solution
  exitgrid crosscheck --all --size 2-4 -- ./solution
  exitgrid crosscheck --input tests --keep-going -- ./solution`,
		Args: f.takeArguments,
		RunE: func(cmd *cobra.Command, _ []string) error {
			if f.timeout == 0 {
				return errors.New("--timeout must be more than 0")
			}
			if f.memory > 0 && f.memory < 1<<16 {
				return fmt.Errorf("--memory is only %d bytes; give a unit, as in 32MiB", f.memory)
			}
			changed := cmd.Flags().Changed
			if len(f.command) == 0 && !changed("timeout") {
				f.timeout = 0
			}
			if f.all || len(f.inputs) > 0 || changed("cases") && !changed("time") {
				f.more = 0
			}
			err := a.crosscheck(cmd, f)
			if _, ok := errors.AsType[*process.StartError](err); ok && !f.isSource {
				return advised{err, howToStart(f.command[0])}
			}
			return err
		},
	}
	a.addDB(cmd)
	flags := cmd.Flags()
	addContestScope(cmd, &f.chosen)
	addNumber(cmd, &f.cases, "cases", crosscheck.DefaultCases, crosscheck.MostCases, "how many cases to try; no more follow unless --time is given too")
	addTime(cmd, &f.more, "time", crosscheck.DefaultTime, "how long to go on with more cases")
	addSeed(cmd, &f.seed)
	flags.BoolVar(&f.all, "all", false, "try every start of the chosen tables, at every exit")
	flags.Var(&value{kind: "string", parse: f.addInput}, "input", "try the cases of this `FILE`, or of a folder's .in files; may be repeated")
	flags.BoolVar(&f.raw, "raw", false, "pass each --input as it is, and not as a clean judge file")

	flags.BoolVar(&f.sanitize, "sanitize", false, "compile a C or C++ source with ASan and UBSan")
	flags.BoolVar(&f.guided, "guided", false, "check the guided search, which may use only tables of fewer pieces")
	flags.BoolVar(&f.moves, "moves", false, "expect lines as query --moves prints them; any shortest win is right")
	addTime(cmd, &f.timeout, "timeout", crosscheck.DefaultTimeout, "the time limit for a file; the built-in solver has none unless it is given")
	addValue(cmd, "memory", "the memory limit, such as 32MB; units are binary, as on judges (default none)", &value{kind: "BYTES", parse: f.setMemory})
	addJobs(cmd, &f.jobs, "how many files to run at a time")

	flags.BoolVar(&f.keepGoing, "keep-going", false, "go on after a failure, and give a row for each file")
	flags.BoolVar(&f.json, "json", false, "write the report as JSON")
	addTime(cmd, &f.shrinkTime, "shrink-time", 30*time.Second, "the most time to spend shrinking a failure")
	addFolder(cmd, &f.folder, ".", "the folder to save a failing input and its answers in")

	keepApart(cmd, "input", "all", "cases", "size", "pieces", "time")
	keepApart(cmd, "all", "cases", "time")
	keepApart(cmd, "sanitize", "memory") // a sanitizer's own would pass any contest's limit
	return cmd
}

var decimalUnit = regexp.MustCompile(`(?i)([kmgt])b?\s*$`)

func (f *crosscheckFlags) setMemory(text string) error {
	n, err := humanize.ParseBytes(decimalUnit.ReplaceAllString(text, "${1}iB"))
	if f.memory = int64(n); err != nil || n == 0 || n > math.MaxInt64 {
		return errors.New("it must be an amount of memory, such as 32MB or 32768K")
	}
	return nil
}

func (a *app) crosscheck(cmd *cobra.Command, f crosscheckFlags) error {
	db, plan, err := a.planCrosscheck(cmd.Context(), f)
	if err != nil {
		return err
	}
	ctx := interruptible(cmd, syscall.SIGQUIT)
	solution, remove, err := f.solution(ctx, db)
	if err != nil {
		return err
	}
	defer remove()
	judge := crosscheck.Judge{Solution: solution, Moves: f.moves, Jobs: f.jobs}
	r := crosscheckReport{flags: f, db: db, plan: plan}
	if err := r.run(ctx, judge); err != nil {
		return err
	}
	if r.Failed == nil {
		r.deeper = f.deeperCommand(cmd, r.Cases == plan.Starts)
		return r.show()
	}
	note(fmt.Sprintf("%s on %s; shrinking it for at most %v (Ctrl-C reports it now)", r.Failed.Verdict, r.failedFile(), f.shrinkTime))
	r.shrunk, err = judge.Shrink(ctx, db, *r.Failed, plan.Pieces, f.shrinkTime)
	if r.interrupted = errors.Is(err, context.Canceled); err != nil && !r.interrupted {
		return err
	}
	// The report stands even if its files cannot be saved.
	if stem, err := saveFailure(f.folder, r.shrunk.Trial); err != nil {
		note("the failing input could not be saved: " + err.Error())
	} else {
		r.saved = stem
	}
	return cmp.Or(r.show(), err, errFault)
}

func (a *app) planCrosscheck(ctx context.Context, f crosscheckFlags) (db *query.DB, plan crosscheck.Plan, err error) {
	if len(f.inputs) > 0 {
		return a.planInputs(ctx, f)
	}
	tables := f.chosen.All()
	if f.guided && f.chosen == (scope.Scope{}) {
		// The search is for more pieces than the contest's, so it meets all that is built.
		err = a.database().UseScope(ctx, f.chosen, func(_ *query.DB, held []store.Table) error {
			tables = held
			return nil
		})
	}
	if err == nil {
		db, err = a.database().Sound(ctx, tables)
	}
	switch {
	case err != nil:
	case f.all:
		plan, err = crosscheck.Every(ctx, db, tables)
	default:
		plan, err = crosscheck.Strong(ctx, db, tables, f.cases, f.more, f.seed)
	}
	return db, plan, err
}

// run tries the plan's files, and shows how far it is.
func (r *crosscheckReport) run(ctx context.Context, judge crosscheck.Judge) (err error) {
	byCases, byTime := newProgress("checking", "case"), newProgress("checking more cases", "second")
	defer byCases.end()
	defer byTime.end()
	byCases.update(nil, 0, r.plan.Cases)
	var tried int64
	var openingEnded time.Time
	r.Outcome, err = judge.Run(ctx, r.plan, func(t crosscheck.Trial) bool {
		if tried += int64(len(t.Cases)); tried <= r.plan.Cases {
			byCases.update(nil, tried, r.plan.Cases)
			openingEnded = time.Now()
		} else {
			byCases.end()
			byTime.update(nil, int64(time.Since(openingEnded).Seconds()), int64(r.flags.more.Seconds()))
		}
		if r.flags.keepGoing {
			r.rows = append(r.rows, newFileRow(len(r.rows)+1, t))
		}
		return r.flags.keepGoing || crosscheck.UntilFailure(t)
	})
	return err
}
