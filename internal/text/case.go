package text

import "math"

// peekCase records the case of a size, a number of pieces and rows that begins so far
// ahead, and returns where it ends.
func (r *Reader) peekCase(g *Grid, ahead int) (end int, _ error) {
	size, pieces, err := r.peekHeading(ahead)
	if err != nil {
		return 0, err
	}
	rows, isSpaced := make([]word, 0, MaxSize), false
	for end = ahead + 2; len(rows) < size; {
		row, words := r.peekRow(end, size, size-1)
		end, isSpaced = end+words, words > 1
		switch kinds := tally(row.text); {
		case row.text == "":
			return 0, r.ended("the input ends before row %d of %d", len(rows)+1, size)
		case len(rows) == 0 && kinds.slashes == size-1:
			rows = splitNotation(rows, row)
		case len(rows) == 0 && kinds.cells == size*size && kinds.cells == len(row.text): // The rows run together.
			for i := range size {
				rows = append(rows, word{text: row.text[i*size:][:size], line: row.line})
			}
		case kinds.cells != size:
			return 0, wrongRow(len(rows)+1, row, size)
		default:
			rows = append(rows, row)
		}
	}
	// More cells on the last line are too many, unless they may be the next size.
	if next := r.peekInLine(end); next.text != "" && tally(next.text).cells == len(next.text) {
		if n, isNumber := next.number(); !isNumber || isSpaced && (n < MinSize || r.cases == r.count) {
			return 0, faultAt(next.line, "row %d has more than %[1]d cells", size)
		}
	}
	return end, g.setCase(rows, pieces)
}

// peekHeading returns the "N M" that begins so far ahead.
func (r *Reader) peekHeading(ahead int) (size, pieces int, err error) {
	if size, err = r.peekNumber(ahead, "the size"); err != nil {
		return 0, 0, err
	}
	if err = checkLimits(size, 0, r.peek(ahead).line); err != nil {
		return 0, 0, err
	}
	if pieces, err = r.peekNumber(ahead+1, "the number of pieces"); err != nil {
		return 0, 0, err
	}
	return size, pieces, checkLimits(size, pieces, r.peek(ahead+1).line)
}

func (r *Reader) peekNumber(ahead int, what string) (int, error) {
	w := r.peek(ahead)
	switch n, ok := w.number(); {
	case w.text == "":
		return 0, r.ended("the input ends before %s", what)
	case !ok:
		return 0, faultAt(w.line, `expected %s, found %v (a case is like "3 2 x2o ooo oo1" or "x2o/ooo/oo1")`, what, w)
	case n == math.MaxInt:
		return 0, faultAt(w.line, "%s is %v, but the limits are sizes %d to %d and %d pieces", what, w, MinSize, MaxSize, MaxPieces)
	default:
		return n, nil
	}
}

// peekRow returns the row that begins so far ahead, and how many words it takes. It joins
// words of at most widestPart characters. Those that fill a line and are too few for two
// rows are one row, so that a row never borrows cells from the next.
func (s *scanner) peekRow(ahead, size, widestPart int) (row word, words int) {
	row = s.peek(ahead)
	cells, exact := 0, 0 // exact is how many words have just enough cells
	next := row
	for ; next.text != "" && cells < 2*size; next = s.peekInLine(ahead + words) {
		width := tally(next.text).width()
		if width > widestPart || width == 0 {
			break
		}
		if cells, words = cells+width, words+1; cells == size {
			exact = words
		}
	}
	if isOneLine := row.first && next.text == "" && cells < 2*size; exact > 0 && !isOneLine {
		words = exact
	}
	if words > 1 {
		row.text = join(s.queue[ahead:][:words], "")
	}
	return row, max(words, 1)
}
