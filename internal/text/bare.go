package text

import (
	"slices"
	"strings"
)

// beginsBare reports whether the next word begins a board that has no "N M" above it.
func (r *Reader) beginsBare() bool {
	top, words := r.peekRow(0, MaxSize, 1)
	kinds := tally(top.text)
	switch {
	case top.isNotation() || kinds.width() < MinSize || kinds.cells <= kinds.others:
		return false
	case words > 1: // Two pieces are never adjacent, so "3 2" is no row. Nor is "3 0", or "3 z".
		return !isPiece(top.text[0]) || !isPiece(top.text[1]) && top.text[1:] != "0" && (words > 2 || kinds.others == 0)
	case top.isNumber(): // Such a number is a count, unless a row of its length follows.
		below := r.peek(1)
		return len(below.text) == len(top.text) && !below.isNotation() && (!below.first || r.peekInLine(2).text == "")
	}
	return true
}

// peekBare returns the rows of the bare board ahead, and how many words they take. An
// empty line ends it, unless its rows are double-spaced, and so does text that is no row.
func (r *Reader) peekBare() (rows []word, words int) {
	top, words := r.peekRow(0, MaxSize, 1)
	size := tally(top.text).width()
	for rows = append(rows, top); len(rows) <= MaxSize; {
		row, n := r.peekRow(words, size, size-1)
		step, isWhole := row.line-rows[len(rows)-1].line, len(rows) >= size
		isSetOff := len(rows) > 1 && step > rows[1].line-top.line || isWhole && step > 1
		isOther := isWhole && row.isNotation() || len(rows) >= size-1 && !mayBeRow(row.text, size)
		if row.text == "" || isSetOff || isOther {
			break
		}
		rows, words = append(rows, row), words+n
	}
	return rows, words
}

// mayBeRow tells a row, however it is mistyped, from other text beside a board.
func mayBeRow(text string, size int) bool {
	kinds := tally(text)
	return kinds.others == 0 || kinds.width() == size || kinds.cells >= size-1
}

// reclaimTopRow takes back the last line of a title, if the bare board ahead lacks one
// row and that line may be it, with a slip.
func (r *Reader) reclaimTopRow(t *title) {
	rows, _ := r.peekBare()
	size, above := tally(rows[0].text).width(), t.last
	above.text = strings.ReplaceAll(above.text, " ", "")
	if len(rows) == size-1 && mayBeRow(above.text, size) {
		r.queue = slices.Insert(r.queue, 0, above)
		t.lines--
	}
}

func (r *Reader) readBare() error {
	rows, words := r.peekBare()
	r.skip(words)
	if len(rows) == 1 && tally(rows[0].text).others == 0 {
		return faultAt(rows[0].line, "%v is one row, and a board has as many rows as columns", rows[0])
	}
	return r.grid.setSquare(rows)
}
