package solver

import (
	"context"
	"math"
	"math/bits"
	"slices"

	"github.com/exitgrid/exitgrid/game"
)

// A thread goes depth first through a bounded search. Several share nothing but its notes and near
// misses: each tries the moves in another order, and skips what the others have proved.
type thread struct {
	*boundedSearch
	bound Bound
	// buffers holds the children of the positions on the path, by depth.
	buffers []*[mostMoves]child

	number   int             // 0 for the Solver's own, which counts the work of all
	question context.Context // ends when the thread is to stop
	// expanded and noted are what it has yet to tell the crew of.
	expanded, noted int
}

// winsFrom is wins for a position that the Bound has yet to be asked about.
func (t *thread) winsFrom(at node, allowed int) (bool, error) {
	if needed, err := t.estimate(at, max(allowed, 0)); needed > allowed || err != nil {
		return false, err
	}
	return t.wins(at, allowed, 0, 0)
}

// estimate asks the Bound. Above mostDetours means that there is no win.
func (t *thread) estimate(at node, allowed int) (int, error) {
	if t.bound == nil || at.key == won {
		return 0, nil
	}
	detours, err := t.bound(at.Position, allowed)
	if detours == game.Unsolvable {
		return math.MaxInt32, err
	}
	return min(max(detours, 0), mostDetours), err
}

// wins reports whether a settled position can be won with the detours allowed, given
// some moves that are known not to do it.
func (t *thread) wins(at node, allowed int, failing moveSet, depth int) (bool, error) {
	if at.key == won {
		return true, nil
	}
	if known, _ := t.needs.get(at.key); known.detours() > allowed || known&marked != 0 {
		return known.detours() <= allowed, nil
	}
	if t.needs.raise(at.key, noteOf(allowed)) {
		t.noted++
	}
	if t.expanded++; t.expanded == reportEvery {
		if err := t.report(); err != nil {
			return false, err
		}
	}
	candidates, failing, err := t.candidatesOf(at, allowed, failing, depth)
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
		wins, err := t.wins(c.node, allowed-int(c.cost), inherited, depth+1)
		if err != nil {
			return false, err
		}
		if wins {
			t.needs.raise(at.key, noteOf(allowed)|marked)
			return true, nil
		}
		failing |= only(c.piece, c.direction)
	}
	t.needs.raise(at.key, noteOf(allowed+1))
	return false, nil
}

// candidatesOf returns the settled children that may yet win, in the order to try them, and the
// legal moves that are known to fail.
func (t *thread) candidatesOf(at node, allowed int, failing moveSet, depth int) ([]child, moveSet, error) {
	if depth == len(t.buffers) {
		t.buffers = append(t.buffers, new([mostMoves]child))
	}
	children, failing := t.children(at, failing, t.buffers[depth])
	for i := range children {
		children[i].node = t.settled(children[i].node)
	}
	t.needs.fetch(children)
	var ranks [mostMoves]int
	n, smallest := 0, at.Label(0)
	for _, c := range children {
		left := allowed - int(c.cost)
		known, isNoted := t.needs.get(c.key)
		needed, err := known.detours(), error(nil)
		if !isNoted && left >= 0 {
			if needed, err = t.estimate(c.node, left); err != nil {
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
				t.miss(c.node, needed)
			}
			continue
		}
		i, rank := n, rankOf(&c, smallest)
		for ; i > 0 && ranks[i-1] > rank; i-- {
			children[i], ranks[i] = children[i-1], ranks[i-1]
		}
		children[i], ranks[i], n = c, rank, n+1
	}
	return t.inOwnOrder(children[:n], depth), failing, nil
}

// inOwnOrder keeps threads apart. The second takes the moves from the other end, and further ones
// change ends at some depths.
func (t *thread) inOwnOrder(candidates []child, depth int) []child {
	if bits.OnesCount(uint(t.number&(2*depth+1)))%2 == 1 {
		slices.Reverse(candidates)
	}
	return candidates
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
