package game

import (
	"bytes"
	"cmp"
	"errors"
	"io"
	"strconv"
)

// Limits bound a judge file, both ends included. A field left at 0 is the
// contest's, and none reaches past what a Position can be.
type Limits struct {
	MinSize, MaxSize     int
	MinPieces, MaxPieces int
	MaxCases             int
}

func (l Limits) filled() Limits {
	return Limits{
		MinSize: max(l.MinSize, MinSize), MaxSize: min(cmp.Or(l.MaxSize, ContestSize), MaxSize),
		MinPieces: max(l.MinPieces, 1), MaxPieces: min(cmp.Or(l.MaxPieces, ContestPieces), MaxOnBoard),
		MaxCases: cmp.Or(l.MaxCases, ContestCases),
	}
}

// readStrict reads the exact judge format: LF line ends, one space in a header,
// lower-case cells, and at most one empty line after a case.
func (r *Reader) readStrict() (Position, error) {
	if !r.begun {
		r.begun = true
		line, err := r.exactLine("the count of cases")
		if err == nil {
			r.count, err = exactNumber(line, "the count of cases", 1, r.Limits.filled().MaxCases)
		}
		if err != nil {
			return Position{}, err
		}
	}
	s := &r.tokens.source
	if r.cases > 0 && (len(s.unread) > 0 || s.fill()) && s.unread[0] == '\n' {
		s.unread, s.line = s.unread[1:], s.line+1
	}
	if r.cases < r.count {
		r.cases++
		return r.exactCase()
	}
	if len(s.unread) > 0 || s.fill() {
		r.line = s.line
		return Position{}, invalid("text follows the last case: %s", quote(string(s.unread)))
	}
	return Position{}, s.err
}

func (r *Reader) exactCase() (Position, error) {
	line, err := r.exactLine("the size and the number of pieces")
	if err != nil {
		return Position{}, err
	}
	header, limits := r.line, r.Limits.filled()
	sizeText, piecesText, _ := bytes.Cut(line, []byte(" "))
	size, err := exactNumber(sizeText, "the size", limits.MinSize, limits.MaxSize)
	if err != nil {
		return Position{}, err
	}
	pieces, err := exactNumber(piecesText, "the number of pieces", limits.MinPieces, limits.MaxPieces)
	if err != nil {
		return Position{}, err
	}
	b := board{size: size}
	for row := 1; row <= size; row++ {
		if line, err = r.exactLine("row " + strconv.Itoa(row)); err != nil {
			return Position{}, err
		}
		if len(line) != size || len(bytes.Trim(line, "ox123456789")) > 0 {
			return Position{}, invalid("row %d must be exactly %d of o, x and 1-9, not %s", row, size, quote(string(line)))
		}
		if err := b.setRows(row, line); err != nil {
			return Position{}, err
		}
	}
	r.line = header
	return b.start(pieces)
}

func (r *Reader) exactLine(what string) ([]byte, error) {
	r.line = r.tokens.line
	line, err := r.tokens.next()
	if errors.Is(err, io.EOF) {
		return nil, invalid("the input ends before %s", what)
	}
	if err != nil {
		return nil, err
	}
	text, ok := bytes.CutSuffix(line, []byte("\n"))
	if !ok || bytes.HasSuffix(text, []byte("\r")) {
		return nil, invalid("a line must end in LF alone, unlike %s", quote(string(line)))
	}
	return text, nil
}

func exactNumber(text []byte, what string, least, most int) (int, error) {
	n, err := strconv.Atoi(string(text))
	if err != nil || strconv.Itoa(n) != string(text) || n < least || n > most {
		return 0, invalid("%s must be a plain number from %d to %d, not %s", what, least, most, quote(string(text)))
	}
	return n, nil
}
