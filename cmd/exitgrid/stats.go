package main

import (
	"github.com/spf13/cobra"

	"github.com/exitgrid/exitgrid/internal/app/report"
	"github.com/exitgrid/exitgrid/internal/app/scope"
)

func (a *app) statsCommand() *cobra.Command {
	var (
		chosen        scope.Scope
		asJSON, asTSV bool
	)
	cmd := &cobra.Command{
		Use:   "stats",
		Short: "Show each table's starts, longest distance and histograms",
		Long: `Show each table's figures, from the catalogue. A start is a position with no
piece on the exit. There is one table for each class of exits under symmetry,
and its figures are for the exit shown.`,
		Example: `  exitgrid stats
  exitgrid stats --size 6 --pieces 4 --json
  exitgrid stats --tsv > census.tsv`,
		Args: noArguments,
		RunE: func(cmd *cobra.Command, _ []string) error {
			db, tables, err := a.tables.OpenScope(cmd.Context(), chosen)
			if err != nil {
				return err
			}
			c, err := report.TakeCensus(db, tables)
			switch {
			case err != nil:
				return err
			case asJSON:
				return showJSON(c)
			case asTSV:
				return show(c.TSV())
			}
			return show(c.Text(db.Path()))
		},
	}
	a.addDB(cmd)
	addHeldScope(cmd, &chosen)
	cmd.Flags().BoolVar(&asJSON, "json", false, "print one JSON object, with the histograms and each table's SHA-256")
	cmd.Flags().BoolVar(&asTSV, "tsv", false, "print a tab-separated row for each table")
	keepApart(cmd, "json", "tsv")
	return cmd
}
