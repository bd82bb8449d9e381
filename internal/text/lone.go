package text

import (
	"bytes"
	"slices"
)

// takeLoneRows returns the rows of a bare grid that is all the rest of the input, and
// otherwise takes nothing. With more text after it, a bare square is more likely a
// case whose header was lost.
func (r *Reader) takeLoneRows() []token {
	top, ahead := r.bareRow(0)
	size := rowLength(top.text)
	if size < MinSize || size > MaxSize || ahead > 1 && beginsLikeACase(top.text) {
		return nil
	}
	// A number may be a count, so below one only a true square is a grid. Nothing else can
	// begin a file, so below anything else a grid is taken even with a slip, to name that.
	rows, mayBeCount := []token{top}, top.isNumber()
	for {
		row, tokens := r.bareRow(ahead)
		if tokens == 0 {
			break
		}
		rows, ahead = append(rows, row), ahead+tokens
		if len(rows) > size+1 || mayBeCount && (rowLength(row.text) != size || len(rows) > size) {
			return nil
		}
	}
	if _, more := r.tokens.peek(ahead); more || !r.tokens.atEnd() || len(rows) < max(size-1, MinSize) {
		return nil
	}
	if mayBeCount && (len(rows) != size || !slices.ContainsFunc(rows, func(row token) bool { return !row.isNumber() })) {
		return nil
	}
	r.tokens.skip(len(r.tokens.queued()))
	return rows
}

// bareRow returns the row that begins so far ahead, and how many tokens it takes: one
// word, or a line of cells set apart. Where there is none, it is empty.
func (r *Reader) bareRow(ahead int) (row token, tokens int) {
	row, ok := r.tokens.peek(ahead)
	if !ok || row.isNotation() {
		return token{}, 0
	}
	if rowLength(row.text) != 1 {
		return row, 1
	}
	row.text = bytes.Clone(row.text)
	for tokens = 1; tokens <= MaxSize; tokens++ {
		cell, more := r.tokens.peekInLine(ahead + tokens)
		if !more {
			return row, tokens
		}
		if rowLength(cell.text) != 1 || cell.isNotation() {
			break
		}
		row.text = append(row.text, cell.text...)
	}
	return token{}, 0
}

// beginsLikeACase reports whether characters that were set apart are better read as a
// count, a size or a number of pieces: "2 0" alone, or "2 1" and more.
func beginsLikeACase(row []byte) bool {
	return isPiece(row[0]) && (isPiece(row[1]) || len(row) == 2 && row[1] == '0')
}
