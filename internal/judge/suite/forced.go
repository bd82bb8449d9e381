package suite

import (
	"context"
	"iter"
	"math"

	"github.com/exitgrid/exitgrid/game"
	"github.com/exitgrid/exitgrid/query"
	"github.com/exitgrid/exitgrid/store"
)

// A start is forced if every best move is a detour. Solutions go wrong by ruling out
// a kind of detour, and one that does is wrong wherever it rules out all the best.
//
//	x o 2 o o    The only move toward the exit wastes two. The best one takes
//	o o o 3 o    piece 1 down, from 6 steps away to 7, so a solution that keeps
//	o o o o 1    the pieces within 6 steps gets this wrong, and almost nothing else.
//	o o o o o
//	o o o o o

// A forcedStart comes with the mildest of its best moves, the last to be ruled out.
type forcedStart struct {
	query.Case
	best int // how many best moves there are
	detour
}

// A detour is a move, described by what a shortcut might hold against it.
type detour struct {
	piece    int
	from, to game.Cell
	steps    int  // from the exit, after it
	gap      int  // to the nearest other piece, before it
	outside  bool // it leaves the rectangle round the pieces and the exit
}

// forcedStarts is what reading the tables found, one of each set of twins.
type forcedStarts struct {
	sole   []forcedStart // one for each piece, cell and direction that is ever the one best move
	others []forcedStart
	unread []store.Entry
}

// These bound the starts that are read, as if of four pieces: for the first file,
// which must come at once, and for the rest. The contest's tables have 5 million.
const briefReading, fullReading = 500_000, 6_000_000

// findForced reads the tables that a budget allows, the least first.
func (c *chooser) findForced(ctx context.Context, budget int64) (found forcedStarts) {
	var all []forcedStart
	for _, e := range c.fewestFirst() {
		if c.Filter.By != 0 && c.Filter.Max < 1 || withDetours.Count(e) == 0 {
			continue
		}
		// A lookup reads every subset of the pieces, so each one more makes it about four times dearer.
		if budget -= e.Starts() << (2 * max(e.Pieces-game.ContestPieces, 0)); budget < 0 {
			found.unread = append(found.unread, e)
		} else {
			all = c.appendForced(ctx, all, e.Table)
		}
	}
	Mix(c.Rand, all)
	found.sole, found.others = arrange(all)
	return found
}

var withDetours = query.Filter{By: query.ByDetours, Min: 1, Max: math.MaxUint8}

func (c *chooser) appendForced(ctx context.Context, list []forcedStart, t store.Table) []forcedStart {
	for one, err := range c.db.Starts(ctx, t, withDetours) {
		if err != nil {
			c.err = err
		}
		if c.done() {
			break
		}
		if !c.Filter.Meets(one) {
			continue
		}
		if _, ok := c.advance(one, 0); !ok && one.Position == one.Position.Canonical() {
			list = append(list, c.describe(one))
		}
	}
	return list
}

// isBest reports whether a position one move on from a case is one move nearer a win.
func (c *chooser) isBest(one query.Case, next game.Position) bool {
	distance, err := c.db.Distance(next)
	if err != nil {
		c.err = err
	}
	return distance == one.Distance-1
}

// advance returns the position after a best move toward the exit, if there is one.
// It passes over the moves of the smallest skip pieces.
func (c *chooser) advance(one query.Case, skip int) (game.Position, bool) {
	p, exit := one.Position, one.Position.Exit()
	for move, next := range p.Moves() {
		// The pieces of a start are numbered from 1.
		if move.Piece > skip && leadsTo(p.Cell(move.Piece-1), move.Direction, exit) && c.isBest(one, next) {
			return next, true
		}
	}
	return p, false
}

func leadsTo(from game.Cell, d game.Direction, exit game.Cell) bool {
	switch d {
	case game.Up:
		return from.Row() > exit.Row()
	case game.Down:
		return from.Row() < exit.Row()
	case game.Left:
		return from.Column() > exit.Column()
	}
	return from.Column() < exit.Column()
}

func (c *chooser) describe(one query.Case) forcedStart {
	f := forcedStart{Case: one}
	for move, next := range one.Position.Moves() {
		if !c.isBest(one, next) {
			continue
		}
		piece := move.Piece - 1
		if d := newDetour(one.Position, piece, next.Cell(piece)); f.best == 0 || d.steps < f.steps {
			f.detour = d
		}
		f.best++
	}
	return f
}

func newDetour(p game.Position, piece int, to game.Cell) detour {
	from, exit := p.Cell(piece), p.Exit()
	d := detour{piece: piece, from: from, to: to, steps: to.Steps(exit), gap: math.MaxInt, outside: true}
	for i := range p.Pieces() {
		if other := p.Cell(i); i != piece {
			d.gap = min(d.gap, from.Steps(other))
			d.outside = d.outside && to.Steps(other) > from.Steps(other)
		}
	}
	return d
}

// settled yields forced starts of the tables that are too large to read. From a
// random start, best moves toward the exit lead to one, unless a piece gets there.
func (c *chooser) settled(ctx context.Context, unread []store.Entry) iter.Seq[query.Case] {
	const patience = 50 // starts in a row that lead to nothing new
	return func(yield func(query.Case) bool) {
		for misses := 0; len(unread) > 0 && misses < patience; misses++ {
			for _, one := range c.sample(ctx, withDetours, 1, unread[c.IntN(len(unread))].Table) {
				before := len(c.taken)
				if one, ok := c.settle(one); ok && !yield(one) {
					return
				}
				if len(c.taken) > before {
					misses = 0
				}
			}
		}
	}
}

func (c *chooser) settle(one query.Case) (query.Case, bool) {
	for pieces := one.Position.Pieces(); one.Position.Pieces() == pieces && c.err == nil; one.Distance-- {
		// The smallest goes last, since it would leave.
		next, ok := c.advance(one, 1)
		if !ok {
			next, ok = c.advance(one, 0)
		}
		if !ok {
			return one, one.Position.IsStart()
		}
		one.Position = next
	}
	return one, false
}

// turned yields one image of each start, then another of each, and so on.
func (c *chooser) turned(starts []forcedStart) iter.Seq[query.Case] {
	return func(yield func(query.Case) bool) {
		first := make([]game.Symmetry, len(starts))
		for i := range first {
			first[i] = game.Symmetry(c.IntN(int(game.Symmetries)))
		}
		for turn := range game.Symmetries {
			for i, f := range starts {
				if !yield(query.Case{Position: first[i].Then(turn).Position(f.Position), Distance: f.Distance}) {
					return
				}
			}
		}
	}
}
