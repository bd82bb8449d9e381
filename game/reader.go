package game

import (
	"errors"
	"fmt"
	"io"
)

// A Reader reads positions from a judge file: a count, then for each case its
// size, its number of pieces and its rows. The count may be left out, and a case
// may be in one-line notation.
//
// It takes text as people save, paste and type it, and refuses what is wrong or
// ambiguous. Its memory is fixed, and it never waits for input beyond the line
// that ends a case. Set the fields before the first Read.
type Reader struct {
	// Strict takes only the exact judge format, within Limits.
	Strict bool
	// Limits matter only if Strict is set. Their zero value is the contest's.
	Limits Limits
	// StopAtCount ends at the last counted case and does not look for text
	// after it, which at a terminal would be waiting for nothing.
	StopAtCount bool
	// Note, if set, is told of text that was skipped.
	Note func(line int, message string)

	tokens    tokenizer
	begun     bool
	count     int // the cases promised, or uncounted
	cases     int // the cases begun
	line      int // where the current case, or its fault, is
	titleLine int
	err       error
}

const uncounted = -1

// An InputError places a fault in the input. It matches ErrInvalid.
type InputError struct {
	Line int // from 1
	Case int // from 1; 0 if the fault comes before any case
	Err  error
}

func (e *InputError) Error() string {
	if e.Case == 0 {
		return fmt.Sprintf("line %d: %v", e.Line, e.Err)
	}
	return fmt.Sprintf("line %d: case %d: %v", e.Line, e.Case, e.Err)
}

func (e *InputError) Unwrap() error { return e.Err }

// NewReader returns a Reader of in.
func NewReader(in io.Reader) *Reader {
	return &Reader{tokens: tokenizer{source: newSource(in)}, line: 1}
}

// Read returns the next position, or io.EOF after the last. Any other error is
// an *InputError or comes from the underlying reader. After an error it returns
// that error again.
func (r *Reader) Read() (Position, error) {
	if r.err != nil {
		return Position{}, r.err
	}
	if r.cases != r.count && !r.Strict && r.tokens.atLineStart() {
		if p, ok := r.tokens.cleanCase(); ok {
			r.cases++
			return p, nil
		}
	}
	read := r.readLoose
	if r.Strict {
		read = r.readStrict
	}
	p, err := read()
	if errors.Is(err, ErrInvalid) {
		err = &InputError{r.line, r.cases, err}
	}
	r.err = err
	return p, err
}

func (r *Reader) readLoose() (Position, error) {
	if !r.begun {
		r.begun = true
		r.tokens.detectEncoding()
		if err := r.skipTitle(); err != nil {
			return Position{}, err
		}
		if err := r.readCount(); err != nil {
			return Position{}, err
		}
	}
	if r.cases == r.count {
		return Position{}, r.finish()
	}
	head, ok := r.tokens.peek(0)
	if !ok && r.count == uncounted && errors.Is(r.tokens.failed, io.EOF) {
		return Position{}, io.EOF
	}
	r.cases++
	if !ok {
		return Position{}, r.ended("the input ends, but its count promises %d cases", r.count)
	}
	r.line = head.line
	if head.hasSlash() {
		r.tokens.skip(1)
		return parseNotation(head.text)
	}
	return r.readCase()
}

// finish looks past the last counted case, so that a wrong count is noticed.
func (r *Reader) finish() error {
	if r.StopAtCount && len(r.tokens.queued()) == 0 {
		return io.EOF
	}
	if next, ok := r.tokens.peek(0); ok {
		r.note(next.line, "the count is %d, so the text from %s on was not read", r.count, quoteTokens(r.tokens.queued()))
	} else if errors.Is(r.tokens.failed, errLongToken) {
		r.note(r.tokens.line, "the count is %d, so the text from here on was not read", r.count)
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
	r.line = r.tokens.line
	if !errors.Is(r.tokens.failed, io.EOF) {
		return r.tokens.failed
	}
	return invalid(format, args...)
}
