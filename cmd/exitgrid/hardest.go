package main

import (
	"context"
	"iter"

	"github.com/spf13/cobra"

	"github.com/exitgrid/exitgrid/internal/app/report"
	"github.com/exitgrid/exitgrid/internal/app/scope"
	"github.com/exitgrid/exitgrid/internal/app/terminal"
	"github.com/exitgrid/exitgrid/internal/judge/effort"
	"github.com/exitgrid/exitgrid/query"
	"github.com/exitgrid/exitgrid/store"
)

func (a *app) hardestCommand() *cobra.Command {
	var chosen scope.Scope
	var r report.Ranking
	var by string
	cmd := &cobra.Command{
		Use:   "hardest",
		Short: "Draw the starts with the most moves, detours or effort",
		Long: `Draw the hardest starts, distinct up to symmetry, in one of three orders.

--by distance gives the longest wins. They test limits on depth and time, but
are often plain: each piece walks straight to the exit.

--by detours gives the wins with the most moves away from the exit, the longer
first. They are the hard puzzles, and where a heuristic is furthest out.

--by effort gives the starts that cost an ordinary search the most. Effort counts
the placements that an A* on the Manhattan sum could reach with fewer detours
than the start needs, if the pieces were never in each other's way.`,
		Example: `  exitgrid hardest --by detours
  exitgrid hardest --size 4 --pieces 3 --top 20 --json`,
		Args: noArguments,
		RunE: func(cmd *cobra.Command, _ []string) error {
			db, tables, err := a.tables.OpenScope(cmd.Context(), chosen)
			if err != nil {
				return err
			}
			starts, such := db.Hardest(cmd.Context(), tables, query.ByDistance), ""
			switch by {
			case "detours":
				r.By, starts = query.ByDetours, db.Hardest(cmd.Context(), tables, query.ByDetours)
			case "effort":
				r.By, starts, such = query.ByDetours, byEffort(cmd.Context(), db, tables, &r), " with a detour"
			}
			r.Style = terminal.Style(stdout)
			if err = r.Write(stdout, starts); err == nil && r.Shown < r.Top {
				stderr.Note("those tables have " + report.Count(r.Shown, "solvable start") + such + ", up to symmetry")
			}
			return err
		},
	}
	a.addDB(cmd)
	addHeldScope(cmd, &chosen)
	addNumber(cmd, &r.Top, "top", 5, 1_000_000, "how many to show")
	addChoice(cmd, &by, "by", "the measure (default distance)", "distance", "detours", "effort")
	cmd.Flags().BoolVar(&r.JSON, "json", false, "print a JSON object a line")
	return cmd
}

// byEffort yields the starts of a ranking, and tells it their efforts.
func byEffort(ctx context.Context, db *query.DB, tables []store.Table, r *report.Ranking) iter.Seq2[query.Case, error] {
	return func(yield func(query.Case, error) bool) {
		kinds, err := effort.Read(ctx, db, tables, r.Top)
		if err != nil {
			yield(query.Case{}, err)
		}
		for _, s := range effort.Greatest(kinds, r.Top) {
			if r.Efforts = append(r.Efforts, s.Effort); !yield(s.Case, nil) {
				return
			}
		}
	}
}
