package suite

import (
	"cmp"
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
	steps    int  // from the exit, after the move
	gap      int  // to the nearest other piece, before the move
	outside  bool // the move leaves the rectangle round the pieces and the exit
}

// forcedStarts is what reading the tables found, one of each set of twins.
type forcedStarts struct {
	sole   []forcedStart // one for each piece, cell and direction that is ever the one best move
	others []forcedStart
	unread []store.Entry
}

// These are the most starts of four pieces that are read for the first file, which
// must come at once, and for the later ones. The contest's tables have 5 million.
const briefScan, fullScan = 500_000, 6_000_000

// findForced reads the tables that a budget allows, the smallest first.
func (g *generator) findForced(ctx context.Context, budget int64) (found forcedStarts) {
	var all []forcedStart
	for _, e := range g.tablesBySize() {
		if g.request.Filter.By != 0 && g.request.Filter.Max < 1 || withDetours.Count(e) == 0 {
			continue
		}
		// A lookup reads every subset of the pieces, so each one more makes it about four times slower.
		if budget -= e.Starts() << (2 * max(e.Pieces-game.ContestPieces, 0)); budget < 0 {
			found.unread = append(found.unread, e)
			continue
		}
		g.scan(ctx, e, func(c query.Case) {
			if _, ok := g.bestFreeStep(c, 0); !ok {
				all = append(all, g.describe(c))
			}
		})
	}
	Shuffle(g.random, all)
	found.sole, found.others = arrange(all)
	return found
}

var withDetours = query.Filter{By: query.ByDetours, Min: 1, Max: math.MaxUint8}

// scan visits the starts of a table that need a detour, one of each set of twins.
func (g *generator) scan(ctx context.Context, e store.Entry, visit func(query.Case)) {
	for c, err := range g.db.Starts(ctx, e.Table, withDetours) {
		if g.err = cmp.Or(g.err, err); g.done() {
			return
		}
		if g.request.Filter.Meets(c) && c.Position == c.Position.Canonical() {
			visit(c)
		}
	}
}

// isBest reports whether a position one move on from a case is one move nearer a win.
func (g *generator) isBest(c query.Case, next game.Position) bool {
	distance, err := g.db.Distance(next)
	g.err = cmp.Or(g.err, err)
	return distance == c.Distance-1
}

// bestFreeStep returns the position after a best move toward the exit, if there is one.
// It ignores the moves of the smallest skip pieces.
func (g *generator) bestFreeStep(c query.Case, skip int) (game.Position, bool) {
	sum := c.Position.Manhattan()
	for move, next := range c.Position.Moves() {
		// The pieces of a start are numbered from 1.
		if move.Piece > skip && next.Manhattan() < sum && g.isBest(c, next) {
			return next, true
		}
	}
	return c.Position, false
}

func (g *generator) describe(c query.Case) forcedStart {
	f := forcedStart{Case: c}
	for move, next := range c.Position.Moves() {
		if !g.isBest(c, next) {
			continue
		}
		piece := move.Piece - 1
		if d := newDetour(c.Position, piece, next.Cell(piece)); f.best == 0 || d.steps < f.steps {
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

// forcedByPlay yields forced starts of the tables that are too large to read. From a
// random start, best moves toward the exit lead to one, unless a piece gets there.
func (g *generator) forcedByPlay(ctx context.Context, unread []store.Entry) iter.Seq[query.Case] {
	const patience = 50 // starts in a row that lead to nothing new
	return func(yield func(query.Case) bool) {
		for misses := 0; len(unread) > 0 && misses < patience; misses++ {
			for _, c := range g.sample(ctx, withDetours, 1, unread[g.random.IntN(len(unread))].Table) {
				before := len(g.emitted)
				if c, ok := g.playUntilForced(c); ok && !yield(c) {
					return
				}
				if len(g.emitted) > before {
					misses = 0
				}
			}
		}
	}
}

func (g *generator) playUntilForced(c query.Case) (query.Case, bool) {
	for pieces := c.Position.Pieces(); c.Position.Pieces() == pieces && g.err == nil; c.Distance-- {
		// The smallest goes last, since it would leave.
		next, ok := g.bestFreeStep(c, 1)
		if !ok {
			next, ok = g.bestFreeStep(c, 0)
		}
		if !ok {
			return c, c.Position.IsStart()
		}
		c.Position = next
	}
	return c, false
}

// images yields one image of each start, then another of each, and so on.
func (g *generator) images(starts []forcedStart) iter.Seq[query.Case] {
	return func(yield func(query.Case) bool) {
		first := make([]game.Symmetry, len(starts))
		for i := range first {
			first[i] = game.Symmetry(g.random.IntN(int(game.Symmetries)))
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
