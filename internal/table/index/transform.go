package index

import (
	"math/bits"
	"sync"

	"github.com/exitgrid/exitgrid/game"
)

// A Transform is a symmetry of one size, made quick to apply to cells and to sets.
type Transform struct {
	cells                             [SetCells]game.Cell
	margin                            uint // the rows, and columns, that the board lacks of a Set's
	flipRows, flipColumns, transposes bool
	Inverse                           *Transform
}

// transforms holds every symmetry at every size.
var transforms = sync.OnceValue(func() *[game.MaxSize + 1][game.Symmetries]Transform {
	all := new([game.MaxSize + 1][game.Symmetries]Transform)
	for size := game.MinSize; size <= game.MaxSize; size++ {
		for s := range game.Symmetries {
			t := &all[size][s]
			t.margin = uint(game.MaxSize - size)
			t.Inverse = &all[size][s.Then(s).Then(s)] // done four times, any symmetry changes nothing
			for c := range Cells(size).All() {
				t.cells[c] = s.Cell(c, size)
			}
			// A symmetry is known by where it takes the first two cells of the top row.
			corner, next := t.cells[game.At(1, 1)], t.cells[game.At(1, 2)]
			t.transposes, t.flipRows, t.flipColumns = corner.Row() != next.Row(), corner.Row() > 1, corner.Column() > 1
		}
	}
	return all
})

// Cell returns a cell's image.
func (t *Transform) Cell(c game.Cell) game.Cell { return t.cells[c%SetCells] }

// Set returns the images of some cells of the board.
func (t *Transform) Set(s Set) Set {
	if t.transposes {
		// Swap across the diagonal: squares of side 4, then those of 2 within them, then cells.
		s = swap(swap(swap(s, 0x00000000f0f0f0f0, 28), 0x0000cccc0000cccc, 14), 0x00aa00aa00aa00aa, 7)
	}
	if t.flipRows {
		s = Set(bits.ReverseBytes64(uint64(s))) >> (8 * t.margin)
	}
	if t.flipColumns {
		s = Set(bits.ReverseBytes64(bits.Reverse64(uint64(s)))) >> t.margin
	}
	return s
}

// swap exchanges the cells of a mask with those so many bits above them.
func swap(s, mask Set, by uint) Set {
	differ := (s ^ s>>by) & mask
	return s ^ differ ^ differ<<by
}
