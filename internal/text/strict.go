package text

import (
	"bytes"
	"errors"
	"io"
	"strconv"
)

// Limits bound a file that is read strictly, both ends included. They must lie within
// the grids that can be written.
type Limits struct {
	MinSize, MaxSize     int
	MinPieces, MaxPieces int
	MaxCases             int
}

// ReadStrict is Read for the exact judge format: LF line ends, one space in a header,
// lower-case cells, and at most one empty line after a case.
func (r *Reader) ReadStrict(limits Limits) (*Grid, error) {
	if !r.begun {
		r.begun = true
		count, err := r.exactLine("the count of cases")
		if err == nil {
			r.count, err = exactNumber(count.text, count.line, "the count of cases", 1, limits.MaxCases)
		}
		if err != nil {
			return nil, err
		}
	}
	s := &r.tokens.source
	if r.cases > 0 && (len(s.unread) > 0 || s.fill()) && s.unread[0] == '\n' {
		s.unread, s.line = s.unread[1:], s.line+1
	}
	if r.cases < r.count {
		r.cases++
		return &r.grid, r.exactCase(limits)
	}
	if len(s.unread) > 0 || s.fill() {
		return nil, faultAt(s.line, "text follows the last case: %s", Quote(string(s.unread)))
	}
	return nil, s.err
}

func (r *Reader) exactCase(limits Limits) error {
	head, err := r.exactLine("the size and the number of pieces")
	if err != nil {
		return err
	}
	sizeText, piecesText, _ := bytes.Cut(head.text, []byte(" "))
	size, err := exactNumber(sizeText, head.line, "the size", limits.MinSize, limits.MaxSize)
	if err != nil {
		return err
	}
	pieces, err := exactNumber(piecesText, head.line, "the number of pieces", limits.MinPieces, limits.MaxPieces)
	if err != nil {
		return err
	}
	r.grid = Grid{Size: size}
	for row := 1; row <= size; row++ {
		cells, err := r.exactLine("row " + strconv.Itoa(row))
		if err != nil {
			return err
		}
		if len(cells.text) != size || len(bytes.Trim(cells.text, "ox123456789")) > 0 {
			return faultAt(cells.line, "row %d must be exactly %d of o, x and 1-9, not %v", row, size, cells)
		}
		if err := r.grid.setRows(row, cells.text, cells.line); err != nil {
			return err
		}
	}
	return r.grid.checkCase(pieces, head.line+1)
}

// exactLine returns the next line, without its LF, as one token.
func (r *Reader) exactLine(what string) (token, error) {
	line := r.tokens.line
	whole, err := r.tokens.next()
	if errors.Is(err, io.EOF) {
		return token{}, faultAt(line, "the input ends before %s", what)
	}
	if err != nil {
		return token{}, err
	}
	text, ok := bytes.CutSuffix(whole, []byte("\n"))
	if !ok || bytes.HasSuffix(text, []byte("\r")) {
		return token{}, faultAt(line, "a line must end in LF alone, unlike %s", Quote(string(whole)))
	}
	return token{text: text, line: line}, nil
}

func exactNumber(text []byte, line int, what string, least, most int) (int, error) {
	n, err := strconv.Atoi(string(text))
	switch {
	case err == nil && strconv.Itoa(n) == string(text) && least <= n && n <= most:
		return n, nil
	case least == most:
		return 0, faultAt(line, "%s must be %d, not %s", what, least, Quote(string(text)))
	}
	return 0, faultAt(line, "%s must be a plain number from %d to %d, not %s", what, least, most, Quote(string(text)))
}
