package main

import (
	"cmp"
	"context"
	"syscall"
	"time"

	"github.com/spf13/cobra"

	"github.com/exitgrid/exitgrid/internal/app/terminal"
	"github.com/exitgrid/exitgrid/internal/judge/crosscheck"
	"github.com/exitgrid/exitgrid/internal/system/shell"
)

func (a *app) crosscheckCommand() *cobra.Command {
	f := crosscheckFlags{Options: crosscheck.Options{Log: stderr}}
	cmd := &cobra.Command{
		Use:   "crosscheck [flags] [SOURCE | CLASS... | -- COMMAND...]",
		Short: "Find a board that a solution gets wrong",
		Long: `Hold a solution against the tables: a source in C, C++, Go, Java, Pascal, Python
or Rust, or a command, which is run with no shell. It gets judge files of at most
200 cases that are chosen to break wrong solutions: 1,000 cases, and then more
for --time. If all are right, it hunts for the boards on which the solution is
slowest. The first failure is shrunk to the smallest board, drawn, and saved with
its answers, and any misread rule is named; the exit code is then 1. With no
solution, it checks the built-in solver.

A source runs from a private copy, confined: on Linux it can read only its own
files and its toolchain, and has no network. A command is run as it is.

A folder or a zip, with a file, a folder or a zip for each student, is a class,
and so are several such. Each program gets the same 4,000 cases, a file of slow
boards and 10s of shrinking; then a row in one table, and a report in --out. The
exit code is 1 unless all are accepted.

With --guided, the solution is held against the guided search, which reaches
nine pieces on any size. It gets --input, or 400 cases as gen --guided chooses
them, and more only with --time.

Verdicts: AC accepted, WA wrong answer, TLE time limit, RE runtime error, OLE
output limit (1 MiB), MLE memory limit. In a class also CE compile error, and JE
judge error, as for a missing compiler.`,
		Example: `  exitgrid crosscheck solution.cpp
  exitgrid crosscheck --sanitize solution.cpp
  exitgrid crosscheck --compile-flags "-DWIDE=long -O0" solution.cpp
  exitgrid crosscheck --timeout 20s -- pypy3 solution.py
  exitgrid crosscheck --memory 32MB --time 5m -- ./solution
  exitgrid crosscheck --guided --size 6 --pieces 7-9 --timeout 1m solution.cpp
  exitgrid crosscheck --all --size 2-4 -- ./solution
  exitgrid crosscheck --input tests --keep-going -- ./solution
  exitgrid crosscheck --out reports --csv class.zip > marks.csv`,
		Args: f.takeArguments,
		RunE: func(cmd *cobra.Command, _ []string) error {
			if err := f.check(cmd); err != nil {
				return err
			}
			if err := f.readSolution(); err != nil {
				return err
			}
			f.setDefaults(cmd.Flags().Changed)
			f.Invocation = f.invocation(cmd, "compile-flags", "csv")
			if f.class != nil {
				return a.crosscheckClass(cmd, f)
			}
			return a.crosscheck(cmd, f)
		},
	}
	a.addDB(cmd)
	flags := cmd.Flags()
	a.addCaseScope(cmd, &f.Scope)
	addNumber(cmd, &f.Cases, "cases", crosscheck.DefaultCases, crosscheck.MostCases, "how many cases to try; no more follow unless --time is given too")
	addTime(cmd, &f.MoreTime, "time", crosscheck.DefaultTime, "how long to go on with more cases")
	addSeed(cmd, &f.Seed)
	flags.BoolVar(&f.All, "all", false, "try every start of the chosen tables, at every exit")
	flags.Var(&value{kind: "string", parse: f.addInput}, "input", "try the cases of this `FILE`, or of a folder's .in files; may be repeated")
	flags.BoolVar(&f.Raw, "raw", false, "pass each --input as it is, and not as a clean judge file")

	addValue(cmd, "compile-flags", "more options for the source's compiler, split as a shell splits them", parsed(&f.Compile.Flags, "FLAGS", "", shell.Split))
	flags.BoolVar(&f.Compile.Sanitize, "sanitize", false, "compile a C or C++ source with ASan and UBSan")
	addTrust(cmd, &f.Compile.Trusted)
	flags.BoolVar(&f.Guided, "guided", false, "take the answers from the guided search; with no solution, check that search against the tables")
	flags.BoolVar(&f.Moves, "moves", false, "expect lines as query --moves prints them; any shortest win is right")
	addTime(cmd, &f.Timeout, "timeout", crosscheck.DefaultTimeout, "the time limit for a file; the built-in solver has none unless it is given")
	addValue(cmd, "memory", "the memory limit, such as 32MB; units are binary, as on judges, and 0 lifts it (default 256MiB for a source, or 2GiB past the contest's range or with --sanitize)",
		parsed(&f.Memory, "BYTES", "", parseMemoryLimit))
	addJobs(cmd, &f.Jobs, "how many files to run at a time, or sources of a class")

	flags.BoolVar(&f.KeepGoing, "keep-going", false, "go on after a failure, and give a row for each file")
	flags.BoolVar(&f.json, "json", false, "write the report as JSON; for a class, an object a line")
	flags.BoolVar(&f.csv, "csv", false, "write a class's table as CSV, for a spreadsheet")
	addTime(cmd, &f.ShrinkTime, "shrink-time", 30*time.Second, "the most time to spend shrinking a failure")
	addFolder(cmd, &f.folder, ".", "the folder to save a failing input and its answers in, and a class's reports")

	keepApart(cmd, "input", "all", "cases", "size", "pieces", "time")
	keepApart(cmd, "csv", "json")
	keepApart(cmd, "all", "cases", "time")
	return cmd
}

