package text

import (
	"bytes"
	"slices"
)

// takeLoneRows returns the rows of a bare square that is all the rest of the input, and
// otherwise takes nothing. With more text after it, a bare square is more likely a
// case whose header was lost.
func (r *Reader) takeLoneRows() []token {
	var rows []token
	for ahead := 0; len(rows) == 0 || len(rows) < rowLength(rows[0].text); {
		row, tokens := r.bareRow(ahead)
		rows, ahead = append(rows, row), ahead+tokens
		length := rowLength(row.text)
		if length < MinSize || length > MaxSize || length != rowLength(rows[0].text) {
			return nil
		}
		if len(rows) == 1 && tokens > 1 && beginsLikeACase(row.text) {
			return nil
		}
		if len(rows) == length {
			if _, more := r.tokens.peek(ahead); more || !r.tokens.atEnd() {
				return nil
			}
		}
	}
	if !slices.ContainsFunc(rows, func(row token) bool { return !row.isNumber() }) {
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
