package main

import (
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"github.com/exitgrid/exitgrid/internal/app/report"
	"github.com/exitgrid/exitgrid/internal/app/scope"
	"github.com/exitgrid/exitgrid/query"
	"github.com/exitgrid/exitgrid/store"
)

func (a *app) hardestCommand() *cobra.Command {
	var (
		chosen scope.Scope
		top    int
		asJSON bool
	)
	cmd := &cobra.Command{
		Use:   "hardest",
		Short: "Draw the longest starts",
		Long:  "Draw the starts that take the most moves, distinct up to symmetry.",
		Example: `  exitgrid hardest
  exitgrid hardest --size 4 --pieces 3 --top 20 --json`,
		Args: noArguments,
		RunE: func(cmd *cobra.Command, _ []string) error {
			return a.database().UseScope(cmd.Context(), chosen, func(db *query.DB, tables []store.Table) error {
				var longest []query.Case
				for c, err := range db.Hardest(cmd.Context(), tables, query.ByDistance) {
					if err != nil {
						return err
					}
					if longest = append(longest, c); len(longest) == top {
						break
					}
				}
				if len(longest) < top {
					note("those tables have " + counted(len(longest), "solvable start") + ", up to symmetry")
				}
				return show(hardestText(longest, asJSON))
			})
		},
	}
	a.addDB(cmd)
	addHeldScope(cmd, &chosen)
	addNumber(cmd, &top, "top", 5, 1_000_000, "how many to show")
	cmd.Flags().BoolVar(&asJSON, "json", false, "print a JSON object a line")
	return cmd
}

func hardestText(longest []query.Case, asJSON bool) string {
	var text strings.Builder
	drawing := pen()
	for i, c := range longest {
		if asJSON {
			fmt.Fprintf(&text, "{%s}\n", report.AppendFields(nil, c.Position, c.Distance, nil))
			continue
		}
		if i > 0 {
			text.WriteString("\n")
		}
		fmt.Fprintf(&text, "%d. %s, %s: %v\n%s", i+1, counted(c.Distance, "move"), counted(c.Detours(), "detour"), c.Position, drawing.Board(c.Position))
	}
	return text.String()
}
