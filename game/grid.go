package game

import (
	"errors"

	"github.com/exitgrid/exitgrid/internal/text"
)

// Each of these overflows, and so does not compile, unless the grids that can be
// written are the boards that a Position can be, and are packed alike.
const (
	_ = -uint(text.MinSize ^ MinSize)
	_ = -uint(text.MaxSize ^ MaxSize)
	_ = -uint(text.MaxPieces ^ MaxOnBoard)
	_ = -uint(text.CellBits ^ cellBits)
)

// fromGrid returns what a grid shows, which may still break the rules.
func fromGrid(g *text.Grid) Position {
	cell := func(m text.Mark) Cell { return At(int(m.Row), int(m.Column)) }
	p := Position{labels: g.Digits, size: uint8(g.Size), exit: cell(g.Exit)}
	for i := range p.Pieces() {
		p.cells |= uint64(cell(g.Pieces[p.Label(i)])) << (cellBits * i)
	}
	return p
}

// brokenLine returns the line on which a grid is first seen to break the rules.
func brokenLine(g *text.Grid) int {
	p := fromGrid(g)
	if i, j := p.clash(); i >= 0 {
		return max(g.Pieces[p.Label(i)].Line, g.Pieces[p.Label(j)].Line)
	}
	return g.Exit.Line
}

// fromClean returns the position of a clean case, unless two of its pieces are adjacent.
func fromClean(c text.CleanCase) (Position, bool) {
	exit := Cell(c.Cells & cellMask)
	pieces := c.Marked &^ exit.bit()
	// Of two adjacent pieces, one is below the other or to its right.
	return Position{c.Cells >> cellBits, firstLabels(c.Pieces & 15), uint8(c.Size), exit}, pieces&(pieces>>8|pieces>>1&^lastColumn) == 0
}

// asInvalid makes a fault in some text match ErrInvalid.
func asInvalid(err error) error {
	if fault, ok := errors.AsType[*text.Fault](err); ok {
		return invalidError(fault.Cause)
	}
	return err
}
