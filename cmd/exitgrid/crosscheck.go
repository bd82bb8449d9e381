package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"github.com/exitgrid/exitgrid/internal/app/scope"
	"github.com/exitgrid/exitgrid/internal/judge/crosscheck"
	"github.com/exitgrid/exitgrid/internal/judge/process"
	"github.com/exitgrid/exitgrid/query"
)

type crosscheckFlags struct {
	chosen              scope.Scope
	cases, jobs         int
	seed                uint64
	all                 bool
	input, folder       string
	timeout, shrinkTime time.Duration
	memory              int64
}

func (a *app) crosscheckCommand() *cobra.Command {
	var f crosscheckFlags
	cmd := &cobra.Command{
		Use:   "crosscheck [flags] [-- COMMAND...]",
		Short: "Find a board that a solution gets wrong",
		Long: `Hold a program against the tables. It is run, with no shell, on judge files of
at most 200 cases that are chosen to break wrong solutions. The first failure is
shrunk to a small input, drawn, and saved with its answers; the exit code is
then 1. With no command, it checks the built-in solver.

Verdicts: AC accepted, WA wrong answer, TLE time limit, RE runtime error, OLE
output limit (1 MiB), MLE memory limit.`,
		Example: `  exitgrid crosscheck -- ./solution
  exitgrid crosscheck --timeout 20s -- python3 solution.py
  exitgrid crosscheck --memory 32MiB --cases 5000 -- ./solution
  exitgrid crosscheck --all --size 2-4 -- ./solution`,
		Args: func(cmd *cobra.Command, args []string) error {
			if len(args) > 0 && cmd.ArgsLenAtDash() > 0 || len(args) == 0 && cmd.ArgsLenAtDash() == 0 {
				return errors.New("the command goes after --, as in: exitgrid crosscheck -- ./solution")
			}
			return nil
		},
		RunE: func(cmd *cobra.Command, command []string) error {
			if f.timeout == 0 {
				return errors.New("--timeout must be more than 0")
			}
			if f.memory > 0 && f.memory < 1<<16 {
				return fmt.Errorf("--memory is only %d bytes; give a unit, as in 32MiB", f.memory)
			}
			solution := crosscheck.Program(command, f.timeout, f.memory)
			if len(command) == 0 {
				if !cmd.Flags().Changed("timeout") {
					f.timeout = 0
				}
				solution = crosscheck.BuiltIn(f.timeout, f.memory)
			}
			db, plan, err := a.planCrosscheck(cmd.Context(), f)
			if err != nil {
				return err
			}
			err = f.run(interruptible(cmd), db, plan, solution)
			if _, ok := errors.AsType[*process.StartError](err); ok {
				return fmt.Errorf("%w\n%s", err, howToStart(command[0]))
			}
			return err
		},
	}
	a.addDB(cmd)
	addContestScope(cmd, &f.chosen)
	addNumber(cmd, &f.cases, "cases", 1000, maxCases, "how many cases to try")
	addSeed(cmd, &f.seed)
	cmd.Flags().BoolVar(&f.all, "all", false, "try every start of the chosen tables, at every exit")
	cmd.Flags().StringVar(&f.input, "input", "", "try the cases of this `FILE`")
	addTime(cmd, &f.timeout, "timeout", crosscheck.DefaultTimeout, "the time limit for a file; the built-in solver has none unless it is given")
	addMemory(cmd, &f.memory, "memory", "the memory limit, such as 32MiB (default none)")
	addTime(cmd, &f.shrinkTime, "shrink-time", 30*time.Second, "the most time to spend shrinking a failure")
	addFolder(cmd, &f.folder, ".", "the folder to save a failing input and its answers in")
	addJobs(cmd, &f.jobs, "how many files to run at a time")
	keepApart(cmd, "input", "all", "cases", "size", "pieces")
	keepApart(cmd, "all", "cases")
	return cmd
}

func howToStart(program string) string {
	switch _, err := os.Stat(program); {
	case err != nil && strings.Contains(program, " "):
		return "There is no shell: give the program and its arguments as separate words, without quotes."
	case err != nil:
		return "Check its name, as in: exitgrid crosscheck -- ./solution"
	case filepath.Ext(program) == "" && filepath.Base(program) == program:
		return "For a program in this folder, write ./" + program
	}
	return "Compile a source file first, or name its interpreter, as in: -- python3 solution.py"
}

func (a *app) planCrosscheck(ctx context.Context, f crosscheckFlags) (db *query.DB, plan crosscheck.Plan, err error) {
	if f.input != "" {
		positions, err := input{}.all(f.input)
		if err != nil {
			return nil, plan, err
		}
		err = a.database().Use(ctx, func(open *query.DB) (err error) {
			db = open
			plan, err = crosscheck.Given(db, positions)
			return err
		})
		return db, plan, err
	}
	tables := f.chosen.All()
	switch db, err = a.database().Sound(ctx, tables); {
	case err != nil:
	case f.all:
		plan, err = crosscheck.Every(ctx, db, tables)
	default:
		plan, err = crosscheck.Strong(ctx, db, tables, f.cases, f.seed)
	}
	return db, plan, err
}

func (f crosscheckFlags) run(ctx context.Context, db *query.DB, plan crosscheck.Plan, solution crosscheck.Solution) error {
	bar := newProgress("checking", "case")
	bar.update(nil, 0, plan.Cases)
	outcome, err := crosscheck.Run(ctx, solution, plan, f.jobs, func(accepted int64) { bar.update(nil, accepted, plan.Cases) })
	bar.end()
	if err != nil {
		return err
	}
	if outcome.Failed == nil {
		return show(fmt.Sprintf("AC: %s in %s, all as the tables have them\n%s", counted(outcome.Cases, "case"), counted(outcome.Files, "file"), costs(outcome)))
	}
	note(fmt.Sprintf("%s on file %d; shrinking it", outcome.Failed.Verdict, outcome.Files))
	shrunk, err := crosscheck.Shrink(ctx, db, solution, *outcome.Failed, f.shrinkTime)
	if err != nil {
		return err
	}
	text, err := f.describe(db, outcome, shrunk)
	if err != nil {
		return err
	}
	// The report stands even if its files cannot be saved.
	if stem, err := saveFailure(f.folder, shrunk); err != nil {
		note("the failing input could not be saved: " + err.Error())
	} else {
		text += printable(fmt.Sprintf("saved: %s.in and %s.ans\n", stem, stem))
	}
	return cmp.Or(show(text), errFault)
}
