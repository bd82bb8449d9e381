package text

import (
	"bytes"
	"slices"
)

// What exitgrid calls a position and its distance, as JSON keys and as columns.
const (
	positionName = "position"
	distanceName = "distance"
)

// separators are what may stand between the cells of a table, the likeliest first.
const separators = "\t,;|"

// A header is what a table's line of column names says. Its rows may then hold anything
// in the other columns, in any order.
type header struct {
	separator          byte // 0 if only spaces set the names apart, so that columns cannot be counted
	columns            int
	position, distance int // their columns
}

// parseHeader takes a line as it was written and as plain text. It returns nil unless
// the line names both columns and holds no part of a case.
func parseHeader(line, plain []byte) *header {
	if bytes.IndexByte(plain, 'd') < 0 && bytes.IndexByte(plain, 'D') < 0 {
		return nil // as nearly every line does, and cheaply
	}
	words := bytes.Fields(plain)
	if slices.ContainsFunc(words, func(word []byte) bool { return holdsPosition(word) || isSurelyARow(word) }) {
		return nil
	}
	for _, separator := range []byte(separators) {
		names, _ := splitCells(nil, line, separator)
		if position, distance := columnOf(names, positionName), columnOf(names, distanceName); position >= 0 && distance >= 0 {
			return &header{separator, len(names), position, distance}
		}
	}
	if columnOf(words, positionName) == 0 && columnOf(words, distanceName) == 1 {
		return &header{}
	}
	return nil
}

// columnOf returns -1 unless exactly one column has the name.
func columnOf(names [][]byte, name string) int {
	is := func(cell []byte) bool { return bytes.EqualFold(Plain(string(cell)), []byte(name)) }
	i := slices.IndexFunc(names, is)
	if slices.ContainsFunc(names[i+1:], is) {
		return -1
	}
	return i
}

// splitCells appends a line's cells, with any quotes still on them. It reports false if
// the line ends inside quotes.
func splitCells(cells [][]byte, line []byte, separator byte) (_ [][]byte, closed bool) {
	if separator == '|' { // Markdown's first bar is optional, line by line
		line = bytes.TrimPrefix(bytes.TrimSpace(line), []byte("|"))
	}
	start, quoted := 0, false
	for i, ch := range line {
		// Only a quote that begins its cell opens it. A doubled one closes and opens again.
		if ch == '"' && (quoted || bytes.HasPrefix(bytes.TrimLeft(line[start:], " "), []byte(`"`))) {
			quoted = !quoted
		} else if ch == separator && !quoted {
			cells, start = append(cells, line[start:i]), i+1
		}
	}
	return append(cells, line[start:]), !quoted
}

// isRow reports whether the line just read is one whole row under a header.
func (t *tokenizer) isRow(line, plain []byte) bool {
	if t.header == nil || t.header.separator == 0 || t.midLine || bytes.IndexByte(line, t.header.separator) < 0 {
		return false
	}
	plain = bytes.TrimSpace(plain)
	return bytes.IndexByte(plain, '\n') < 0 && len(unwrap(plain)) > 0
}

// queueRow queues the position of a row under a header.
func (t *tokenizer) queueRow(text []byte, line int) error {
	var room [32][]byte // enough for the widest export
	h := t.header
	cells, closed := splitCells(room[:0], text, h.separator)
	if !closed {
		return faultAt(line, "a cell in quotes does not end on its line")
	}
	// R names its rows in a first column that the header leaves out.
	if len(cells) == h.columns+1 && !holdsPosition(Plain(string(cells[h.position]))) && holdsPosition(Plain(string(cells[h.position+1]))) {
		cells = cells[1:]
	}
	if h.position >= len(cells) {
		return faultAt(line, "this row ends before the column %q", positionName)
	}
	for i, cell := range cells {
		// Rows that have run together must not be read as their first alone.
		if (i == h.distance || i >= h.columns) && bytes.IndexByte(cell, '/') >= 0 && slices.ContainsFunc(bytes.Fields(cell), holdsPosition) {
			return faultAt(line, "column %d holds a second position; put each row on a line of its own", i+1)
		}
	}
	return t.queueField(cells[h.position], line)
}