// plan returns a run's plan, and the context that Ctrl-C then ends. Planning may wait for a
// keyboard, so Ctrl-C is caught only after it. But the plan goes on choosing cases.
func (a *app) plan(cmd *cobra.Command, f *crosscheckFlags) (context.Context, crosscheck.Reference, crosscheck.Plan, error) {
	planning, stopPlanning := context.WithCancel(cmd.Context())
	reference, plan, err := f.Plan(planning, &a.answers)
	if err != nil {
		stopPlanning()
		return nil, nil, plan, err
	}
	ctx := interruptible(cmd, syscall.SIGQUIT)
	context.AfterFunc(ctx, stopPlanning)
	return ctx, reference, plan, nil
}

func (a *app) crosscheck(cmd *cobra.Command, f crosscheckFlags) error {
	ctx, reference, plan, err := a.plan(cmd, &f)
	if err != nil {
		return err
	}
	r, err := f.Check(ctx, reference, plan)
	if err != nil {
		return err
	}
	if r.Failure == nil {
		r.Deeper = f.deeperCommand(cmd, r.Accepted == plan.Starts)
	}
	return showReport(cmd.Context(), r, f.folder, f.json)
}

// showReport saves the report's input and shows it. Its error says how the check ended.
func showReport(ctx context.Context, r *crosscheck.Report, folder string, asJSON bool) (err error) {
	// The report stands even if its files cannot be saved.
	if err := r.Save(ctx, folder); err != nil {
		stderr.Note("the input could not be saved: " + err.Error())
	}
	if asJSON {
		err = showJSON(r)
	} else {
		err = show(r.Text(terminal.Style(stdout)))
	}
	switch {
	case r.Interrupted:
		return cmp.Or(err, context.Canceled)
	case r.Failure != nil:
		return cmp.Or(err, errFault)
	}
	return err
}

func (a *app) crosscheckClass(cmd *cobra.Command, f crosscheckFlags) error {
	ctx, reference, plan, err := a.plan(cmd, &f)
	if err != nil {
		return err
	}
	table, err := f.class.Check(ctx, f.Options, reference, plan, f.folder)
	write := table.WriteText
	if f.json {
		write = table.WriteJSON
	} else if f.csv {
		write = table.WriteCSV
	}
	if err := cmp.Or(write(stdout), err); err != nil || table.AllAccepted() {
		return err
	}
	return errFault
}
