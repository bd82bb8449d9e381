package game

import (
	"bytes"
	"errors"
	"io"
	"strconv"
)

// readStrict reads the exact judge format: LF line ends, one space in a header,
// lower-case cells, and at most one empty line after a case.
func (r *Reader) readStrict() (Position, error) {
	if !r.begun {
		r.begun = true
		line, err := r.exactLine("the count of cases")
		if err == nil {
			r.count, err = exactNumber(line, "the count of cases", 1, ContestCases)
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
	header := r.line
	sizeText, piecesText, _ := bytes.Cut(line, []byte(" "))
	size, err := exactNumber(sizeText, "the size", MinSize, ContestSize)
	if err != nil {
		return Position{}, err
	}
	pieces, err := exactNumber(piecesText, "the number of pieces", 1, ContestPieces)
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
