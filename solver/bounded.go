package solver

import (
	"cmp"
	"errors"
	"math"

	"github.com/exitgrid/exitgrid/game"
)

// A boundedSearch asks, depth first, whether so many detours win, and if not, asks for
// one more. The start is never allowed more than it is proved to need, so neither is any
// position on the way: "allowed" is always a lower bound too. Notes hold only such facts,
// true by whatever path a position is reached, which is why a Bound may be inconsistent.
type boundedSearch struct {
	*run
	bound Bound
	// needs has the detours that a position needs at least, marked if they are enough.
	needs notes
	reach reachSearch
	// missed is filled by this round, and missedBefore was by the last.
	missed, missedBefore nearMisses
	// buffers holds the children of the positions on the path, by depth.
	buffers []*[mostMoves]child
}

// noWin is the note of a position that was proved unsolvable.
var noWin = noteOf(mostDetours)

var errOverestimate = errors.New("the search's bound has ruled out a best line, so it is not a lower bound")

func (s *boundedSearch) detours() (int, error) {
	first, err := s.estimate(s.start, math.MaxInt)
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
	outlook, lastRound := undecided, int64(0)
	for allowed := first; allowed < mostDetours; allowed++ {
		s.proved(allowed)
		before := s.stats.Expanded
		wins, err := s.round(allowed, lastRound)
		if err != nil {
			return 0, err
		}
		if wins {
			s.missed.close() // no round is to come
			return allowed, s.needs.set(start, noteOf(allowed)|marked)
		}
		lastRound = s.stats.Expanded - before
		// Deepening alone would never end without a win. The other search gets a share
		// of the work done, and more each round, in case this one is shut in a small space.
		if effort := max(s.stats.Expanded/8, 1<<min(allowed-first, 40)); outlook == undecided && effort >= leastEffort {
			if outlook, err = s.reach.decide(effort); err != nil {
				return 0, err
			}
		}
		if outlook == unsolvable {
			return game.Unsolvable, s.needs.set(start, noWin)
		}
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
// positions the last round expanded.
func (s *boundedSearch) round(allowed int, lastRound int64) (bool, error) {
	s.missed, s.missedBefore = s.missedBefore, s.missed
	s.missed.reset(&s.pool, lastRound)
	for at, left := range s.missedBefore.nearest(&s.board) {
		if wins, err := s.winsFrom(at, left); wins || err != nil {
			return wins, err
		}
	}
	return s.wins(s.settled(s.start), allowed, 0, 0)
}

// winsFrom is wins for a position that the Bound has yet to be asked about.
func (s *boundedSearch) winsFrom(at node, allowed int) (bool, error) {
	if needed, err := s.estimate(at, max(allowed, 0)); needed > allowed || err != nil {
		return false, err
	}
	return s.wins(at, allowed, 0, 0)
}

// estimate asks the Bound. Above mostDetours means that there is no win.
func (s *boundedSearch) estimate(at node, allowed int) (int, error) {
	if s.bound == nil || at.key == won {
		return 0, nil
	}
	detours, err := s.bound(at.Position, allowed)
	if detours == game.Unsolvable {
		return math.MaxInt32, err
	}
	return min(max(detours, 0), mostDetours), err
}

// wins reports whether a settled position can be won with the detours allowed, given
// some moves that are known not to do it.
func (s *boundedSearch) wins(at node, allowed int, failing moveSet, depth int) (bool, error) {
	if at.key == won {
		return true, nil
	}
	if known, _ := s.needs.get(at.key); known.detours() > allowed || known&marked != 0 {
		return known.detours() <= allowed, nil
	}
	if err := cmp.Or(s.needs.set(at.key, noteOf(allowed)), s.count()); err != nil {
		return false, err
	}
	candidates, failing, err := s.candidatesOf(at, allowed, failing, depth)
	if err != nil {
		return false, err
	}
	for i := range candidates {
		c := &candidates[i]
		// Two pieces' moves lead to the same place in either order. So a move that fails
		// here fails after another piece's too, as does taking that one back.
		inherited := failing&^everyMoveOf(c.piece) | only(c.piece, c.direction^1)
		if c.Pieces() < at.Pieces() {
			inherited = 0
		}
		wins, err := s.wins(c.node, allowed-int(c.cost), inherited, depth+1)
		if err != nil {
			return false, err
		}
		if wins {
			return true, s.needs.set(at.key, noteOf(allowed)|marked)
		}
		failing |= only(c.piece, c.direction)
	}
	return false, s.needs.set(at.key, noteOf(allowed+1))
}

// candidatesOf returns the settled children that may yet win, in the order to try them, and the
// legal moves that are known to fail.
func (s *boundedSearch) candidatesOf(at node, allowed int, failing moveSet, depth int) ([]child, moveSet, error) {
	if depth == len(s.buffers) {
		s.buffers = append(s.buffers, new([mostMoves]child))
	}
	children, failing := s.children(at, failing, s.buffers[depth])
	for i := range children {
		children[i].node = s.settled(children[i].node)
	}
	s.needs.fetch(children)
	var ranks [mostMoves]int
	n, smallest := 0, at.Label(0)
	for _, c := range children {
		left := allowed - int(c.cost)
		known, isNoted := s.needs.get(c.key)
		needed, err := known.detours(), error(nil)
		if !isNoted && left >= 0 {
			if needed, err = s.estimate(c.node, left); err != nil {
				return nil, 0, err
			}
		}
		switch {
		case needed > left+1:
			// The move can be taken back, so it cannot add that much: this position fails too.
			return nil, 0, nil
		case needed > left:
			failing |= only(c.piece, c.direction)
			if !isNoted {
				s.missed.add(&s.pool, c.node, needed)
			}
			continue
		}
		i, rank := n, rankOf(&c, smallest)
		for ; i > 0 && ranks[i-1] > rank; i-- {
			children[i], ranks[i] = children[i-1], ranks[i-1]
		}
		children[i], ranks[i], n = c, rank, n+1
	}
	return children[:n], failing, nil
}

// rankOf orders the moves for the round that finds a win; the others try them all anyway.
// First come those that let pieces out, then the smallest piece's steps toward the exit,
// then detours, then the rest. Among equals larger pieces go first, as they have to make way.
func rankOf(c *child, smallest int) int {
	kind := 2 - int(c.cost)
	if int(c.piece) == smallest && c.cost == 0 {
		kind = 0
	}
	return (3*c.Pieces()+kind)*game.MaxOnBoard - int(c.piece)
}

// bestChildren returns the children that begin a best line from a position that needs so
// many detours. It stops when it has the most that are wanted.
func (s *boundedSearch) bestChildren(at node, detours, most int, buffer *[mostMoves]child) ([]child, error) {
	children, _ := s.children(at, 0, buffer)
	best := children[:0]
	for _, c := range children {
		wins, err := s.winsFrom(s.settled(c.node), detours-int(c.cost))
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
