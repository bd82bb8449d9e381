package solver

import "github.com/exitgrid/exitgrid/game"

// seen holds the fewest detours known to reach each position. It is a hash table
// that starts small for every search, so an easy case stays in the processor's
// cache and pays nothing for a hard one before it.
//
// A slot is the position's key, then its detours, then whether a line was tried
// through it.
type seen struct {
	slots, spare []uint64
	shift        uint // from a hash to a slot
	used         int
}

const (
	firstSlotBits = 8
	followedBit   = 1
	detoursShift  = 1
	keyShift      = 64 - keyBits
	keyBits       = 1 + 6*game.MaxOnBoard

	// This does not compile if a key leaves less than a byte for the detours.
	_ = uint(keyShift - detoursShift - 8)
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

// add records a position unless it is known, and reports whether it was new.
func (s *seen) add(p game.Position, detours int) bool {
	key := keyOf(p)
	slot := s.find(key)
	if *slot != 0 {
		return false
	}
	*slot = key<<keyShift | uint64(detours)<<detoursShift
	if s.used++; s.used > len(s.slots)/2 {
		s.grow()
	}
	return true
}

// follow reports whether a line may yet go through a position with these detours,
// and marks it: none has been tried with as few, and no way with fewer is known.
func (s *seen) follow(p game.Position, detours int) bool {
	s.add(p, detours)
	key := keyOf(p)
	slot, entry := s.find(key), key<<keyShift|uint64(detours)<<detoursShift|followedBit
	if known := *slot | followedBit; known < entry || *slot == entry {
		return false
	}
	*slot = entry
	return true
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
	const mostMoves = 4 * game.MaxOnBoard
	slots := len(s.slots)
	if s.used+checkEvery*mostMoves > slots/2 {
		slots *= 2
	}
	return 2 * 8 * int64(slots)
}
