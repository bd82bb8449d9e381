package text

import (
	"bytes"
	"slices"
	"unicode/utf8"
)

// This file tells a title from a mistyped case. Each threshold lies between the two
// examples beside it, and leans towards the case.
const (
	// Prose has an o, an x or a digit in about one character of five, so text with this
	// many cells for each other character is no prose: "x2o-ooo-oo1", not "Box 1".
	cellsPerOther = 2
	// The fewest cells that show a grid when something is amiss: "x1/o", not "I/O".
	fewestCells = 3
	// The fewest empty cells of a grid whose rows are joined by something unknown:
	// "x1-oo-o", not "No.1".
	fewestEmpties = 3
	// One dot ends a sentence and two are in a version or a path: "2..-...-..1", not "v1.2.3".
	fewestDots = 3
	// One word of cells may be a number or a name: "2 x2o ooo", not "Round 10".
	fewestRows = 2
	// Two words of two letters are too common to be taken for a square: "Go 1!".
	smallestSquare = 3
	// A 3×3 grid with an exit and the contest's four pieces has four empty cells in
	// nine. No letter is that frequent in words: "x2- --- --1", not "Day one 001".
	emptyNinths = 4
)

// ResemblesCase reports whether a line would be taken for part of a case, perhaps a
// mistyped one, and not for a title.
func ResemblesCase(line string) bool {
	var words []token
	for word := range bytes.FieldsSeq(Plain(line)) {
		words = append(words, token{text: word})
	}
	return len(words) > 0 && isData(words)
}

// isData reports whether a line is, or may be a mistyping of, part of a case.
// In doubt it says yes: an error costs less than answers shifted by one.
func isData(line []token) bool {
	var joined []byte
	numbers, rows := 0, 0
	for i, t := range line {
		if t.field || holdsPosition(t.text) || isSquare(line[i:]) {
			return true
		}
		if (token{text: bytes.TrimPrefix(t.text, []byte("-"))}).isNumber() {
			numbers++
		}
		if s := shapeOf(t.text); s.fitsRow() && s.empties > 0 {
			rows++
		}
		joined = append(joined, t.text...)
		if beginsWithTwoDigits := i == 1 && numbers == 2 && len(joined) == 2; beginsWithTwoDigits {
			return true
		}
	}
	if isMostlyRows := rows >= fewestRows && rows+numbers > len(line)/2; isMostlyRows || numbers == len(line) {
		return true
	}
	s := shapeOf(joined)
	isRow := s.cells <= MaxSize && s.letters+s.dots > 0 && s.others == 0
	isRowWithASlip := s.cells <= MaxSize && s.others == 1 && s.letters > 0 && s.cells > s.letters && isCell(joined[0])
	isJoinedGrid := (s.letters > 0 || s.dots >= fewestDots) && s.empties >= fewestEmpties && s.isMostlyCells()
	// With 0 for an empty cell and a piece on the exit, a position has no letter or dot.
	isAllDigits := bytes.IndexByte(joined, '/') >= 0 && bytes.ContainsAny(joined, "()") && s.isHalfEmpty() && s.isMostlyCells()
	return isAllDigits || isRow || isRowWithASlip || isJoinedGrid || isInAnotherEncoding(joined)
}

// isSquare reports whether the words begin with n of n characters each, one of which
// recurs as empty cells do.
func isSquare(words []token) bool {
	size := utf8.RuneCount(words[0].text)
	if size < smallestSquare || size > min(len(words), MaxSize) {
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
	return pieces && 9*most >= emptyNinths*size*size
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
	parts := bytes.Split(word, []byte("/"))
	if len(parts) == 1 {
		return false
	}
	// One sound row gives it away, however much stray text the others hold. After a
	// single slash it may be a version, as in "python/3.x".
	if isSurelyARow(parts[0]) || len(parts) > 2 && slices.ContainsFunc(parts, isSurelyARow) {
		return true
	}
	s := shapeOf(word)
	square, nearly := squareness(word)
	isMostlyCells := (s.letters > 0 || s.dots > 1) && s.cells >= fewestCells && s.isMostlyCells()
	isTwoNumbers := len(parts) == 2 && s.letters+s.dots == 0 // such as "12/25"
	if isMostlyCells || square && !isTwoNumbers || nearly && s.isHalfEmpty() {
		return true
	}
	runs := bytes.FieldsFunc(word, func(r rune) bool { return shapeOf([]byte(string(r))).others > 0 })
	return slices.ContainsFunc(append(runs, word), func(run []byte) bool {
		_, nearly := squareness(run)
		return nearly && bytes.ContainsAny(run, "xX(") && shapeOf(run).cells > 1
	})
}

// isSurelyARow reports whether a word is cells that spell nothing else: "x1", "x2." or
// "oo1", but not "x86", "2026" or a lone "O" and a dot.
func isSurelyARow(word []byte) bool {
	s, hasExit := shapeOf(word), bytes.ContainsAny(word, "xX")
	return s.fitsRow() && (s.empties > 0 && (hasExit || s.letters > 1) || s.cells == MinSize && hasExit && s.letters == 1)
}

// squareness reports whether the parts between slashes are each as long as they are
// many, exactly and to within one.
func squareness(word []byte) (square, nearly bool) {
	size := bytes.Count(word, []byte("/")) + 1
	square, nearly = size > 1, size > 1
	for row := range bytes.SplitSeq(word, []byte("/")) {
		cells := rowLength(row)
		square = square && cells == size
		nearly = nearly && cells >= size-1 && cells <= size+1
	}
	return square, nearly
}

// rowLength counts characters, of which "(2)" is one.
func rowLength(row []byte) int {
	return utf8.RuneCount(row) - bytes.Count(row, []byte("(")) - bytes.Count(row, []byte(")"))
}

// A shape counts the kinds of character in some text, slashes and parentheses aside.
type shape struct {
	cells, others int
	letters       int // the cells x and o
	empties, dots int
}

func (s shape) fitsRow() bool       { return s.others == 0 && MinSize <= s.cells && s.cells <= MaxSize }
func (s shape) isHalfEmpty() bool   { return s.empties > 1 && 2*s.empties >= s.cells } // as boards are and dates are not
func (s shape) isMostlyCells() bool { return s.cells >= cellsPerOther*s.others }

func shapeOf(text []byte) (s shape) {
	for _, r := range string(text) {
		ch := byte(min(r, 0xff))
		switch {
		case ch == '/' || isParenthesis(r):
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
