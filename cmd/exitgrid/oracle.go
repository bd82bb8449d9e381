package main

import (
	"context"

	"github.com/spf13/cobra"

	"github.com/exitgrid/exitgrid/game"
	"github.com/exitgrid/exitgrid/internal/app/database"
	"github.com/exitgrid/exitgrid/internal/app/search"
	"github.com/exitgrid/exitgrid/internal/system/interrupt"
	"github.com/exitgrid/exitgrid/query"
	"github.com/exitgrid/exitgrid/solver"
)

// An oracleChoice is where explain and replay get their answers.
type oracleChoice struct{ searches }

// addOracle adds the flags that make the choice.
func (a *app) addOracle(cmd *cobra.Command) *oracleChoice {
	o := new(oracleChoice)
	o.addFlags(a, cmd, "answer by search with the tables as bounds, for more pieces than they hold")
	onlyWithGuided(cmd, "max-memory")
	return o
}

// consult calls use with an oracle that answers p and all that follows from it. It
// may call it again, as database.Handle.Use does.
func (o *oracleChoice) consult(ctx context.Context, p game.Position, use func(database.Oracle) error) error {
	if !o.guided {
		tables := o.app.database()
		return orSearch(tables, tables.Use(ctx, func(db *query.DB) error { return use(db) }), p, "add --guided")
	}
	if o.team == nil {
		o.start(1)
	}
	ctx, stop := interrupt.Context(ctx)
	defer stop()
	var last game.Position
	stats, err := o.team.Run(ctx, 0, p, func(s *solver.Solver) error {
		return use(search.Oracle(ctx, s, func(searched game.Position) {
			last = searched
			o.status.clear()
		}))
	})
	return o.cutShort(err, last, stats)
}
