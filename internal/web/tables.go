package web

import (
	"context"
	"errors"

	"github.com/exitgrid/exitgrid/builder"
	"github.com/exitgrid/exitgrid/internal/app/database"
	"github.com/exitgrid/exitgrid/internal/web/api"
	"github.com/exitgrid/exitgrid/query"
	"github.com/exitgrid/exitgrid/store"
)

// tables is the database that is served. What that lacks is built apart from it, so that no
// request changes the user's file, or the reply of a route that only looks up.
type tables struct {
	*database.Handle
	temporary *database.Handle
}

func (t tables) Open(ctx context.Context) (*query.DB, error) { return t.Handle.Open(ctx) }

func (t tables) Supply(ctx context.Context, wanted []store.Table, use func(*query.DB) error) error {
	db, err := t.Handle.Open(ctx, wanted...)
	if errors.Is(err, store.ErrNoTable) {
		db, err = t.temporary.Supply(ctx, wanted...)
	}
	if err == nil {
		err = use(db)
	}
	if short, ok := errors.AsType[*builder.MemoryError](err); ok {
		return api.Unavailable("%v", short)
	}
	return err
}
