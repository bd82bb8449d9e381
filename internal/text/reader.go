package text

import (
	"errors"
	"fmt"
	"io"
)

// A Reader reads grids: after any title and count, cases of "size pieces rows",
// one-line notation, the rows of a table or JSON objects; or one lone grid.
// Its errors are io.EOF, a *Fault, or the input's own. It is of no use after one.
type Reader struct {
	// StopAtCount ends at the last counted case without looking for text after it.
	StopAtCount bool
	// Note, if set, is told of text that was skipped.
	Note func(line int, message string)

	tokens  tokenizer
	isLegal func(*Grid) bool
	grid    Grid
	begun   bool
	count   int  // the cases promised, or uncounted
	cases   int  // the cases begun
	inRow   bool // the last case was one-line notation that began its line
	clean   span // of the case that PeekClean found
}

const uncounted = -1

// NewReader returns a Reader of in. It asks isLegal only where the first number may
// be a count or a size, to see which reading makes sense.
func NewReader(in io.Reader, isLegal func(*Grid) bool) Reader {
	s := source{in: in, buffer: make([]byte, maxToken+1), line: 1}
	return Reader{tokens: tokenizer{source: s}, isLegal: isLegal}
}

// Cases returns how many cases have been begun, so after a fault, the number of its case.
func (r *Reader) Cases() int { return r.cases }

// Read returns the next grid, which is valid until the next call.
func (r *Reader) Read() (*Grid, error) {
	r.grid = Grid{}
	if r.begun {
		return &r.grid, r.readNext()
	}
	return &r.grid, r.readFirst()
}

func (r *Reader) readFirst() error {
	r.begun = true
	r.tokens.detectEncoding()
	if err := r.skipTitle(); err != nil {
		return err
	}
	if rows := r.takeLoneRows(); rows != nil {
		r.count, r.cases = 1, 1
		return r.grid.setNotationRows(rows)
	}
	if err := r.readCount(); err != nil {
		return err
	}
	return r.readNext()
}

func (r *Reader) readNext() error {
	if r.inRow {
		r.inRow = false
		if err := r.skipColumns(); err != nil {
			return err
		}
	}
	if r.cases == r.count {
		return r.finish()
	}
	head, ok := r.tokens.peek(0)
	if !ok && r.count == uncounted && r.tokens.atEnd() {
		return io.EOF
	}
	r.cases++
	if !ok {
		return r.ended("the input ends, but its count promises %d cases", r.count)
	}
	if !head.isNotation() {
		return r.readCase()
	}
	r.tokens.skip(1)
	r.inRow = head.first
	return r.grid.setNotation(head.text, head.line)
}

// finish looks past the last counted case, so that a wrong count is noticed.
func (r *Reader) finish() error {
	if r.StopAtCount && len(r.tokens.queued()) == 0 {
		return io.EOF
	}
	if next, ok := r.tokens.peek(0); ok {
		r.note(next.line, "the count is %d, so the text from %s on was not read", r.count, quoteTokens(r.tokens.queued()))
	} else if fault, ok := errors.AsType[*Fault](r.tokens.failed); ok {
		r.note(fault.Line, "the count is %d, so the text from here on was not read", r.count)
	}
	return io.EOF
}

func (r *Reader) note(line int, format string, args ...any) {
	if r.Note != nil {
		r.Note(line, fmt.Sprintf(format, args...))
	}
}

// ended returns why the tokens ran out: the given fault if the input just ended.
func (r *Reader) ended(format string, args ...any) error {
	if !r.tokens.atEnd() {
		return r.tokens.failed
	}
	return faultAt(r.tokens.line, format, args...)
}
