package solver

import (
	"iter"
	"sync/atomic"
)

// nearMisses holds some of the positions that a round ruled out by a single detour: those
// with the fewest moves to go. The next round, which allows one more, tries them first.
// A bound is most often exact near the end of a game, so if that round has a win, it is
// nearly always through one of them, and the rest of the round is never searched.
type nearMisses struct {
	keys stack // of misses
	// Only a position with fewer moves to go than tooFar is added. That is lowered
	// whenever so many are nearer that they would be enough.
	tooFar         int32 // which threads read at any time
	nearer, enough int
	byMoves        [1 << (64 - keyBits)]uint16
}

// Many misses are needed to see past the alike ones of a dead end. But trying them costs
// time in each round that has no win, so a small round keeps few.
const leastMisses, mostMisses, expandedPerMiss = 16, 1 << 14, 8

// reset gives the list's pages back and starts an empty one, for a round that follows one
// of so many positions expanded.
func (m *nearMisses) reset(to *pool, expanded int64) {
	m.keys.release(to)
	m.enough = int(min(leastMisses+expanded/expandedPerMiss, mostMisses))
	m.nearer = 0
	m.tooFar = int32(len(m.byMoves))
	clear(m.byMoves[:])
}

// forget empties a list whose pages have been taken back.
func (m *nearMisses) forget() {
	m.keys.forget()
	clear(m.byMoves[:])
}

// close has the list take no more positions.
func (m *nearMisses) close() { atomic.StoreInt32(&m.tooFar, 0) }

// wants reports whether a position of so many moves to go would be added. Any thread may ask.
func (m *nearMisses) wants(moves int) bool { return moves < int(atomic.LoadInt32(&m.tooFar)) }

// A miss is a key with its moves to go in the bits above it.
type miss key

// open returns the position, and the detours that the next round allows it.
func (m miss) open(b *board) (at node, allowed int) {
	at = b.node(key(m) & (1<<keyBits - 1))
	return at, (int(m>>keyBits) - at.Manhattan()) / 2
}

func (m *nearMisses) add(from *pool, k key, moves int) {
	if !m.wants(moves) {
		return
	}
	if m.keys.push(from, key(moves)<<keyBits|k) != nil {
		m.close() // the list is only a hint, so the search goes on without more of it
		return
	}
	m.byMoves[moves]++
	for m.nearer++; m.nearer == m.enough; {
		m.nearer -= int(m.byMoves[atomic.AddInt32(&m.tooFar, -1)])
	}
}

// nearest yields the misses, the nearest to a win first.
func (m *nearMisses) nearest() iter.Seq[miss] {
	return func(yield func(miss) bool) {
		for moves, count := range &m.byMoves {
			for i := 0; count > 0; i++ {
				if k := m.keys.at(i); int(k>>keyBits) == moves {
					if count--; !yield(miss(k)) {
						return
					}
				}
			}
		}
	}
}
