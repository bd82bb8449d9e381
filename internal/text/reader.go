package text

import (
	"errors"
	"fmt"
	"io"
	"slices"
)

// A Reader reads grids: after any title and count, cases of "size pieces rows",
// one-line notation, bare rows, the rows of a table or JSON objects.
// Its errors are io.EOF, a *Fault, or the input's own. It is of no use after one.
type Reader struct {
	// StopAtCount ends at the last counted case without waiting for text after it.
	StopAtCount bool
	// Note, if set, is told of text that was skipped.
	Note func(line int, message string)

	scanner
	grid  Grid
	begun bool
	bare  bool // the first board had no "N M", so the others need none
	count int  // the cases promised, or uncounted
	cases int  // the cases begun
	inRow bool // the last case was one-line notation that began its line
	clean span // of the case that PeekClean found
}

// NewReader returns a Reader of in.
func NewReader(in io.Reader) Reader {
	return Reader{scanner: scanner{source: newSource(in)}, count: uncounted}
}

// Cases returns how many cases have been begun, so after a fault, the number of its case.
func (r *Reader) Cases() int { return r.cases }

// Read returns the next grid, which is valid until the next call.
func (r *Reader) Read() (*Grid, error) {
	if r.begun {
		return &r.grid, r.readNext()
	}
	r.begun = true
	return &r.grid, r.readFirst()
}

func (r *Reader) readFirst() error {
	title, err := r.readTitle()
	if err != nil {
		return err
	}
	if r.bare = r.beginsBare(); r.bare && title.lines > 0 {
		r.reclaimTopRow(&title)
	}
	r.noteTitle(title)
	if !r.bare {
		if err := r.readCount(); err != nil {
			return err
		}
	}
	return r.readNext()
}

func (r *Reader) readNext() error {
	if r.cases == r.count {
		return r.finish()
	}
	head := r.peek(0)
	if head.text == "" && r.count == uncounted && errors.Is(r.failed, io.EOF) {
		return io.EOF
	}
	if r.inRow {
		if err := r.checkColumns(); err != nil {
			return err
		}
	}
	r.cases++
	r.inRow = head.first && head.isNotation()
	switch {
	case head.text == "":
		return r.ended("the input ends, but its count promises %d cases", r.count)
	case r.bare && (r.cases == 1 || r.beginsBare()): // A reclaimed top row may look like anything.
		return r.readBare()
	case head.isNotation():
		r.skip(1)
		return r.grid.setNotation(head)
	}
	end, err := r.peekCase(&r.grid, 0)
	r.skip(end)
	return err
}

// checkColumns refuses text after a position on its line, unless it begins another case.
func (r *Reader) checkColumns() error {
	i := slices.IndexFunc(r.queue, func(w word) bool { return w.first || !w.isFigure() })
	if i < 0 || r.queue[i].first {
		return nil
	}
	if kinds := tally(r.queue[i].text); kinds.cells > kinds.others {
		return nil
	}
	return faultAt(r.queue[i].line, `only numbers may follow a position in its row, not %v; name other columns in a line above, as in "position,name"`, r.queue[i])
}

func (r *Reader) note(line int, format string, args ...any) {
	if r.Note != nil {
		r.Note(line, fmt.Sprintf(format, args...))
	}
}

// ended returns why the words ran out: the given fault if the input just ended.
func (r *Reader) ended(format string, args ...any) error {
	if !errors.Is(r.failed, io.EOF) {
		return r.failed
	}
	return faultAt(r.line, format, args...)
}
