package kernel

import (
	"iter"
	"slices"

	"github.com/exitgrid/exitgrid/game"
	"github.com/exitgrid/exitgrid/internal/table/index"
)

// A Board holds the masks and shuffles of one size and exit.
//
// A cell can be won from wherever its neighbour toward the exit can, so reached
// cells spread outward from the exit, x, along the arrows:
//
//	↖ ↑ ↗ ↗
//	← x → →
//	↙ ↓ ↘ ↘
//	↙ ↓ ↘ ↘
type Board struct {
	apart [64]index.Set // by piece 2's cell, where piece 1 may stand
	Steps [64]byte      // by cell, the steps to the exit
	// Place maps a cell to its place in the order of a sweep: reading order, but with the rows
	// above the exit reversed, and the columns left of it. So a cell comes after its
	// neighbours toward the exit. Reversing twice undoes it, so it also maps a place to its cell.
	Place       [index.SetCells]game.Cell
	placesInRow [1 << 8]uint8
	BitsLen     int // the words that a sheet's bits take

	size, side                int
	exit                      index.Set
	above, below, left, right index.Set // the cells on each side of the exit

	rowOrder     [8]uint8  // the rows, outward from the exit
	towardRow    [16]byte  // a byte shuffle: each row of a word from its neighbour toward the exit
	towardColumn [8]uint64 // a lane permutation: the same for piece 2's column
	towardLow    [8]uint32 // towardColumn's first half, in 32-bit lanes
	towardBit    uint64    // a GF(2) matrix: the same for piece 1's column
}

// NewBoard returns the masks for a table. The exit must be one of index.Exits,
// which all lie in the top left quarter.
func NewBoard(size int, exit game.Cell, pieces int) *Board {
	cells := index.Cells(size)
	b := &Board{size: size, side: sideOf(size), exit: index.Only(exit), BitsLen: BitsLen(size)}
	for c := range cells.All() {
		b.apart[c], b.Steps[c] = cells.Apart(c), byte(c.Steps(exit))
		if pieces == 1 {
			b.apart[c] = cells
		}
	}

	const everyRow = 0x0101010101010101
	row, column := exit.Row()-1, exit.Column()-1
	b.above, b.below = 1<<(8*row)-1, ^index.Set(0)<<(8*row+8)
	b.left, b.right = (1<<column-1)*everyRow, (0xfe<<column&0xff)*everyRow
	for i := range 8 {
		b.rowOrder[i] = uint8(i)
		b.towardRow[i], b.towardRow[8+i] = byte(toward(i, row)), byte(8+toward(i, row))
		b.towardColumn[i] = uint64(toward(i, column))
		b.towardLow[i] = uint32(2*toward(i/2, column) + i%2)
		b.towardBit |= 1 << toward(i, column) << (8 * (7 - i))
	}
	columnOrder := b.rowOrder
	slices.Reverse(b.rowOrder[:row+1])
	slices.Reverse(columnOrder[:column+1])
	for c := range b.Place {
		b.Place[c] = game.Cell(8*b.rowOrder[c/8] + columnOrder[c%8])
	}
	for cells := 1; cells < len(b.placesInRow); cells++ {
		b.placesInRow[cells] = b.placesInRow[cells&(cells-1)] | 1<<columnOrder[index.Set(cells).First()]
	}
	return b
}

// Places returns the places of some cells.
func (b *Board) Places(cells index.Set) (places index.Set) {
	for _, row := range b.rowOrder {
		places, cells = places|index.Set(b.placesInRow[uint8(cells)])<<(8*row%64), cells>>8
	}
	return places
}

// InOrder yields the cells at some places, in the order of a sweep.
func (b *Board) InOrder(places index.Set) iter.Seq[game.Cell] {
	return func(yield func(game.Cell) bool) {
		for rest := places; rest != 0; rest &= rest - 1 {
			if !yield(b.Place[rest.First()]) {
				return
			}
		}
	}
}

func toward(i, goal int) int { return i + min(max(goal-i, -1), 1) }

// Legal returns the cells open to piece 1 in one of a sheet's words.
func (b *Board) Legal(s Shape, word game.Cell) index.Set { return s.Free & b.apart[word&63] }
