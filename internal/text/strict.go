package text

import (
	"errors"
	"io"
	"strconv"
	"strings"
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
		r.begun, r.text = true, r.raw // A byte-order mark is no part of the format.
		count, err := r.exactLine("the count of cases")
		if err == nil {
			r.count, err = exactNumber(count.text, count.line, "the count of cases", 1, limits.MaxCases)
		}
		if err != nil {
			return nil, err
		}
	}
	if r.cases > 0 && (len(r.unread) > 0 || r.fill()) && r.unread[0] == '\n' {
		r.unread, r.line = r.unread[1:], r.line+1
	}
	if r.cases < r.count {
		r.cases++
		return &r.grid, r.exactCase(limits)
	}
	if len(r.unread) > 0 || r.fill() {
		return nil, faultAt(r.line, "text follows the last case: %s", Quote(string(r.unread)))
	}
	return nil, r.err
}

func (r *Reader) exactCase(limits Limits) error {
	head, err := r.exactLine("the size and the number of pieces")
	if err != nil {
		return err
	}
	sizeText, piecesText, _ := strings.Cut(head.text, " ")
	size, err := exactNumber(sizeText, head.line, "the size", limits.MinSize, limits.MaxSize)
	if err != nil {
		return err
	}
	pieces, err := exactNumber(piecesText, head.line, "the number of pieces", limits.MinPieces, limits.MaxPieces)
	if err != nil {
		return err
	}
	rows := make([]word, 0, MaxSize)
	for number := 1; number <= size; number++ {
		row, err := r.exactLine("row " + strconv.Itoa(number))
		if err != nil {
			return err
		}
		if len(row.text) != size || strings.Trim(row.text, "ox123456789") != "" {
			return faultAt(row.line, "row %d must be exactly %d of o, x and 1-9, not %v", number, size, row)
		}
		rows = append(rows, row)
	}
	return r.grid.setCase(rows, pieces)
}

// exactLine returns the next line, without its LF, as one word.
func (r *Reader) exactLine(what string) (word, error) {
	line := r.line
	whole, err := r.next()
	if errors.Is(err, io.EOF) {
		return word{}, faultAt(line, "the input ends before %s", what)
	}
	if err != nil {
		return word{}, err
	}
	text, ok := strings.CutSuffix(whole, "\n")
	if !ok {
		return word{}, faultAt(line, "a line must end in LF alone, unlike %s", Quote(whole))
	}
	return word{text: text, line: line}, nil
}

func exactNumber(text string, line int, what string, least, most int) (int, error) {
	n, err := strconv.Atoi(text)
	switch {
	case err == nil && strconv.Itoa(n) == text && least <= n && n <= most:
		return n, nil
	case least == most:
		return 0, faultAt(line, "%s must be %d, not %s", what, least, Quote(text))
	}
	return 0, faultAt(line, "%s must be a plain number from %d to %d, not %s", what, least, most, Quote(text))
}
