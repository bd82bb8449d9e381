package main

import (
	"errors"
	"strings"

	"github.com/spf13/cobra"

	"github.com/exitgrid/exitgrid/internal/judge/problem"
)

func (a *app) packageCommand() *cobra.Command {
	var (
		version problem.Version
		out     string
		force   bool
	)
	cmd := &cobra.Command{
		Use:   "package --out DIR",
		Short: "Write the whole problem, ready to upload to a judge",
		Long: `Write the problem in the ICPC package format: the statement, strong test data,
validators, and right, wrong and slow solutions. --for lays it out as one judge
wants it. The judge's machine needs no exitgrid.

If --out ends in .zip, it is written as one file. The statement and the
validators follow --size and --pieces, which may go up to 8×8 with 4 pieces, or
5×5 with 5, and with --solution to any range that has tables. The same flags and
seed always give the same package.

With --solution or --time-limit, the accepted solution is first run on all the
data. If it fails, its failing input is saved in the current folder, no package
is written, and the exit code is 1.`,
		Example: `  exitgrid package --for domjudge --out boardgame.zip
  exitgrid package --out bigboard --size 2-8 --moves --seed 7
  exitgrid package --out crowded --pieces 1-6 --solution mine.cpp --time-limit 20s`,
		Args: noArguments,
		RunE: func(cmd *cobra.Command, _ []string) error {
			switch changed := cmd.Flags().Changed; {
			case out == "":
				return errors.New("--out must name a folder or a .zip file")
			case changed("solution") && version.Solution == "":
				return errors.New("--solution must name a source file")
			case changed("time-limit") && version.TimeLimit == 0:
				return errors.New("--time-limit must be more than 0")
			}
			return a.writePackage(cmd, version, out, force)
		},
	}
	a.addDB(cmd)
	addFolder(cmd, &out, "", "the folder to write, or a .zip file (required)")
	addScope(cmd, &version.Scope, "default 2-6", "default 1-4")
	addSeed(cmd, &version.Seed)
	addTime(cmd, &version.TimeLimit, "time-limit", 0, "the time limit for a file (default 3s, or 10s beyond the contest's range)")
	flags := cmd.Flags()
	flags.Lookup("time-limit").DefValue = "" // the help would show 0s
	flags.Var(parsed(&version.Judge, "JUDGE", "", anyText), "for", "the judge to lay it out for: "+strings.Join(problem.Judges(), ", "))
	flags.Var(parsed(&version.Solution, "FILE", "", anyText), "solution", "a source of your own, to be the accepted solution")
	addTrust(cmd, &version.Trusted)
	flags.BoolVar(&version.Moves, "moves", false, "ask for the moves too, and take any shortest win")
	flags.BoolVar(&force, "force", false, "replace an earlier package; files that you added or changed are never touched")
	// These fail only for a flag that is not there.
	_ = cmd.MarkFlagRequired("out")
	_ = cmd.RegisterFlagCompletionFunc("for", cobra.FixedCompletions(problem.Judges(), cobra.ShellCompDirectiveNoFileComp))
	return cmd
}

func (a *app) writePackage(cmd *cobra.Command, version problem.Version, out string, force bool) error {
	tables, err := version.Tables()
	if err != nil {
		return err
	}
	db, err := a.tables.Open(cmd.Context(), tables...)
	if err != nil {
		return err
	}
	ctx := interruptible(cmd)
	made, err := problem.Make(ctx, db, version)
	if err != nil {
		return err
	}
	err = made.TryAccepted(ctx, db, stderr)
	if failure, failed := errors.AsType[*problem.SolutionError](err); failed {
		err = showReport(cmd.Context(), failure.Report, ".", false)
		stderr.Note(failure.Error())
		return err
	}
	if err == nil {
		err = made.Write(ctx, out, force)
	}
	if err != nil {
		return err
	}
	for _, line := range made.Summary(out) {
		stderr.Note(line)
	}
	return nil
}
