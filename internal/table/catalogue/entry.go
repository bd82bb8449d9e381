package catalogue

import (
	"crypto/sha256"

	"github.com/exitgrid/exitgrid/game"
)

// An Entry is what the catalogue knows of a table. Its figures are of the starts
// with the exit on the table's own cell.
type Entry struct {
	Table
	Unsolvable int64
	ByDistance []int64 // the solvable starts at each distance, up to the longest
	ByDetours  []int64 // and at each number of detours, up to the most
	// Longest holds a few of the longest starts, the longest first.
	Longest []game.Position
	// SHA256 is of the distances of the kept positions, a byte each, in table
	// order, with 255 for unsolvable. It does not depend on the coding.
	SHA256 [sha256.Size]byte
}

// Starts returns the number of starts, solvable or not.
func (e Entry) Starts() int64 {
	starts := e.Unsolvable
	for _, n := range e.ByDistance {
		starts += n
	}
	return starts
}

// LongestDistance returns the distance of the longest start, or 0 if none is solvable.
func (e Entry) LongestDistance() int { return max(len(e.ByDistance)-1, 0) }

// A Range bounds the starts of one block, so that a search for starts of some
// difficulty can pass over most blocks. With no solvable start, its bounds are 0.
type Range struct {
	MinDistance, MaxDistance uint8
	MinDetours, MaxDetours   uint8
	Unsolvable               bool // whether any start is
}

// A Built is a finished table, ready to be stored.
type Built struct {
	Entry
	Blocks []Block // in order
}

// A Block is a run of a table's positions, coded as coding.Patterns.
type Block struct {
	Number int
	Coded  []byte
	Range
}
