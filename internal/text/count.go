package text

import "math"

// readCount takes the count of cases, if there is one.
func (r *Reader) readCount() error {
	r.count = uncounted
	head, _ := r.tokens.peek(0)
	count, isNumber := head.number()
	if !isNumber {
		return nil
	}
	if count == math.MaxInt {
		return faultAt(head.line, "the count of cases, %v, is too large", head)
	}
	isCount, err := r.isCount(count, head.line)
	if isCount {
		r.count = count
		r.tokens.skip(1)
	}
	return err
}

// isCount tells whether the first number begins "count size pieces" or "size pieces".
func (r *Reader) isCount(first, line int) (bool, error) {
	if first < MinSize {
		return true, nil
	}
	next, ok := r.tokens.peek(1)
	if !ok {
		return true, nil
	}
	second, isNumber := next.number()
	if !isNumber {
		return next.first || next.isNotation(), nil
	}
	digit, ok := r.tokens.peek(2)
	if !ok {
		return next.first, nil
	}
	if len(digit.text) > 1 || !isDigit(digit.text[0]) {
		// A row, unless the numbers are padded with zeros.
		return digit.isNumber() && next.first && !digit.first && len(next.text) == len(digit.text), nil
	}

	// The third token is a number of pieces, or a cell set apart. Lines usually say which.
	onItsLine := 1
	for _, more := r.tokens.peekInLine(3); more && onItsLine <= MaxSize; _, more = r.tokens.peekInLine(2 + onItsLine) {
		onItsLine++
	}
	switch {
	case next.first && !digit.first && onItsLine == 1:
		return true, nil
	case !next.first && digit.first && onItsLine == first && r.isOneCell(3):
		return false, nil
	case !r.isCase(2, first, second):
		return true, nil
	case !r.isCase(3, second, int(digit.text[0]-'0')):
		return false, nil
	}
	return false, faultAt(line, "%d may be the count of cases or the first size; put the count on a line of its own, and \"N M\" on the next", first)
}

func (r *Reader) isOneCell(ahead int) bool {
	t, ok := r.tokens.peek(ahead)
	return ok && len(t.text) == 1 && isCell(t.text[0])
}

// isCase reports whether the tokens from so far ahead are a case's cells, one each.
func (r *Reader) isCase(ahead, size, pieces int) bool {
	if CheckLimits(size, pieces) != nil {
		return false
	}
	g := Grid{Size: size}
	for i := range size * size {
		if !r.isOneCell(ahead+i) || g.set(markAt(1+i/size, 1+i%size, 0), r.tokens.queued()[ahead+i].text[0]) != nil {
			return false
		}
	}
	return g.checkCase(pieces, 0) == nil && r.isLegal(&g)
}
