package main

import (
	"errors"
	"fmt"
	"time"

	"github.com/spf13/cobra"

	"github.com/exitgrid/exitgrid/internal/app/report"
	"github.com/exitgrid/exitgrid/internal/app/scope"
	"github.com/exitgrid/exitgrid/query"
	"github.com/exitgrid/exitgrid/store"
)

func (a *app) verifyCommand() *cobra.Command {
	var (
		chosen scope.Scope
		quick  bool
		jobs   int
	)
	cmd := &cobra.Command{
		Use:   "verify",
		Short: "Prove that every distance in the tables is exact",
		Long: `Prove the tables. For every position, by the plain rules and none of the
builder's search, it checks that the distance is one more than that of the best
move; by induction from the won state, every distance is then exact. Each proof
rests on the table with a piece fewer, so --pieces M proves 1 to M.

The exit code is 1 for a wrong distance or figure, and 3 for a damaged file.`,
		Example: `  exitgrid verify
  exitgrid verify --quick --db copied.db
  exitgrid verify --size 6 --pieces 4`,
		Args: noArguments,
		RunE: func(cmd *cobra.Command, _ []string) error {
			ctx, began := cmd.Context(), time.Now()
			db, err := a.tables.Check(ctx)
			if err != nil {
				return err
			}
			chosen.Pieces.Min = min(chosen.Pieces.Min, 1)
			tables, err := chosen.Held(db)
			if err != nil {
				return err
			}
			if quick {
				return show(fmt.Sprintf("%s: sound; the structure and checksums of %s hold\n", report.Printable(db.Path()), report.Count(len(db.Tables()), "table")))
			}
			bar := stderr.Progress("proving", "position")
			proved, err := db.Prove(ctx, tables, query.ProofOptions{Jobs: jobs, Progress: func(t store.Table, proved, total int64) { bar.Update(t, proved, total) }})
			stderr.ClearStatus()
			if fault, ok := errors.AsType[*query.Fault](err); ok && fault.Position.Size() > 0 {
				fmt.Fprint(rawStderr, report.Style{}.Board(fault.Position))
			}
			if err != nil {
				return err
			}
			return show(fmt.Sprintf("%s: proved %s in %s, in %.2f seconds\n",
				report.Printable(db.Path()), report.Count(proved, "position"), report.Count(len(tables), "table"), time.Since(began).Seconds()))
		},
	}
	a.addDB(cmd)
	addHeldScope(cmd, &chosen)
	a.addReadingMemory(cmd)
	addJobs(cmd, &jobs, "how many threads to use")
	cmd.Flags().BoolVar(&quick, "quick", false, "check only the whole file's structure, completeness and checksums")
	return cmd
}
