package main

import (
	"github.com/spf13/cobra"

	"github.com/exitgrid/exitgrid/internal/app/report"
	"github.com/exitgrid/exitgrid/internal/app/scope"
	"github.com/exitgrid/exitgrid/internal/app/terminal"
)

func (a *app) hardestCommand() *cobra.Command {
	var chosen scope.Scope
	var r report.Ranking
	cmd := &cobra.Command{
		Use:   "hardest",
		Short: "Draw the longest starts, or those with the most detours",
		Long: `Draw the hardest starts, distinct up to symmetry, in one of two orders.

--by distance gives the longest wins. They test limits on depth and time, but
are often plain: each piece walks straight to the exit.

--by detours gives the wins with the most moves away from the exit, the longer
first. They are the hard puzzles, and where a heuristic is furthest out.`,
		Example: `  exitgrid hardest --by detours
  exitgrid hardest --size 4 --pieces 3 --top 20 --json`,
		Args: noArguments,
		RunE: func(cmd *cobra.Command, _ []string) error {
			db, tables, err := a.tables.OpenScope(cmd.Context(), chosen)
			if err != nil {
				return err
			}
			r.Style = terminal.Style(stdout)
			err = r.Write(cmd.Context(), stdout, db, tables)
			if err == nil && r.Shown < r.Top {
				stderr.Note("those tables have " + report.Count(r.Shown, "solvable start") + ", up to symmetry")
			}
			return err
		},
	}
	a.addDB(cmd)
	addHeldScope(cmd, &chosen)
	addNumber(cmd, &r.Top, "top", 5, 1_000_000, "how many to show")
	addValue(cmd, "by", "the measure: distance or detours", parsed(&r.By, "MEASURE", "distance", scope.ParseMeasure))
	cmd.Flags().BoolVar(&r.JSON, "json", false, "print a JSON object a line")
	return cmd
}
