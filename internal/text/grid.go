package text

import (
	"math/bits"
	"strconv"
	"unicode/utf8"
)

// The grids that can be written.
const (
	MinSize   = 2
	MaxSize   = 8
	MaxPieces = 9 // one for each digit but 0, which is an empty cell
)

// A Grid is a square of cells with one exit, in which no digit stands twice.
type Grid struct {
	Size   int
	Exit   Mark
	Digits uint16              // bit n is set if the digit n is there
	Pieces [MaxPieces + 1]Mark // by digit
}

// A Mark is where a character stands: in its grid, counted from 1, and in the text.
type Mark struct {
	Row, Column uint8
	Line        int
}

func (m Mark) String() string { return strconv.Itoa(int(m.Row)) + "," + strconv.Itoa(int(m.Column)) }

func markAt(row, column, line int) Mark { return Mark{uint8(row), uint8(column), line} }

func isPiece(ch byte) bool { return '1' <= ch && ch <= '9' }
func isDigit(ch byte) bool { return '0' <= ch && ch <= '9' }
func isEmpty(ch byte) bool { return ch == 'o' || ch == 'O' || ch == '0' || ch == '.' }
func isExit(ch byte) bool  { return ch == 'x' || ch == 'X' }
func isCell(ch byte) bool  { return cellBytes[ch] }

// cellBytes is a table because isCell is asked of every byte, several times.
var cellBytes = func() (is [256]bool) {
	for i := range is {
		is[i] = isEmpty(byte(i)) || isExit(byte(i)) || isPiece(byte(i))
	}
	return is
}()

// firstNonCell returns the index of the first byte that is no cell, or -1.
func firstNonCell(text []byte) int {
	for i, ch := range text {
		if !isCell(ch) {
			return i
		}
	}
	return -1
}

// CheckLimits returns a *Fault for a size or a number of pieces that cannot be written.
func CheckLimits(size, pieces int) error { return checkLimits(size, pieces, 0) }

func checkLimits(size, pieces, line int) error {
	if size < MinSize || size > MaxSize {
		return faultAt(line, "the size must be %d to %d, not %d", MinSize, MaxSize, size)
	}
	if pieces < 0 || pieces > MaxPieces {
		return faultAt(line, "a board holds at most %d pieces, not %d", MaxPieces, pieces)
	}
	return nil
}

// checkCells refuses text that holds anything but cells.
func checkCells(text []byte, row, line int) error {
	i := firstNonCell(text)
	if i < 0 {
		return nil
	}
	_, width := utf8.DecodeRune(text[i:])
	return faultAt(line, "row %d holds %s, which is not a cell (o is empty, x the exit, 1-9 a piece)", row, Quote(string(text[i:i+width])))
}

func wrongRow(row, cells, size, line int) error {
	if cells == 1 {
		return faultAt(line, "row %d has 1 cell, not %d", row, size)
	}
	return faultAt(line, "row %d has %d cells, not %d", row, cells, size)
}

// set records what stands on a cell; ch has passed checkCells.
func (g *Grid) set(at Mark, ch byte) error {
	switch {
	case isExit(ch):
		if g.Exit != (Mark{}) {
			return faultAt(at.Line, "there are two exits (%v and %v)", g.Exit, at)
		}
		g.Exit = at
	case isPiece(ch):
		digit := ch - '0'
		if g.Digits>>digit&1 != 0 {
			return faultAt(at.Line, "piece %d appears twice (%v and %v)", digit, g.Pieces[digit], at)
		}
		g.Digits |= 1 << digit
		g.Pieces[digit] = at
	}
	return nil
}

// setRows records whole rows from one line, the first of which has the given number.
func (g *Grid) setRows(row int, cells []byte, line int) error {
	for ; len(cells) > 0; row, cells = row+1, cells[g.Size:] {
		if err := checkCells(cells[:g.Size], row, line); err != nil {
			return err
		}
		for i, ch := range cells[:g.Size] {
			if isEmpty(ch) {
				continue
			}
			if err := g.set(markAt(row, i+1, line), ch); err != nil {
				return err
			}
		}
	}
	return nil
}

// checkExit ends a grid. What is missing has no line of its own, so it is blamed on
// the line of the top row.
func (g *Grid) checkExit(topLine int) error {
	if g.Exit == (Mark{}) {
		return faultAt(topLine, "there is no exit (x)")
	}
	return nil
}

// checkCase is checkExit for a case, whose header promises the digits 1 to pieces.
func (g *Grid) checkCase(pieces, topLine int) error {
	want := uint16(2<<pieces - 2)
	if extra := g.Digits &^ want; extra != 0 {
		digit := bits.TrailingZeros16(extra)
		return faultAt(g.Pieces[digit].Line, "piece %d is above the case's piece count of %d", digit, pieces)
	}
	if missing := want &^ g.Digits; missing != 0 {
		return faultAt(topLine, "piece %d of %d is missing", bits.TrailingZeros16(missing), pieces)
	}
	return g.checkExit(topLine)
}
