package game

import (
	"cmp"
	"errors"
	"fmt"
	"io"

	"github.com/exitgrid/exitgrid/internal/text"
)

// A Reader reads positions from a judge file: a count, then for each case its
// size, its number of pieces and its rows. The count may be left out, but if it is
// there it must be right. A case may be in one-line notation, and a file may be bare
// boards with an empty line between them. It also reads what exitgrid writes: JSON
// objects with a "position", and tables with a column of that name.
//
// It takes text as people save, paste and type it, and refuses what is wrong or
// ambiguous. Its memory is fixed, and but for a bare board, it never waits for
// input beyond the line that ends a case. Set the fields before the first Read.
type Reader struct {
	// Strict takes only the exact judge format, within Limits.
	Strict bool
	// Limits matter only if Strict is set. Their zero value is the contest's.
	Limits Limits
	// StopAtCount ends at the last counted case and does not wait for text
	// after it, so it may miss a count that is too low.
	StopAtCount bool
	// Note, if set, is told of text that was skipped.
	Note func(line int, message string)

	grids text.Reader
	err   error
}

// Limits bound a judge file, both ends included. A field left at 0 is the
// contest's, and none reaches past what a Position can be.
type Limits struct {
	MinSize, MaxSize     int
	MinPieces, MaxPieces int
	MaxCases             int
}

func (l Limits) filled() text.Limits {
	return text.Limits{
		MinSize: max(l.MinSize, MinSize), MaxSize: min(cmp.Or(l.MaxSize, ContestSize), MaxSize),
		MinPieces: max(l.MinPieces, 1), MaxPieces: min(cmp.Or(l.MaxPieces, ContestPieces), MaxOnBoard),
		MaxCases: cmp.Or(l.MaxCases, ContestCases),
	}
}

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
	return &Reader{grids: text.NewReader(in)}
}

// Read returns the next position, or io.EOF after the last. Any other error is
// an *InputError or comes from the underlying reader. After an error it returns
// that error again.
func (r *Reader) Read() (Position, error) {
	if r.err != nil {
		return Position{}, r.err
	}
	if !r.Strict { // A case in the judge's exact form skips the tolerant parser.
		if c, ok := r.grids.PeekClean(); ok {
			if p, ok := fromClean(c); ok {
				r.grids.TakeClean()
				return p, nil
			}
		}
	}
	p, err := r.readGrid()
	r.err = err
	return p, err
}

func (r *Reader) readGrid() (p Position, err error) {
	var g *text.Grid
	if r.Strict {
		g, err = r.grids.ReadStrict(r.Limits.filled())
	} else {
		r.grids.StopAtCount, r.grids.Note = r.StopAtCount, r.Note
		g, err = r.grids.Read()
	}
	if fault, ok := errors.AsType[*text.Fault](err); ok {
		return p, &InputError{fault.Line, r.grids.Cases(), asInvalid(fault)}
	}
	if err != nil {
		return p, err
	}
	if p, err = fromGrid(g).checked(); err != nil {
		return p, &InputError{brokenLine(g), r.grids.Cases(), err}
	}
	return p, nil
}
