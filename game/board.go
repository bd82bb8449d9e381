package game

import (
	"math/bits"
	"unicode/utf8"
)

// A board gathers the cells of a position as they are read.
type board struct {
	size    int
	labels  uint16
	cellOf  [MaxOnBoard + 1]Cell // by label
	exit    Cell
	hasExit bool
}

func isLabel(ch byte) bool { return '1' <= ch && ch <= '9' }
func isDigit(ch byte) bool { return '0' <= ch && ch <= '9' }
func isEmpty(ch byte) bool { return ch == 'o' || ch == 'O' || ch == '0' || ch == '.' }
func isExit(ch byte) bool  { return ch == 'x' || ch == 'X' }
func isCell(ch byte) bool  { return isEmpty(ch) || isExit(ch) || isLabel(ch) }

// checkCells refuses text that holds anything but cells.
func checkCells(text []byte, row int) error {
	for i, ch := range text {
		if !isCell(ch) {
			_, width := utf8.DecodeRune(text[i:])
			return invalid("row %d holds %s, which is not a cell (o is empty, x the exit, 1-9 a piece)", row, quote(string(text[i:i+width])))
		}
	}
	return nil
}

func wrongRow(row, cells, size int) error {
	if cells == 1 {
		return invalid("row %d has 1 cell, not %d", row, size)
	}
	return invalid("row %d has %d cells, not %d", row, cells, size)
}

// set records what stands on a cell; ch has passed checkCells.
func (b *board) set(c Cell, ch byte) error {
	switch {
	case isExit(ch):
		if b.hasExit {
			return invalid("there are two exits (%v and %v)", b.exit, c)
		}
		b.exit, b.hasExit = c, true
	case isLabel(ch):
		label := ch - '0'
		if b.labels>>label&1 != 0 {
			return invalid("piece %d appears twice (%v and %v)", label, b.cellOf[label], c)
		}
		b.labels |= 1 << label
		b.cellOf[label] = c
	}
	return nil
}

// setRows records whole rows, the first of which has the given number.
func (b *board) setRows(row int, cells []byte) error {
	for ; len(cells) > 0; row, cells = row+1, cells[b.size:] {
		if err := checkCells(cells[:b.size], row); err != nil {
			return err
		}
		for i, ch := range cells[:b.size] {
			if err := b.set(At(row, i+1), ch); err != nil {
				return err
			}
		}
	}
	return nil
}

func (b *board) position() (Position, error) {
	if !b.hasExit {
		return Position{}, invalid("there is no exit (x)")
	}
	if err := checkLimits(b.size, bits.OnesCount16(b.labels)); err != nil {
		return Position{}, err
	}
	p := Position{labels: b.labels, size: uint8(b.size), exit: b.exit}
	for i := range p.Pieces() {
		p.cells |= uint64(b.cellOf[p.Label(i)]) << (cellBits * i)
	}
	return p.checked()
}

// start is position for a case, whose header promises the pieces 1..pieces.
func (b *board) start(pieces int) (Position, error) {
	want := firstLabels(pieces)
	if extra := b.labels &^ want; extra != 0 {
		return Position{}, invalid("piece %d is above the case's piece count of %d", bits.TrailingZeros16(extra), pieces)
	}
	if missing := want &^ b.labels; missing != 0 {
		return Position{}, invalid("piece %d of %d is missing", bits.TrailingZeros16(missing), pieces)
	}
	return b.position()
}
