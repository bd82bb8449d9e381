package main

import (
	"github.com/spf13/cobra"

	"github.com/exitgrid/exitgrid/game"
	"github.com/exitgrid/exitgrid/internal/app/scope"
	"github.com/exitgrid/exitgrid/query"
	"github.com/exitgrid/exitgrid/store"
)

func (a *app) queryCommand() *cobra.Command {
	var out answers
	cmd := &cobra.Command{
		Use:   "query [FILE|-|POSITION]...",
		Short: "Answer cases by lookup",
		Long:  "Answer cases by looking them up in the tables. It never searches.\n\n" + answersHelp,
		Example: `  exitgrid query < cases.in
  exitgrid query --moves x2o/ooo/oo1
  exitgrid query --strict cases.in`,
		RunE: func(cmd *cobra.Command, args []string) error {
			ctx, tables := cmd.Context(), a.database()
			err := out.run(args, func(p game.Position) (distance int, line []game.Move, err error) {
				err = tables.Use(ctx, func(db *query.DB) (err error) {
					if out.moves {
						distance, line, err = db.Line(p)
					} else {
						distance, err = db.Distance(p)
					}
					return err
				})
				return distance, line, wanting(err, p)
			})
			if err == nil {
				_, err = tables.Open(ctx) // with no case, a missing database is still an error
			}
			return err
		},
	}
	a.addDB(cmd)
	out.addFlags(cmd)
	return cmd
}

// wanting says which table a position needs, which a missing database cannot.
func wanting(err error, p game.Position) error {
	if err == nil || p.Won() {
		return err
	}
	return scope.Wanting(err, store.TableFor(p.Size(), p.Pieces(), p.Exit()))
}
