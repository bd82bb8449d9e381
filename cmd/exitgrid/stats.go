package main

import (
	"fmt"
	"slices"
	"strings"

	"github.com/dustin/go-humanize"
	"github.com/spf13/cobra"

	"github.com/exitgrid/exitgrid/internal/app/report"
	"github.com/exitgrid/exitgrid/internal/app/scope"
	"github.com/exitgrid/exitgrid/query"
	"github.com/exitgrid/exitgrid/store"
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
			return a.database().UseScope(cmd.Context(), chosen, func(db *query.DB, tables []store.Table) error {
				c, err := report.TakeCensus(db, tables)
				switch {
				case err != nil:
					return err
				case asJSON:
					return showJSON(c)
				case asTSV:
					return show(c.TSV())
				}
				return show(censusText(c, db.Path()))
			})
		},
	}
	a.addDB(cmd)
	addHeldScope(cmd, &chosen)
	cmd.Flags().BoolVar(&asJSON, "json", false, "print one JSON object, with the histograms and each table's SHA-256")
	cmd.Flags().BoolVar(&asTSV, "tsv", false, "print a tab-separated row for each table")
	keepApart(cmd, "json", "tsv")
	return cmd
}

func censusText(c report.Census, path string) string {
	const byDetoursWidth = 10
	row := "%v\t%v\t%s\t%s\t%s\t%v\t  %-*s  %s"
	rows := []string{fmt.Sprintf(row, "size", "pieces", "exit", "starts", "unsolvable", "longest", byDetoursWidth, "by detours", "by distance")}
	for _, t := range c.Tables {
		rows = append(rows, strings.TrimRight(fmt.Sprintf(row, t.Size, t.Pieces, fmt.Sprint(t.ExitRow, ",", t.ExitColumn),
			humanize.Comma(t.Starts), humanize.Comma(t.Unsolvable), t.Longest, byDetoursWidth, sparkline(t.ByDetours, byDetoursWidth), sparkline(t.ByDistance, 14)), " "))
	}
	rows = append(rows, fmt.Sprintf("total\t\t\t%s\t%s\t%d\t", humanize.Comma(c.Starts), humanize.Comma(c.Unsolvable), c.Longest))
	return fmt.Sprintf("%s\n%s shown. %s is %s (%s).\n", columns(rows), counted(len(c.Tables), "table"), printable(path), counted(c.Bytes, "byte"), inBytes(c.Bytes))
}

// sparkline draws a histogram from 0 to its last value, in at most so many columns.
func sparkline(histogram []int64, width int) string {
	if len(histogram) == 0 {
		return ""
	}
	var sums []int64
	for part := range slices.Chunk(histogram, (len(histogram)+width-1)/width) {
		sums = append(sums, 0)
		for _, n := range part {
			sums[len(sums)-1] += n
		}
	}
	bars, tallest := []rune(" ▁▂▃▄▅▆▇█"), max(slices.Max(sums), 1)
	line := make([]rune, len(sums))
	for i, n := range sums {
		line[i] = bars[(n*int64(len(bars)-1)+tallest-1)/tallest]
	}
	return string(line)
}
