package query

import (
	"fmt"

	"github.com/exitgrid/exitgrid/game"
	"github.com/exitgrid/exitgrid/internal/table/coding"
	"github.com/exitgrid/exitgrid/internal/table/index"
)

var errZeroPosition = fmt.Errorf("%w: the zero Position has no board", game.ErrInvalid)

// pieceCells holds a position's cells, the smallest piece first. In a lookup an
// index is taken modulo its array's length only to spare the bounds check.
type pieceCells [index.MaxPieces]game.Cell

// Distance returns the fewest moves that win, or game.Unsolvable. Once the blocks
// that it needs are cached, it takes no lock and allocates nothing.
func (db *DB) Distance(p game.Position) (int, error) {
	pieces := p.Pieces()
	if pieces == 0 {
		if p.Size() == 0 {
			return 0, errZeroPosition
		}
		return 0, nil
	}
	v, err := db.view(p.Size(), pieces, p.Exit())
	if err != nil {
		return 0, err
	}
	// A distance is the Manhattan sum, plus two for each detour.
	var cells pieceCells
	c, manhattan := v.class, v.orient(p, &cells)
	var detours uint8
	switch {
	case pieces <= index.SlabPieces:
		at := 0
		for i := pieces - 1; i >= 0; i-- {
			at = at*c.cells + c.ordinal(cells[i])
		}
		detours = c.unpacked[pieces][at]
	case pieces == 4:
		detours, err = c.detoursOfFour(cells[0], cells[1], cells[2], cells[3])
	default:
		detours, err = c.detoursOfMany(&cells, pieces)
	}
	if err != nil {
		return 0, err
	}
	return distanceOf(manhattan, detours), nil
}

// distanceOf returns the distance of a position with a Manhattan sum and so many detours.
func distanceOf(manhattan int, detours uint8) int {
	if detours >= coding.NoWin {
		return game.Unsolvable
	}
	return manhattan + 2*int(detours)
}

// orient writes the cells of the position's image that its table keeps, and returns the
// Manhattan sum.
func (v *view) orient(p game.Position, cells *pieceCells) (manhattan int) {
	pieces := uint(p.Pieces())
	toKept := v.fold[p.Cell(int(pieces)-1)%index.SetCells]
	for i := range pieces {
		c := toKept.Cell(p.Cell(int(i)))
		cells[i%index.MaxPieces], manhattan = c, manhattan+int(v.class.steps[c%index.SetCells])
	}
	return manhattan
}

func (c *class) ordinal(cell game.Cell) int { return int(c.ordinals[cell%index.SetCells]) }

// detoursOfFour is detoursOfMany unrolled for the contest's usual case. The
// largest piece is on a kept cell.
func (c *class) detoursOfFour(first, second, third, fourth game.Cell) (uint8, error) {
	n, triples := c.cells, c.unpacked[3]
	o1, o2, o3, o4 := c.ordinal(first), c.ordinal(second), c.ordinal(third), c.ordinal(fourth)
	predicted := max(triples[(o3*n+o2)*n+o1], triples[(o4*n+o2)*n+o1], triples[(o4*n+o3)*n+o1], triples[(o4*n+o3)*n+o2])
	block, nthSlab, err := c.find(4, o4) // With one outer piece, its ordinal numbers the slab.
	if err != nil {
		return 0, err
	}
	return predicted + block.Residual(nthSlab, third, second, first), nil
}

// Residual returns what a table stores for more than three cells, the smallest piece's
// first, which must be a legal placement. It is for a caller that knows the subsets' detours.
func (db *DB) Residual(size int, exit game.Cell, cells []game.Cell) (uint8, error) {
	v, err := db.view(size, len(cells), exit)
	if err != nil {
		return 0, err
	}
	toKept, slab := v.fold[cells[len(cells)-1]%index.SetCells], 0
	for i := len(cells) - 1; i >= index.SlabPieces; i-- {
		slab = index.WithDigit(size, slab, toKept.Cell(cells[i]))
	}
	block, nthSlab, err := v.class.find(len(cells), slab)
	if err != nil {
		return 0, err
	}
	return block.Residual(nthSlab, toKept.Cell(cells[2]), toKept.Cell(cells[1]), toKept.Cell(cells[0])), nil
}
