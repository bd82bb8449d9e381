package main

import (
	"context"

	"github.com/spf13/cobra"

	"github.com/exitgrid/exitgrid/game"
	"github.com/exitgrid/exitgrid/internal/app/database"
	"github.com/exitgrid/exitgrid/query"
)

// An oracleChoice is where explain and replay get their answers.
type oracleChoice struct{ app *app }

// addOracle adds the flags that make the choice.
func (a *app) addOracle(cmd *cobra.Command) *oracleChoice {
	a.addDB(cmd)
	return &oracleChoice{a}
}

// consult calls use with an oracle that answers p and all that follows from it. It
// may call it again, as database.Handle.Use does.
func (o *oracleChoice) consult(ctx context.Context, p game.Position, use func(database.Oracle) error) error {
	return wanting(o.app.database().Use(ctx, func(db *query.DB) error { return use(db) }), p)
}
