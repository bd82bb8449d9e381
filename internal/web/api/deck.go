package api

import (
	"context"
	"errors"
	"slices"

	"github.com/exitgrid/exitgrid/game"
	"github.com/exitgrid/exitgrid/guided"
	"github.com/exitgrid/exitgrid/internal/app/scope"
	"github.com/exitgrid/exitgrid/internal/app/starts"
	"github.com/exitgrid/exitgrid/query"
	"github.com/exitgrid/exitgrid/store"
)

// mostClimbed stands for the most detours where no table tells. Every such shape has starts
// of as many, and a climb finds them soon.
const mostClimbed = 11

// A deck is the starts of one shape, as puzzles are dealt from it.
type deck struct {
	Request
	shape  starts.Shape
	levels []level
	// db has the tables of every exit. It is nil for a shape that only a search can rate.
	db     *query.DB
	tables []store.Table
}

// dealing makes a route that replies with what find returns from a request's deck.
func dealing(find func(context.Context, deck) (any, error), parameters ...string) func(context.Context, Request) (Reply, error) {
	return func(ctx context.Context, r Request) (Reply, error) {
		shape, err := r.shape(slices.Clone(parameters)...)
		if err != nil {
			return Reply{}, err
		}
		var found any
		err = r.useDeck(ctx, shape, func(d deck) (err error) {
			found, err = find(ctx, d)
			return err
		})
		if err != nil {
			return Reply{}, err
		}
		return marshal(found)
	}
}

// useDeck calls use with a shape's deck, and perhaps again if that fails.
func (r Request) useDeck(ctx context.Context, shape starts.Shape, use func(deck) error) error {
	if !shape.IsWinnable() {
		return use(r.newDeck(shape, game.Unsolvable))
	}
	tables := scope.Scope{Size: scope.Span{Min: shape.Size, Max: shape.Size}, Pieces: scope.Span{Min: shape.Pieces, Max: shape.Pieces}}.All()
	fromTables := func(db *query.DB) error {
		entries, err := db.Entries(tables)
		if err != nil {
			return err
		}
		d := r.newDeck(shape, query.ByDetours.Most(entries...))
		d.db, d.tables = db, tables
		return use(d)
	}
	if shape.Pieces <= guided.Pieces {
		return r.Tables.Supply(ctx, tables, fromTables)
	}
	if len(tables) > 0 {
		if err := r.Tables.Use(ctx, fromTables); !errors.Is(err, store.ErrNoTable) {
			return err
		}
	}
	return use(r.newDeck(shape, mostClimbed))
}

// newDeck returns a deck of up to so many detours. With few of those it has fewer levels, so
// that no two are alike.
func (r Request) newDeck(shape starts.Shape, most int) deck {
	levels := make([]level, min(most+1, len(levelNames)))
	for i := range levels {
		detours := band(i, len(levels), most)
		levels[i] = level{levelNames[i], detours.Min, detours.Max}
	}
	return deck{Request: r, shape: shape, levels: levels}
}
