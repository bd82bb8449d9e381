package main

import (
	"github.com/spf13/cobra"

	"github.com/exitgrid/exitgrid/internal/app/answer"
	"github.com/exitgrid/exitgrid/internal/app/input"
)

func (a *app) solveCommand() *cobra.Command {
	in, out := input.Reader{Log: stderr}, answer.Printer{Out: stdout}
	var jobs int
	cmd := &cobra.Command{
		Use:   "solve [FILE|-|POSITION]...",
		Short: "Answer cases by search, of up to nine pieces",
		Long: `Answer cases by search. It reads and prints what query does. By itself it is A*,
and needs no database. With --guided it uses the tables as bounds, which is far
faster and reaches nine pieces; the default database gains the tables of up to
five pieces that it lacks. Either way an answer is exact, and -1 is proved.

` + answersHelp,
		Example: `  exitgrid solve < cases.in
  exitgrid solve --moves x2o/ooo/oo1
  exitgrid solve --guided --stats xo1o2/o3o4o/5o6o7/o8o9o/ooooo`,
		RunE: func(cmd *cobra.Command, args []string) error {
			if !a.answers.Guided && !cmd.Flags().Changed("jobs") {
				jobs = 1
			}
			return a.answers.Solve(interruptible(cmd), in, args, &out, jobs)
		},
	}
	addAnswerFlags(cmd, &in, &out)
	a.addSearch(cmd, "search with the tables as bounds", "db")
	addJobs(cmd, &jobs, "how many threads to search with, on several cases or on one; without --guided, 1 unless given")
	cmd.Flags().BoolVar(&out.Stats, "stats", false, "report each search's positions expanded, first bound and time, on stderr or in the JSON; each then keeps to one thread")
	return cmd
}
