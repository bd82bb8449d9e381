// Package guided turns a database's tables into a bound for package solver, which then
// answers exactly for positions of more pieces than any table has.
//
// Leave some pieces out, and the rest need no more detours than they made with those in
// their way. So for any split of the pieces into groups, the groups' detours add up to a
// lower bound, and a group with no win leaves the position with none.
package guided

import (
	"cmp"
	"math"

	"github.com/exitgrid/exitgrid/game"
	"github.com/exitgrid/exitgrid/query"
	"github.com/exitgrid/exitgrid/solver"
)

// Pieces is the most pieces of the tables that are worth building for a search: they
// take seconds, and two of them cover any position.
const Pieces = (game.MaxOnBoard + 1) / 2

// DefaultMaxMemory is a Bound's limit unless it is given another.
const DefaultMaxMemory = 128 << 20

// Bound returns the bound of a database's tables of at most so many pieces; to use all
// that it has, pass game.MaxOnBoard. It is an error to have none for a position's exit.
//
// Like a Solver, the bound is for one goroutine, and is worth keeping for many positions.
// It caches what it reads in at most maxMemory bytes, besides the database's own cache;
// 0 means DefaultMaxMemory. That limit changes its speed, but never its results.
func Bound(db *query.DB, maxPieces int, maxMemory int64) solver.Bound {
	b := new(bound)
	b.db, b.maxPieces, b.memory = db, maxPieces, max(cmp.Or(maxMemory, DefaultMaxMemory), 0)
	return b.detours
}

type bound struct {
	groups
	splits    [game.MaxOnBoard + 1][game.MaxOnBoard + 1][]split // by pieces and largest group; listed when first needed
	schedules [game.MaxOnBoard + 1]schedule                     // by the position's pieces
}

func (b *bound) detours(p game.Position, allowed int) (int, error) {
	isFirst, isNewBoard := allowed == math.MaxInt, !b.isFor(p)
	if isNewBoard {
		if err := b.setBoard(p); err != nil {
			return 0, err
		}
	}
	// Each search starts afresh, so that its figures do not depend on those before it.
	if isFirst || isNewBoard {
		for i := range b.schedules {
			b.schedules[i].splits = b.schedules[i].splits[:0]
		}
	}
	pieces := p.Pieces()
	if pieces == 0 || b.largest == 0 {
		return 0, nil
	}
	if err := b.unpackIfDue(); err != nil {
		return 0, err
	}
	b.place(p)
	var best int
	if r := &b.schedules[pieces]; len(r.splits) > 0 {
		best = r.best(&b.groups, allowed)
	} else {
		splits := &b.splits[pieces][b.largest]
		if *splits == nil {
			*splits = listSplits(pieces, min(b.largest, pieces))
		}
		best = r.begin(&b.groups, *splits)
	}
	if err := b.err; err != nil {
		b.err = nil
		return 0, err
	}
	if best >= noWin {
		return game.Unsolvable, nil
	}
	return best, nil
}
