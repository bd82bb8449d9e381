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
	// rooms holds the children of the positions on the path, by depth.
	rooms []*[mostMoves]child
}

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
	if err := s.needs.reset(&s.pool); err != nil {
		return 0, err
	}
	start, outlook := s.settled(s.start), undecided
	for allowed := first; allowed < mostDetours; allowed++ {
		s.proved(allowed)
		if wins, err := s.wins(start, allowed, 0, 0); wins || err != nil {
			return allowed, err
		}
		// Deepening alone would never end without a win. The other search gets a share
		// of the work done, and more each round, in case this one is shut in a small space.
		if effort := max(s.stats.Expanded/8, 1<<min(allowed-first, 40)); outlook == undecided && effort >= leastEffort {
			if outlook, err = s.reach.decide(s.run, effort); err != nil {
				return 0, err
			}
		}
		if outlook == unsolvable {
			return game.Unsolvable, nil
		}
	}
	return 0, errOverestimate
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
	hopeful, failing, err := s.sift(at, allowed, failing, depth)
	if err != nil {
		return false, err
	}
	for i := range hopeful {
		c := &hopeful[i]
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

// sift returns the settled children that may yet win, in the order to try them, and the
// legal moves that are known to fail.
func (s *boundedSearch) sift(at node, allowed int, failing moveSet, depth int) ([]child, moveSet, error) {
	if depth == len(s.rooms) {
		s.rooms = append(s.rooms, new([mostMoves]child))
	}
	children, failing := s.children(at, failing, s.rooms[depth])
	for i := range children {
		children[i].node = s.settled(children[i].node)
	}
	s.needs.fetch(children)
	var ranks [mostMoves]int
	n, smallest := 0, at.Label(0)
	for _, c := range children {
		left := allowed - int(c.cost)
		needed, err := 0, error(nil)
		if left >= 0 {
			known, found := s.needs.get(c.key)
			if needed = known.detours(); !found {
				if needed, err = s.estimate(c.node, left); err != nil {
					return nil, 0, err
				}
			}
		}
		switch {
		case needed > left+1:
			// The move can be taken back, so it cannot add that much: this position fails too.
			return nil, 0, nil
		case needed > left:
			failing |= only(c.piece, c.direction)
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

// isBest reports whether a move begins a best line from a position that needs so many detours.
func (s *boundedSearch) isBest(c *child, detours int) (bool, error) {
	at, left := s.settled(c.node), detours-int(c.cost)
	if needed, err := s.estimate(at, max(left, 0)); needed > left || err != nil {
		return false, err
	}
	return s.wins(at, left, 0, 0)
}

func (s *boundedSearch) bestMoves(detours int) (best []game.Move, err error) {
	var room [mostMoves]child
	children, _ := s.children(s.start, 0, &room)
	for i := range children {
		isBest, err := s.isBest(&children[i], detours)
		if err != nil {
			return nil, err
		}
		if isBest {
			best = append(best, children[i].move())
		}
	}
	return best, nil
}

func (s *boundedSearch) line(detours int) ([]game.Move, error) {
	line := make([]game.Move, 0, s.stats.LowerBound)
	for at := s.start; at.key != won; {
		c, err := s.firstBest(at, detours)
		if err != nil {
			return nil, err
		}
		line, at, detours = append(line, c.move()), c.node, detours-int(c.cost)
	}
	return line, nil
}

func (s *boundedSearch) firstBest(at node, detours int) (child, error) {
	var room [mostMoves]child
	children, _ := s.children(at, 0, &room)
	for i := range children {
		if isBest, err := s.isBest(&children[i], detours); isBest || err != nil {
			return children[i], err
		}
	}
	return child{}, errOverestimate
}
