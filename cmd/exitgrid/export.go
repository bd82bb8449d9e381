package main

import (
	"bufio"
	"cmp"
	"context"
	"os"

	"github.com/spf13/cobra"

	"github.com/exitgrid/exitgrid/game"
	"github.com/exitgrid/exitgrid/internal/app/report"
	"github.com/exitgrid/exitgrid/internal/app/scope"
	"github.com/exitgrid/exitgrid/query"
	"github.com/exitgrid/exitgrid/store"
)

func (a *app) exportCommand() *cobra.Command {
	var (
		chosen scope.Scope
		exit   exitFlag
	)
	cmd := &cobra.Command{
		Use:   "export --size N --pieces M",
		Short: "Stream every start with its distance, as TSV",
		Long: `Stream every start of a size and number of pieces, at every exit or at one. The
columns are position and distance, which is -1 where there is no win.`,
		Example: `  exitgrid export --size 4 --pieces 3 > starts.tsv
  exitgrid export --size 6 --pieces 4 --exit 1,1 | head`,
		Args: noArguments,
		RunE: func(cmd *cobra.Command, _ []string) error {
			if err := exit.check(chosen.Size); err != nil {
				return err
			}
			tables := exit.narrow(chosen.All())
			db, err := a.database().Sound(cmd.Context(), tables)
			if err != nil {
				return err
			}
			out := bufio.NewWriterSize(os.Stdout, 64<<10)
			_, err = out.WriteString("position\tdistance\n")
			for _, t := range tables {
				for _, cell := range t.Exits() {
					if err == nil && (!exit.given || cell == exit.cell) {
						err = export(cmd.Context(), out, db, t, cell)
					}
				}
			}
			return cmp.Or(err, out.Flush())
		},
	}
	a.addDB(cmd)
	addScope(cmd, &chosen, "required", "required")
	exit.add(cmd, "only the starts with the exit on this cell (default every cell)")
	// These fail only for a flag that is not there.
	_, _ = cmd.MarkFlagRequired("size"), cmd.MarkFlagRequired("pieces")
	return cmd
}

func export(ctx context.Context, out *bufio.Writer, db *query.DB, t store.Table, exit game.Cell) error {
	for c, err := range db.Starts(ctx, store.Table{Size: t.Size, Pieces: t.Pieces, Exit: exit}, query.Filter{}) {
		if err != nil {
			return err
		}
		row, _ := c.Position.AppendText(out.AvailableBuffer())
		if _, err := out.Write(report.AppendText(append(row, '\t'), c.Distance, nil)); err != nil {
			return err
		}
	}
	return nil
}
