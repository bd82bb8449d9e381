package solver

import "iter"

// nearMisses holds some of the positions that a round ruled out by a single detour: those
// with the fewest moves to go. The next round, which allows one more, tries them first.
// A bound is most often exact near the end of a game, so if that round has a win, it is
// nearly always through one of them, and the rest of the round is never searched.
type nearMisses struct {
	// Each key has its moves to go in the bits above it.
	keys stack
	// Only a position with fewer moves to go than tooFar is added. That is lowered
	// whenever so many are nearer that they would be enough.
	tooFar, nearer, enough int
	byMoves                [1 << (64 - keyBits)]uint16
}

// Many misses are needed to see past the alike ones of a dead end. But trying them costs
// time in each round that has no win, so a small round keeps few.
const leastMisses, mostMisses, expandedPerMiss = 16, 1 << 14, 8

// reset gives the list's pages back and starts an empty one, for a round that follows one
// of so many positions expanded.
func (m *nearMisses) reset(to *pool, expanded int64) {
	m.keys.release(to)
	m.enough = int(min(leastMisses+expanded/expandedPerMiss, mostMisses))
	m.tooFar, m.nearer = len(m.byMoves), 0
	clear(m.byMoves[:])
}

// forget empties a list whose pages have been taken back.
func (m *nearMisses) forget() {
	m.keys.forget()
	clear(m.byMoves[:])
}

// close has the list take no more positions.
func (m *nearMisses) close() { m.tooFar = 0 }

// add offers a position, with the detours that the next round will allow it.
func (m *nearMisses) add(from *pool, at node, allowed int) {
	moves := at.Manhattan() + 2*allowed
	if moves >= m.tooFar {
		return
	}
	if m.keys.push(from, key(moves)<<keyBits|at.key) != nil {
		m.close() // the list is only a hint, so the search goes on without more of it
		return
	}
	m.byMoves[moves]++
	for m.nearer++; m.nearer == m.enough; m.nearer -= int(m.byMoves[m.tooFar]) {
		m.tooFar--
	}
}

// nearest yields the positions, the nearest to a win first, each with its detours.
func (m *nearMisses) nearest(b *board) iter.Seq2[node, int] {
	return func(yield func(node, int) bool) {
		for moves, count := range &m.byMoves {
			for i := 0; count > 0; i++ {
				if k := m.keys.at(i); int(k>>keyBits) == moves {
					count--
					if at := b.node(k & (1<<keyBits - 1)); !yield(at, (moves-at.Manhattan())/2) {
						return
					}
				}
			}
		}
	}
}
