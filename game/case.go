package game

import "math"

// readCase reads a size, a number of pieces and the rows, from tokens.
func (r *Reader) readCase() (Position, error) {
	header := r.line
	size, err := r.readNumber("the size")
	if err == nil {
		err = checkLimits(size, 0)
	}
	if err != nil {
		return Position{}, err
	}
	pieces, err := r.readNumber("the number of pieces")
	if err == nil {
		err = checkLimits(size, pieces)
	}
	if err != nil {
		return Position{}, err
	}
	b := board{size: size}
	if err := r.readRows(&b); err != nil {
		return Position{}, err
	}
	r.line = header
	return b.start(pieces)
}

func (r *Reader) readNumber(what string) (int, error) {
	t, ok := r.tokens.peek(0)
	if !ok {
		return 0, r.ended("the input ends before %s", what)
	}
	r.line = t.line
	r.tokens.skip(1)
	n, ok := t.number()
	switch {
	case !ok:
		return 0, invalid("expected %s, found %v (a case is like \"3 2 x2o ooo oo1\" or \"x2o/ooo/oo1\")", what, t)
	case n == math.MaxInt:
		return 0, invalid("%s is %v, but the limits are sizes %d to %d and %d pieces", what, t, MinSize, MaxSize, MaxOnBoard)
	}
	return n, nil
}

func (r *Reader) readRows(b *board) error {
	var room [MaxSize * MaxSize]byte
	if t, ok := r.tokens.peek(0); ok {
		if cells, ok := wholeBoard(t.text, b.size, room[:0]); ok {
			r.line = t.line
			r.tokens.skip(1)
			return b.setRows(1, cells)
		}
	}
	rowALine, spaced := true, false
	for row := 1; row <= b.size; row++ {
		head, _ := r.tokens.peek(0)
		rowALine = rowALine && head.first
		spaced = len(head.text) < b.size
		cells, err := r.readRow(row, b.size, room[:0])
		if err == nil {
			err = b.setRows(row, cells)
		}
		if err != nil {
			return err
		}
	}
	if r.lastRowGoesOn(spaced && (rowALine || r.cases == r.count)) {
		return invalid("row %d has more than %d cells", b.size, b.size)
	}
	return nil
}

// lastRowGoesOn reports whether more cells follow on a board's last line. A number
// there is the next case's size, unless the layout says that it too is a cell.
func (r *Reader) lastRowGoesOn(numbersAreCells bool) bool {
	next, ok := r.tokens.peekInLine(0)
	if !ok || checkCells(next.text, 0) != nil {
		return false
	}
	_, isNumber := next.number()
	return !isNumber || numbersAreCells
}

// wholeBoard returns the cells of a token that holds all the rows, joined by
// slashes or by nothing.
func wholeBoard(text []byte, size int, cells []byte) ([]byte, bool) {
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

// readRow joins the tokens of one row. They share a line, unless every cell has
// a line to itself: a short row must not borrow from the next.
func (r *Reader) readRow(row, size int, cells []byte) ([]byte, error) {
	head, ok := r.tokens.peek(0)
	if !ok {
		return nil, r.ended("the input ends before row %d of %d", row, size)
	}
	r.line = head.line
	column := head.first && r.aloneOnLine()
	for t := head; ; {
		if err := checkCells(t.text, row); err != nil {
			return nil, err
		}
		if len(cells)+len(t.text) > size {
			return nil, wrongRow(row, len(cells)+len(t.text), size)
		}
		cells = append(cells, t.text...)
		r.tokens.skip(1)
		if len(cells) == size {
			return cells, nil
		}
		if column {
			t, ok = r.tokens.peek(0)
			ok = ok && r.aloneOnLine()
		} else {
			t, ok = r.tokens.peekInLine(0)
		}
		if !ok && !head.first && row > 1 && len(cells) < size-1 {
			return nil, wrongRow(row-1, size+len(cells), size)
		}
		if !ok {
			return nil, wrongRow(row, len(cells), size)
		}
	}
}

// aloneOnLine reports whether the next token is one cell that ends its line.
func (r *Reader) aloneOnLine() bool {
	_, more := r.tokens.peekInLine(1)
	return !more && len(r.tokens.queued()[0].text) == 1
}
