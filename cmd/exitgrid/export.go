package main

import (
	"bufio"
	"cmp"
	"context"
	"os"

	"github.com/spf13/cobra"

	"github.com/exitgrid/exitgrid/internal/app/report"
	"github.com/exitgrid/exitgrid/internal/app/scope"
	"github.com/exitgrid/exitgrid/query"
	"github.com/exitgrid/exitgrid/store"
)

type exportFlags struct {
	chosen    scope.Scope
	exit      exitFlag
	only      filterFlags
	columns   report.Columns
	positions bool
}

func (a *app) exportCommand() *cobra.Command {
	var f exportFlags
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
			if err := f.exit.check(f.chosen.Size); err != nil {
				return err
			}
			tables := f.exit.narrow(f.chosen.All())
			db, err := a.database().Sound(cmd.Context(), tables)
			if err != nil {
				return err
			}
			f.columns.Pieces = f.chosen.Pieces.Max
			out := bufio.NewWriterSize(os.Stdout, 64<<10)
			return cmp.Or(f.export(cmd.Context(), out, db, tables, f.only.filter(cmd)), out.Flush())
		},
	}
	a.addDB(cmd)
	addScope(cmd, &f.chosen, "required", "required")
	f.exit.add(cmd, "only the starts with the exit on this cell (default every cell)")
	f.only.add(cmd)
	cmd.Flags().BoolVar(&f.columns.Wide, "wide", false, "add numeric columns: the cells, the Manhattan sum and the detours")
	cmd.Flags().BoolVar(&f.positions, "positions", false, "include the positions with a piece on the exit, which are not starts")
	// These fail only for a flag that is not there.
	_, _ = cmd.MarkFlagRequired("size"), cmd.MarkFlagRequired("pieces")
	return cmd
}

func (f *exportFlags) export(ctx context.Context, out *bufio.Writer, db *query.DB, tables []store.Table, filter query.Filter) error {
	cases := db.Starts
	if f.positions {
		cases = db.Positions
	}
	if _, err := out.WriteString(f.columns.Header()); err != nil {
		return err
	}
	for _, t := range tables {
		for _, exit := range t.Exits() {
			if f.exit.given && exit != f.exit.cell {
				continue
			}
			for c, err := range cases(ctx, store.Table{Size: t.Size, Pieces: t.Pieces, Exit: exit}, filter) {
				if err == nil {
					_, err = out.Write(f.columns.AppendRow(out.AvailableBuffer(), c))
				}
				if err != nil {
					return err
				}
			}
		}
	}
	return nil
}
