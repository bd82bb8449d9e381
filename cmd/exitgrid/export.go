package main

import (
	"fmt"

	"github.com/spf13/cobra"

	"github.com/exitgrid/exitgrid/game"
	"github.com/exitgrid/exitgrid/internal/app/report"
	"github.com/exitgrid/exitgrid/internal/app/scope"
	"github.com/exitgrid/exitgrid/internal/app/terminal"
)

// hugeExport is the rows from which an export is announced: more than any of the contest's.
const hugeExport = 100_000_000

func (a *app) exportCommand() *cobra.Command {
	var (
		chosen scope.Scope
		exit   exitFlag
		export report.Export
	)
	cmd := &cobra.Command{
		Use:   "export --size N --pieces M",
		Short: "Stream every start with its distance, as TSV",
		Long: `Stream every start of a size and number of pieces, at every exit or at one. The
columns are position and distance, which is -1 where there is no win.

--wide adds size, pieces, exit_row, exit_col, piece1_row, piece1_col and so on,
manhattan and detours. A distance is manhattan plus 2 for each detour.`,
		Example: `  exitgrid export --size 4 --pieces 3 > starts.tsv
  exitgrid export --size 6 --pieces 4 --exit 1,1 --positions --wide > all.tsv
  exitgrid export --size 6 --pieces 4 --detours 6-7 | head`,
		Args: noArguments,
		RunE: func(cmd *cobra.Command, _ []string) error {
			tables, err := exit.tables(chosen)
			if err != nil {
				return err
			}
			db, err := a.tables.Sound(cmd.Context(), tables)
			if err != nil {
				return err
			}
			export.Pieces = chosen.Pieces.Max
			export.Exits = func(cell game.Cell) bool { return !exit.given || cell == exit.cell }
			rows, bytes, err := export.Estimate(db, tables)
			if err != nil {
				return err
			}
			if rows >= hugeExport {
				stderr.Note(fmt.Sprintf("exporting about %s, %s", report.Count(rows, "row"), report.Bytes(bytes)))
				if stderr.IsTerminal() && !terminal.Is(stdout) {
					bar := stderr.Progress("exporting", "row")
					export.Progress = func(done int64) { bar.Update(nil, done, rows) }
					defer stderr.ClearStatus()
				}
			}
			return export.Write(cmd.Context(), stdout, db, tables)
		},
	}
	a.addDB(cmd)
	addScope(cmd, &chosen, "required", "required")
	exit.add(cmd, "only the starts with the exit on this cell (default every cell)")
	addFilter(cmd, &export.Filter)
	cmd.Flags().BoolVar(&export.Wide, "wide", false, "add numeric columns: the cells, the Manhattan sum and the detours")
	cmd.Flags().BoolVar(&export.Positions, "positions", false, "include the positions with a piece on the exit, which are not starts")
	// These fail only for a flag that is not there.
	_, _ = cmd.MarkFlagRequired("size"), cmd.MarkFlagRequired("pieces")
	return cmd
}
