package crosscheck

import (
	"context"

	"github.com/exitgrid/exitgrid/internal/app/answer"
	"github.com/exitgrid/exitgrid/internal/app/database"
	"github.com/exitgrid/exitgrid/internal/app/scope"
	"github.com/exitgrid/exitgrid/query"
)

// Plan returns the files to try, and the reference that has answered them.
func (o Options) Plan(ctx context.Context, from *answer.Source) (Reference, Plan, error) {
	switch {
	case len(o.Inputs) > 0:
		return o.planInputs(ctx, from)
	case o.BySearch():
		searcher := from.Searcher(o.Jobs)
		plan, err := Climbed(ctx, searcher, o.Scope, o.Cases, o.MoreTime, o.Seed)
		return searcher, plan, err
	}
	db, plan, err := o.planTables(ctx, from.Tables)
	return Tables(db), plan, err
}

func (o Options) planTables(ctx context.Context, handle *database.Handle) (db *query.DB, plan Plan, err error) {
	tables := o.Scope.All()
	if o.Guided && o.Scope == (scope.Scope{}) {
		// The search is for more pieces than the contest's, so it is tried on all that is built.
		db, tables, err = handle.OpenScope(ctx, o.Scope)
	} else {
		db, err = handle.Open(ctx, tables...)
	}
	switch {
	case err != nil:
	case o.All:
		plan, err = Every(ctx, db, tables)
	default:
		plan, err = Strong(ctx, db, tables, o.Cases, o.MoreTime, o.Seed)
	}
	return db, plan, err
}
