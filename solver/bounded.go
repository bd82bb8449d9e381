package solver

import (
	"cmp"
	"errors"
	"math"
	"sync/atomic"

	"github.com/exitgrid/exitgrid/game"
)

// A boundedSearch asks, depth first, whether so many detours win, and if not, asks for
// one more. The start is never allowed more than it is proved to need, so neither is any
// position on the way: "allowed" is always a lower bound too. Notes hold only such facts,
// true by whatever path a position is reached, which is why a Bound may be inconsistent.
type boundedSearch struct {
	*run
	own  thread
	crew crew
	// needs has the detours that a position needs at least, marked if they are enough.
	needs notes
	reach reachSearch
	// outlook is what reach has found of the start.
	outlook outlook
	// missed is filled by this round, and missedBefore was by the last.
	missed, missedBefore nearMisses
}

// noWin is the note of a position that was proved unsolvable.
var noWin = noteOf(mostDetours)

var errOverestimate = errors.New("the search's bound has ruled out a best line, so it is not a lower bound")

func (s *boundedSearch) detours() (int, error) {
	first, err := s.own.estimate(s.start, math.MaxInt)
	if err != nil {
		return 0, err
	}
	if first > mostDetours {
		s.stats.FirstBound = game.Unsolvable
		return game.Unsolvable, nil
	}
	s.proved(first)
	s.stats.FirstBound = s.stats.LowerBound
	if err := s.prepare(); err != nil {
		return 0, err
	}
	start := s.settled(s.start).key
	known, _ := s.needs.get(start)
	if known == noWin {
		return game.Unsolvable, nil
	}
	first = max(first, known.detours())
	s.outlook = undecided
	var lastRound int64
	for allowed := first; allowed < mostDetours; allowed++ {
		s.proved(allowed)
		before := s.stats.Expanded
		// Deepening alone would never end without a win. The other search gets a share
		// of the work done, and more each round, in case this one is shut in a small space.
		effort := max(before/8, 1<<min(allowed-first, 40))
		wins, err := s.round(allowed, lastRound, effort)
		if err != nil {
			return 0, err
		}
		if wins {
			s.missed.close() // no round is to come
			return allowed, s.needs.set(start, noteOf(allowed)|marked)
		}
		if s.outlook == unsolvable {
			return game.Unsolvable, s.needs.set(start, noWin)
		}
		lastRound = s.stats.Expanded - before
	}
	return 0, errOverestimate
}

// prepare starts a search with no near misses, and with no notes unless the run has kept them.
func (s *boundedSearch) prepare() error {
	if s.hasNotes {
		s.missed.reset(&s.pool, 0)
		return nil
	}
	// The pool has taken back every page.
	s.missed.forget()
	s.missedBefore.forget()
	err := s.needs.reset(&s.pool)
	s.hasNotes = err == nil
	return err
}

// round reports whether the start can be won with the detours allowed, given how many
// positions the last round expanded, and how many may be spent on the outlook.
func (s *boundedSearch) round(allowed int, lastRound, effort int64) (wins bool, err error) {
	// These come first, since a win spares the other search its longest and largest turn.
	if wins, err = s.tryNearMisses(lastRound); wins || err != nil {
		return wins, err
	}
	if s.outlook == undecided && effort >= leastEffort {
		if s.outlook, err = s.reach.decide(effort); s.outlook == unsolvable || err != nil {
			return false, err
		}
	}
	return s.ask(func(t *thread) (bool, error) { return t.wins(s.settled(s.start), allowed, 0, 0) })
}

// tryNearMisses reports whether one of the last round's near misses wins, and starts a new list.
func (s *boundedSearch) tryNearMisses(lastRound int64) (bool, error) {
	s.missed, s.missedBefore = s.missedBefore, s.missed
	s.missed.reset(&s.pool, lastRound)
	var taken atomic.Int64 // each near miss is for one thread
	return s.ask(func(t *thread) (bool, error) {
		n, next := int64(0), taken.Add(1)
		for k := range s.missedBefore.nearest() {
			if n++; n < next {
				continue
			}
			if wins, err := t.winsFrom(k.open(&s.board)); wins || err != nil {
				return wins, err
			}
			next = taken.Add(1)
		}
		return false, nil
	})
}

// bestChildren returns the children that begin a best line from a position that needs so
// many detours. It stops when it has the most that are wanted.
func (s *boundedSearch) bestChildren(at node, detours, most int, buffer *[mostMoves]child) ([]child, error) {
	children, _ := s.children(at, 0, buffer)
	best := children[:0]
	for _, c := range children {
		wins, err := s.ask(func(t *thread) (bool, error) { return t.winsFrom(s.settled(c.node), detours-int(c.cost)) })
		if wins {
			best = append(best, c)
		}
		if err != nil || len(best) == most {
			return best, err
		}
	}
	return best, nil
}

func (s *boundedSearch) bestMoves(detours int) (moves []game.Move, err error) {
	best, err := s.bestChildren(s.start, detours, mostMoves, new([mostMoves]child))
	for _, c := range best {
		moves = append(moves, c.move())
	}
	return moves, err
}

func (s *boundedSearch) line(detours int) ([]game.Move, error) {
	line, buffer := make([]game.Move, 0, s.stats.LowerBound), new([mostMoves]child)
	for at := s.start; at.key != won; {
		best, err := s.bestChildren(at, detours, 1, buffer)
		if err != nil || len(best) == 0 {
			return nil, cmp.Or(err, errOverestimate)
		}
		line, at, detours = append(line, best[0].move()), best[0].node, detours-int(best[0].cost)
	}
	return line, nil
}
