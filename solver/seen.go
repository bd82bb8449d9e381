package solver

import "github.com/exitgrid/exitgrid/game"

// seen holds the fewest detours known to reach each position. It is a hash table
// that starts small for every search, so an easy case stays in the processor's
// cache and pays nothing for a hard one before it.
//
// A slot is the position's key, then its detours, then whether it was expanded.
type seen struct {
	slots, spare []uint64
	shift        uint // from a hash to a slot
	used         int
}

const (
	firstSlotBits = 8
	visitedBit    = 1
	detoursShift  = 1
	keyShift      = 16
)

func (s *seen) reset() {
	s.slots, s.shift, s.used = emptied(s.slots, 1<<firstSlotBits), 64-firstSlotBits, 0
}

func emptied(slots []uint64, n int) []uint64 {
	if cap(slots) < n {
		return make([]uint64, n)
	}
	clear(slots[:n])
	return slots[:n]
}

// keyOf packs the cells behind a leading 1, which gives their number and is never 0.
func keyOf(p game.Position) uint64 {
	key := uint64(1)
	for i := range p.Pieces() {
		key = key<<6 | uint64(p.Cell(i))
	}
	return key
}

func (s *seen) find(key uint64) *uint64 {
	for i := key * 0x9e3779b97f4a7c15 >> (s.shift & 63); ; i++ {
		if slot := &s.slots[i&uint64(len(s.slots)-1)]; *slot == 0 || *slot>>keyShift == key {
			return slot
		}
	}
}

// improve records a way to a position, and reports whether it is the best so far.
func (s *seen) improve(p game.Position, detours int) bool {
	key := keyOf(p)
	slot, entry := s.find(key), key<<keyShift|uint64(detours)<<detoursShift
	if *slot != 0 {
		if *slot&^visitedBit <= entry {
			return false
		}
		*slot = entry
		return true
	}
	*slot = entry
	if s.used++; s.used > len(s.slots)/2 {
		s.grow()
	}
	return true
}

// visit reports whether a position is yet to be expanded with these detours, the
// fewest known, and marks it.
func (s *seen) visit(p game.Position, detours int) bool {
	key := keyOf(p)
	slot := s.find(key)
	if *slot != key<<keyShift|uint64(detours)<<detoursShift {
		return false
	}
	*slot |= visitedBit
	return true
}

func (s *seen) unvisit() {
	for i := range s.slots {
		s.slots[i] &^= visitedBit
	}
}

func (s *seen) grow() {
	old := s.slots
	s.slots, s.spare, s.shift = emptied(s.spare, 2*len(old)), old, s.shift-1
	for _, entry := range old {
		if entry != 0 {
			*s.find(entry >> keyShift) = entry
		}
	}
}

// bytesToGrow returns the memory held, with that of the next growth if it is near.
// The tables outgrown before add up to as much as the one in use.
func (s *seen) bytesToGrow() int64 {
	const mostMoves = 4 * game.MaxPieces
	slots := len(s.slots)
	if s.used+checkEvery*mostMoves > slots/2 {
		slots *= 2
	}
	return 2 * 8 * int64(slots)
}
