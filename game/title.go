package game

import (
	"bytes"
	"slices"
)

// maxTitleLines stops the search for cases in an input that has none.
const maxTitleLines = 1000

// skipTitle skips the lines before the first count, case or position.
func (r *Reader) skipTitle() error {
	var title string
	for lines := 0; ; lines++ {
		head, ok := r.tokens.peek(0)
		if !ok {
			if title == "" {
				return r.ended("the input is empty")
			}
			return r.ended("there is no case in the input, only text: %s", title)
		}
		line := r.tokens.queued()
		if end := slices.IndexFunc(line[1:], func(t token) bool { return t.first }); end >= 0 {
			line = line[:1+end]
		}
		if title != "" && isData(line) {
			r.noteTitle(title, lines)
		}
		if isData(line) {
			return nil
		}
		r.line = head.line
		if slices.ContainsFunc(line, isBinary) {
			return invalid("this is binary data, not text: %v", head)
		}
		if lines == maxTitleLines {
			return invalid("there is no case in the first %d lines of text", maxTitleLines)
		}
		if title == "" {
			title, r.titleLine = quoteTokens(line), head.line
		}
		r.tokens.skip(len(line))
	}
}

func (r *Reader) noteTitle(title string, lines int) {
	if lines == 1 {
		r.note(r.titleLine, "skipped the title %s", title)
	} else {
		r.note(r.titleLine, "skipped %d lines of title, from %s", lines, title)
	}
}

func quoteTokens(tokens []token) string {
	var text []byte
	for _, t := range tokens[:min(len(tokens), 40)] {
		text = append(append(text, ' '), t.text...)
	}
	return quote(string(text[1:]))
}

func isBinary(t token) bool {
	const escape = 0x1b // colours a title that was copied from a terminal
	return slices.ContainsFunc(t.text, func(ch byte) bool { return ch < ' ' && ch != escape })
}

// isData reports whether a line is, or may be a mistyping of, part of a case.
// In doubt it says yes: an error costs less than answers shifted by one.
func isData(line []token) bool {
	var joined []byte
	numbers, rows := 0, 0
	for _, t := range line {
		if isPositionShaped(t.text) {
			return true
		}
		if _, ok := (token{text: bytes.TrimPrefix(t.text, []byte("-"))}).number(); ok {
			numbers++
		}
		if s := shapeOf(t.text); s.others == 0 && s.empties > 0 && s.cells > 1 && s.cells <= MaxSize {
			rows++
		}
		joined = append(joined, t.text...)
	}
	if numbers == len(line) || rows >= 2 && (rows+numbers)*2 > len(line) {
		return true
	}
	s := shapeOf(joined)
	// One row, with one slip at most.
	if s.cells <= MaxSize && s.letters+s.dots > 0 && (s.others == 0 || s.others == 1 && s.letters > 0 && s.cells > s.letters && isCell(joined[0])) {
		return true
	}
	// A whole board, however it was joined.
	return (s.letters > 0 || s.dots > 2) && s.empties >= 3 && s.cells >= 2*s.others
}

// isPositionShaped reports whether a word is like one-line notation, and unlike
// a date, a path or "input/output".
func isPositionShaped(word []byte) bool {
	size := bytes.Count(word, []byte("/")) + 1
	if size == 1 {
		return false
	}
	square, nearly := true, true
	for row := range bytes.SplitSeq(word, []byte("/")) {
		cells := len(bytes.Runes(row))
		square = square && cells == size
		nearly = nearly && cells >= size-1 && cells <= size+1
	}
	s := shapeOf(word)
	hasExit := bytes.ContainsAny(word, "xX(")
	return (s.letters > 0 || s.dots > 1) && s.cells >= 3 && s.cells >= 2*s.others ||
		square && (size > 2 || s.letters+s.dots > 0) ||
		nearly && (hasExit && s.cells > 1 || s.empties > 1 && 2*s.empties >= s.cells)
}

// A shape counts the kinds of character in some text, slashes aside.
type shape struct {
	cells, others int
	letters       int // the cells x and o
	empties, dots int
}

func shapeOf(text []byte) (s shape) {
	for _, r := range string(text) {
		ch := byte(min(r, 0xff))
		switch {
		case ch == '/' || ch == '(' || ch == ')':
			continue
		case !isCell(ch):
			s.others++
			continue
		case ch == '.':
			s.dots++
		case !isDigit(ch):
			s.letters++
		}
		s.cells++
		if isEmpty(ch) {
			s.empties++
		}
	}
	return s
}
