package suite

import (
	"cmp"
	"iter"
	"slices"

	"github.com/exitgrid/exitgrid/game"
	"github.com/exitgrid/exitgrid/query"
)

// A start is forced if only one piece has a best move, or if every best move is a
// detour. Solutions go wrong by ruling out a kind of move, and one that does is wrong
// wherever it rules out all the best.
//
//	x o 2 o o    The only move toward the exit wastes two. The best one takes
//	o o o 3 o    piece 1 down, from 6 steps away to 7, so a solution that keeps
//	o o o o 1    the pieces within 6 steps gets this wrong, and almost nothing else.
//	o o o o o
//	o o o o o
//
// A free step, which is a move toward the exit, can be forced too. Such starts fail the
// solutions that take the order of free steps not to matter.

// A class is what a forced start leaves no choice about.
type class int

const (
	forcedDetour    class = iota // Every best move is a detour.
	forcedDirection              // A piece has two free steps, and only one is best.
	forcedPiece                  // Only one piece's free steps are best.
	classes                      // the number of classes
)

// A forcedStart comes with the best move that is the last to be ruled out: the one
// that ends nearest the exit.
type forcedStart struct {
	query.Case
	move
	class  class
	best   int           // how many best moves there are
	second move          // the best move after this one, if that is forced too
	image  game.Symmetry // the first to be emitted, chosen at random

	overrated, confused []key // its groups by the two sorts of trap
}

// A move is a legal one, with the position after it.
type move struct {
	game.Step
	next game.Position
}

// bestMoves appends a case's best moves. Most starts have many, so to save lookups it stops
// as soon as they show that the case is not forced.
func (t *table) bestMoves(c query.Case, best []move) (_ []move, forced bool) {
	anyIsFree := false
	for played, next := range c.Position.Moves() {
		if t.distance(next) == c.Distance-1 {
			m := move{c.Position.Step(played), next}
			if best, anyIsFree = append(best, m), anyIsFree || !m.IsDetour; anyIsFree && m.Index != best[0].Index {
				return best, false
			}
		}
	}
	return best, len(best) > 0
}

func (t *table) newForcedStart(c query.Case, best []move) forcedStart {
	f, exit := forcedStart{Case: c, move: best[0], best: len(best)}, c.Position.Exit()
	for _, m := range best {
		if m.To.Steps(exit) < f.To.Steps(exit) {
			f.move = m
		}
	}
	if !f.IsDetour {
		f.class = forcedPiece
		for played, next := range c.Position.Moves() {
			if played.Piece != c.Position.Label(f.Index) {
				continue
			}
			if m := (move{c.Position.Step(played), next}); !m.IsDetour && !slices.Contains(best, m) {
				f.class = forcedDirection
			}
		}
	}
	if then, forced := t.bestMoves(query.Case{Position: f.next, Distance: c.Distance - 1}, make([]move, 0, 16)); forced {
		f.second = then[0]
	}
	return f
}

// narrowest yields, of every few starts, the one whose win has the most moves that are
// the only best one, for the breadth of its search. A mistake that loses positions at random,
// as a weak hash does, has a chance to show at each of those moves, and hardly any elsewhere.
func (g *generator) narrowest(starts []*forcedStart) iter.Seq[query.Case] {
	const few = 8
	return func(yield func(query.Case) bool) {
		lookups, starts := &table{db: g.db}, slices.Clone(starts)
		Shuffle(g.random, starts)
		for some := range slices.Chunk(starts, few) {
			chosen, most := some[0].Case, 0
			for _, f := range some {
				if n := lookups.soleMoves(f.Case) * f.Position.Manhattan() * (1 + f.Detours()); n > most {
					chosen, most = f.Case, n
				}
			}
			if g.err = cmp.Or(g.err, lookups.err); !yield(RandomImage(g.random, chosen)) {
				return
			}
		}
	}
}

// soleMoves counts the positions that have only one best move, along one best line.
// The last two pieces are left out, since they tell little.
func (t *table) soleMoves(c query.Case) (n int) {
	best := make([]move, 0, 16)
	for c.Position.Pieces() > 2 {
		if best, _ = t.bestMoves(c, best[:0]); len(best) == 0 {
			break
		}
		n, c = n+bit(len(best) == 1), query.Case{Position: best[0].next, Distance: c.Distance - 1}
	}
	return n
}
