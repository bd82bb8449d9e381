package text

import (
	"bytes"
	"strconv"
)

// maxColumns keeps memory fixed on an endless line of numbers. A spreadsheet has no more.
const maxColumns = 1 << 14

// skipColumns skips the numbers that follow a position to the end of its line, as in
// a table that has lost its header. It leaves those that begin the next case.
func (r *Reader) skipColumns() error {
	columns := 0
	next, inLine := r.tokens.peekInLine(0)
	size, _ := next.number()
	for inLine && isFigure(next.text) && columns < maxColumns {
		columns++
		next, inLine = r.tokens.peekInLine(columns)
	}
	mayBeCase := MinSize <= size && size <= MaxSize && r.cases != r.count
	if inLine {
		s := shapeOf(next.text)
		if r.cases == r.count || (columns == 0 || mayBeCase) && (s.cells > s.others || holdsPosition(next.text)) {
			return nil
		}
		return faultAt(next.line, "only numbers may follow a position in its row, not %v; for other columns, name %q and %q in a line above",
			next, positionName, distanceName)
	}
	if columns > 0 && mayBeCase {
		if below, ok := r.tokens.peek(columns); ok && !below.isNotation() && firstNonCell(below.text) < 0 {
			return nil
		}
	}
	r.tokens.skip(columns)
	return nil
}

// isFigure reports whether a word is a number as a spreadsheet may write it.
func isFigure(word []byte) bool {
	_, err := strconv.ParseFloat(string(bytes.Trim(word, "-−–()")), 64)
	return err == nil
}
