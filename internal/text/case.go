package text

import "math"

// readCase reads a size, a number of pieces and the rows, from tokens.
func (r *Reader) readCase() error {
	size, line, err := r.readNumber("the size")
	if err == nil {
		err = checkLimits(size, 0, line)
	}
	if err != nil {
		return err
	}
	pieces, line, err := r.readNumber("the number of pieces")
	if err == nil {
		err = checkLimits(size, pieces, line)
	}
	if err != nil {
		return err
	}
	r.grid.Size = size
	top, _ := r.tokens.peek(0)
	if err := r.readRows(top); err != nil {
		return err
	}
	return r.grid.checkCase(pieces, top.line)
}

func (r *Reader) readNumber(what string) (n, line int, err error) {
	t, ok := r.tokens.peek(0)
	if !ok {
		return 0, 0, r.ended("the input ends before %s", what)
	}
	r.tokens.skip(1)
	switch n, ok = t.number(); {
	case !ok:
		err = faultAt(t.line, "expected %s, found %v (a case is like \"3 2 x2o ooo oo1\" or \"x2o/ooo/oo1\")", what, t)
	case n == math.MaxInt:
		err = faultAt(t.line, "%s is %v, but the limits are sizes %d to %d and %d pieces", what, t, MinSize, MaxSize, MaxPieces)
	}
	return n, t.line, err
}

// readRows reads a grid from its top token on.
func (r *Reader) readRows(top token) error {
	size := r.grid.Size
	var room [MaxSize * MaxSize]byte
	if cells, ok := wholeGrid(top.text, size, room[:0]); ok {
		r.tokens.skip(1)
		return r.grid.setRows(1, cells, top.line)
	}
	rowALine, spaced := true, false
	for row := 1; row <= size; row++ {
		head, _ := r.tokens.peek(0)
		rowALine = rowALine && head.first
		spaced = len(head.text) < size
		var cells rowCells
		if err := r.readRow(row, &cells); err != nil {
			return err
		}
		for i, ch := range cells.text[:size] {
			if err := r.grid.set(markAt(row, i+1, cells.lines[i]), ch); err != nil {
				return err
			}
		}
	}
	if r.lastRowGoesOn(spaced && (rowALine || r.cases == r.count)) {
		return faultAt(r.tokens.queued()[0].line, "row %d has more than %d cells", size, size)
	}
	return nil
}

// lastRowGoesOn reports whether more cells follow on a grid's last line. A number
// there is the next case's size, unless the layout says that it too is a cell.
func (r *Reader) lastRowGoesOn(numbersAreCells bool) bool {
	next, ok := r.tokens.peekInLine(0)
	if !ok || firstNonCell(next.text) >= 0 {
		return false
	}
	return !next.isNumber() || numbersAreCells
}

// wholeGrid returns the cells of a token that holds all the rows, joined by
// slashes or by nothing.
func wholeGrid(text []byte, size int, cells []byte) ([]byte, bool) {
	if len(text) == size*size {
		return text, true
	}
	if len(text) != size*size+size-1 {
		return nil, false
	}
	for i, ch := range text {
		if i%(size+1) < size {
			cells = append(cells, ch)
		} else if ch != '/' {
			return nil, false
		}
	}
	return cells, true
}

// rowCells are the characters of one row, and the line of each.
type rowCells struct {
	text  [MaxSize]byte
	lines [MaxSize]int
}

// readRow joins the tokens of one row. They share a line, unless every cell has
// a line to itself: a short row must not borrow from the next.
func (r *Reader) readRow(row int, cells *rowCells) error {
	size := r.grid.Size
	head, ok := r.tokens.peek(0)
	if !ok {
		return r.ended("the input ends before row %d of %d", row, size)
	}
	cellALine := head.first && r.aloneOnLine()
	for t, n := head, 0; ; {
		if err := checkCells(t.text, row, t.line); err != nil {
			return err
		}
		if n+len(t.text) > size {
			return wrongRow(row, n+len(t.text), size, head.line)
		}
		for _, ch := range t.text {
			cells.text[n], cells.lines[n] = ch, t.line
			n++
		}
		r.tokens.skip(1)
		if n == size {
			return nil
		}
		if cellALine {
			t, ok = r.tokens.peek(0)
			ok = ok && r.aloneOnLine()
		} else {
			t, ok = r.tokens.peekInLine(0)
		}
		// A few cells left over at the end of a line belong to the row before them.
		if !ok && !head.first && row > 1 && n < size-1 {
			return wrongRow(row-1, size+n, size, head.line)
		}
		if !ok {
			return wrongRow(row, n, size, head.line)
		}
	}
}

// aloneOnLine reports whether the next token is one cell that ends its line.
func (r *Reader) aloneOnLine() bool {
	_, more := r.tokens.peekInLine(1)
	return !more && len(r.tokens.queued()[0].text) == 1
}
