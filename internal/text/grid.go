package text

import (
	"math/bits"
	"strconv"
	"strings"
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

func isPiece(ch byte) bool { return '1' <= ch && ch <= '9' }
func isEmpty(ch byte) bool { return ch == 'o' || ch == 'O' || ch == '0' || ch == '.' }
func isExit(ch byte) bool  { return ch == 'x' || ch == 'X' }
func isCell(ch byte) bool  { return isEmpty(ch) || isPiece(ch) || isExit(ch) }

// characters counts the kinds of character in some text, parentheses aside.
type characters struct {
	cells, slashes, others int
	pieces                 int // among the cells
}

func (c characters) width() int { return c.cells + c.slashes + c.others }

func tally(text string) (c characters) {
	for _, r := range text {
		switch {
		case '1' <= r && r <= '9':
			c.cells, c.pieces = c.cells+1, c.pieces+1
		case r < utf8.RuneSelf && isCell(byte(r)):
			c.cells++
		case r == '/':
			c.slashes++
		case r != '(' && r != ')':
			c.others++
		}
	}
	return c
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

// ParseNotation reads a grid whose rows are joined by slashes, as in "x2o/ooo/oo1" or,
// with a piece on the exit, "(2)oo/ooo/oo1". Its error is a *Fault.
func ParseNotation(text string) (g Grid, err error) {
	err = g.setNotation(word{text: Plain(text)})
	return g, err
}

func (g *Grid) setNotation(w word) error {
	rows := splitNotation(make([]word, 0, MaxSize), w)
	if len(rows) == 1 {
		return faultAt(w.line, "%v is not a position: join its rows with slashes, as in x2o/ooo/oo1", w)
	}
	return g.setSquare(rows)
}

func splitNotation(rows []word, w word) []word {
	for row := range strings.SplitSeq(w.text, "/") {
		rows = append(rows, word{text: row, line: w.line})
	}
	return rows
}

// setCase is setSquare for a case, whose header promises the digits 1 to pieces.
func (g *Grid) setCase(rows []word, pieces int) error {
	if err := g.setSquare(rows); err != nil {
		return err
	}
	want := uint16(2<<pieces - 2)
	if extra := g.Digits &^ want; extra != 0 {
		digit := bits.TrailingZeros16(extra)
		return faultAt(g.Pieces[digit].Line, "piece %d is above the case's piece count of %d", digit, pieces)
	}
	if missing := want &^ g.Digits; missing != 0 {
		return faultAt(rows[0].line, "piece %d of %d is missing", bits.TrailingZeros16(missing), pieces)
	}
	return nil
}

// setSquare records a grid that is as wide as it has rows. What is missing has no line
// of its own, so it is blamed on the line of the top row.
func (g *Grid) setSquare(rows []word) error {
	*g = Grid{Size: len(rows)}
	// Stray text may bring slashes of its own, as </b> does, and then every row seems
	// to be of the wrong length. So a stray character is the first cause.
	misshapen := checkLimits(g.Size, 0, rows[0].line)
	for i, row := range rows {
		if kinds := tally(row.text); kinds.cells < kinds.width() {
			return wrongRow(i+1, row, g.Size)
		} else if kinds.cells != g.Size && misshapen == nil {
			misshapen = faultAt(row.line, "%v: there are %d rows", wrongRow(i+1, row, g.Size), g.Size)
		}
	}
	if misshapen != nil {
		return misshapen
	}
	for i, row := range rows {
		if err := g.setRow(i+1, row); err != nil {
			return err
		}
	}
	if g.Exit == (Mark{}) {
		return faultAt(rows[0].line, "there is no exit (x)")
	}
	return nil
}

// wrongRow says why a row is not so many cells.
func wrongRow(number int, row word, size int) error {
	for _, r := range row.text {
		if r == '/' || tally(string(r)).others > 0 {
			return faultAt(row.line, "row %d holds %s, which is not a cell (o is empty, x the exit, 1-9 a piece)", number, quoteFound(string(r)))
		}
	}
	if cells := tally(row.text).cells; cells != 1 {
		return faultAt(row.line, "row %d has %d cells, not %d", number, cells, size)
	}
	return faultAt(row.line, "row %d has 1 cell, not %d", number, size)
}

// setRow records a row that has the right number of cells.
func (g *Grid) setRow(number int, row word) error {
	at := Mark{Row: uint8(number), Line: row.line}
	for text := row.text; text != ""; text = text[1:] {
		at.Column++
		ch := text[0]
		if isEmpty(ch) {
			continue
		}
		covered := ch == '(' && len(text) > 2 && isPiece(text[1]) && text[2] == ')'
		if covered {
			ch, text = text[1], text[2:]
		}
		if covered || isExit(ch) {
			if g.Exit != (Mark{}) {
				return faultAt(at.Line, "there are two exits (%v and %v)", g.Exit, at)
			}
			g.Exit = at
		}
		if digit := ch - '0'; isPiece(ch) {
			if g.Digits>>digit&1 != 0 {
				return faultAt(at.Line, "piece %d appears twice (%v and %v)", digit, g.Pieces[digit], at)
			}
			g.Digits, g.Pieces[digit] = g.Digits|1<<digit, at
		} else if !isExit(ch) {
			return faultAt(at.Line, "row %d: parentheses are for the one piece on the exit, as in (2)", number)
		}
	}
	return nil
}
