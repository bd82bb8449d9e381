package index

import (
	"math/bits"
	"sync"

	"github.com/exitgrid/exitgrid/game"
)

// A Turn is a symmetry of one size, made quick to apply to cells and to sets.
type Turn struct {
	cells                             [SetCells]game.Cell
	margin                            uint // the rows, and columns, that the board lacks of a Set's
	flipRows, flipColumns, transposes bool
}

var turns [game.MaxSize + 1]struct {
	once sync.Once
	all  [game.Symmetries]*Turn
}

// TurnOf returns a symmetry's Turn.
func TurnOf(s game.Symmetry, size int) *Turn {
	of := &turns[size]
	of.once.Do(func() {
		for s := range game.Symmetries {
			of.all[s] = newTurn(s, size)
		}
	})
	return of.all[s]
}

func newTurn(s game.Symmetry, size int) *Turn {
	t := &Turn{margin: uint(game.MaxSize - size)}
	for c := range Cells(size).All() {
		t.cells[c] = s.Cell(c, size)
	}
	// A symmetry is known by where it takes the first two cells of the top row.
	corner, next := t.cells[game.At(1, 1)], t.cells[game.At(1, 2)]
	t.transposes, t.flipRows, t.flipColumns = corner.Row() != next.Row(), corner.Row() > 1, corner.Column() > 1
	return t
}

// Cell returns a cell's image.
func (t *Turn) Cell(c game.Cell) game.Cell { return t.cells[c%SetCells] }

// Set returns the images of some cells of the board.
func (t *Turn) Set(s Set) Set {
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

// Inverse returns the symmetry that undoes s.
func Inverse(s game.Symmetry) game.Symmetry {
	return s.Then(s).Then(s) // done four times, any of them changes nothing
}
