package api

import (
	"context"
	"errors"

	"github.com/exitgrid/exitgrid/game"
	"github.com/exitgrid/exitgrid/guided"
	"github.com/exitgrid/exitgrid/internal/app/starts"
	"github.com/exitgrid/exitgrid/query"
	"github.com/exitgrid/exitgrid/store"
)

// mostClimbed stands for the most detours where no table tells. Every such shape has starts
// of as many, and a climb finds them soon.
const mostClimbed = 11

// A deck is the starts of one shape, as puzzles are dealt from it.
type deck struct {
	shape  starts.Shape
	levels []level
	// db has the tables of every exit. It is nil for a shape that only a search can rate.
	db     *query.DB
	tables []store.Table
}

// fromDeck returns what find does with the deck of a request's shape. It may call it again.
// The route may take other parameters.
func (r Request) fromDeck(ctx context.Context, find func(deck) (any, error), others ...string) (found any, err error) {
	shape, err := r.shape(others...)
	if err != nil {
		return nil, err
	}
	if !shape.IsWinnable() {
		return find(newDeck(shape, game.Unsolvable))
	}
	tables := shape.Tables()
	fromTables := func(db *query.DB) error {
		entries, err := db.Entries(tables)
		if err == nil {
			d := newDeck(shape, query.ByDetours.Most(entries...))
			d.db, d.tables = db, tables
			found, err = find(d)
		}
		return err
	}
	if shape.Pieces <= guided.Pieces {
		err = r.Tables.Supply(ctx, tables, fromTables)
		return found, err
	}
	if len(tables) > 0 {
		db, err := r.Tables.Open(ctx)
		if err == nil {
			err = fromTables(db)
		}
		if !errors.Is(err, store.ErrNoTable) {
			return found, err
		}
	}
	return find(newDeck(shape, mostClimbed))
}

// newDeck returns a deck of up to so many detours. With few of those it has fewer levels, so
// that no two are alike.
func newDeck(shape starts.Shape, most int) deck {
	levels := make([]level, min(most+1, len(levelNames)))
	for i := range levels {
		detours := band(i, len(levels), most)
		levels[i] = level{levelNames[i], detours.Min, detours.Max}
	}
	return deck{shape: shape, levels: levels}
}
