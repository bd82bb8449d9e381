package game

import (
	"bytes"
	"slices"
	"unicode/utf8"
)

// isData reports whether a line is, or may be a mistyping of, part of a case.
// In doubt it says yes: an error costs less than answers shifted by one.
func isData(line []token) bool {
	var joined []byte
	numbers, rows := 0, 0
	for i, t := range line {
		if holdsPosition(t.text) || isSquare(line[i:]) {
			return true
		}
		if _, ok := (token{text: bytes.TrimPrefix(t.text, []byte("-"))}).number(); ok {
			numbers++
		}
		if s := shapeOf(t.text); s.others == 0 && s.empties > 0 && s.cells > 1 && s.cells <= MaxSize {
			rows++
		}
		if isHeader := i == 1 && numbers == 2 && len(joined)+len(t.text) == 2; isHeader {
			return true
		}
		joined = append(joined, t.text...)
	}
	if numbers == len(line) || rows >= 2 && (rows+numbers)*2 > len(line) {
		return true
	}
	s := shapeOf(joined)
	isRow := s.cells <= MaxSize && s.letters+s.dots > 0 && s.others == 0
	isRowWithASlip := s.cells <= MaxSize && s.others == 1 && s.letters > 0 && s.cells > s.letters && isCell(joined[0])
	isJoinedBoard := (s.letters > 0 || s.dots > 2) && s.empties >= 3 && s.cells >= 2*s.others
	return isRow || isRowWithASlip || isJoinedBoard || isInAnotherEncoding(joined)
}

// isSquare reports whether the words begin with n of n characters each, one of which
// recurs as empty cells do.
func isSquare(words []token) bool {
	size := utf8.RuneCount(words[0].text)
	if size < 3 || size > min(len(words), MaxSize) {
		return false
	}
	counts, most, pieces := map[rune]int{}, 0, false
	for _, word := range words[:size] {
		if utf8.RuneCount(word.text) != size {
			return false
		}
		for _, r := range string(word.text) {
			counts[r]++
			most, pieces = max(most, counts[r]), pieces || '1' <= r && r <= '9'
		}
	}
	return pieces && 9*most >= 4*size*size
}

// isInAnotherEncoding knows a full-width position in Shift JIS or Big5, which are not
// read, by its slash and its empty cells.
func isInAnotherEncoding(text []byte) bool {
	has := func(slash, empty string) bool {
		return bytes.Contains(text, []byte(slash)) && bytes.Count(text, []byte(empty)) > 1
	}
	return !utf8.Valid(text) && (has("\x81\x5e", "\x82\x8f") || has("\xa1\xfe", "\xa2\xf7"))
}

// holdsPosition reports whether a word is like one-line notation, or has that in it
// behind a label or a tag, and is unlike a date, a path or "input/output".
func holdsPosition(word []byte) bool {
	if bytes.IndexByte(word, '/') < 0 {
		return false
	}
	s := shapeOf(word)
	square, nearly := squareness(word)
	isMostlyCells := (s.letters > 0 || s.dots > 1) && s.cells >= 3 && s.cells >= 2*s.others
	isMostlyEmpty := s.empties > 1 && 2*s.empties >= s.cells
	if isMostlyCells || square && (bytes.Count(word, []byte("/")) > 1 || s.letters+s.dots > 0) || nearly && isMostlyEmpty {
		return true
	}
	parts := bytes.FieldsFunc(word, func(r rune) bool { return shapeOf([]byte(string(r))).others > 0 })
	return slices.ContainsFunc(append(parts, word), func(part []byte) bool {
		_, nearly := squareness(part)
		return nearly && bytes.ContainsAny(part, "xX(") && shapeOf(part).cells > 1
	})
}

// squareness reports whether the parts between slashes are each as long as they are
// many, exactly and to within one.
func squareness(word []byte) (square, nearly bool) {
	size := bytes.Count(word, []byte("/")) + 1
	square, nearly = size > 1, size > 1
	for row := range bytes.SplitSeq(word, []byte("/")) {
		cells := utf8.RuneCount(row)
		square = square && cells == size
		nearly = nearly && cells >= size-1 && cells <= size+1
	}
	return square, nearly
}

// A shape counts the kinds of character in some text, slashes and parentheses aside.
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
