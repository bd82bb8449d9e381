package answer

import (
	"cmp"
	"context"
	"io"
	"slices"

	"github.com/exitgrid/exitgrid/game"
	"github.com/exitgrid/exitgrid/internal/app/input"
	"github.com/exitgrid/exitgrid/internal/app/report"
	"github.com/exitgrid/exitgrid/query"
)

// A Printer writes answers, a line each. It holds them until it is flushed.
type Printer struct {
	Out         io.Writer
	Moves, JSON bool
	Stats       bool // of each search

	text      []byte
	distances []int // is reused by each batch of lookups
}

// add adds an answer. The line is nil unless moves were asked for.
func (o *Printer) add(p game.Position, distance int, line []game.Move) {
	if o.JSON {
		o.text = report.AppendJSON(o.text, p, distance, line)
	} else {
		o.text = report.AppendText(o.text, distance, line)
	}
}

func (o *Printer) flush() (err error) {
	if len(o.text) > 0 {
		_, err = o.Out.Write(o.text)
		o.text = o.text[:0]
	}
	return err
}

// Query reads the positions that the arguments name, and prints their answers by lookup. It
// stops at the first that has none.
func (s *Source) Query(ctx context.Context, in input.Reader, args []string, out *Printer) error {
	for b := range in.Batches(ctx, args) {
		failed := s.lookUp(ctx, b.Positions, out)
		if err := cmp.Or(out.flush(), failed, b.Err); err != nil {
			return err
		}
		if b.Note != "" {
			s.Log.Print(b.Note)
		}
	}
	// With no case, a missing database is still an error.
	_, err := s.Tables.Open(ctx)
	return cmp.Or(err, ctx.Err())
}

// lookUp adds the answers of some positions, up to the first that has none.
func (s *Source) lookUp(ctx context.Context, positions []game.Position, out *Printer) error {
	if len(positions) == 0 {
		return nil
	}
	answered := 0
	db, err := s.Tables.Open(ctx)
	if err == nil {
		answered, err = out.addFrom(db, positions)
	}
	if err != nil {
		return s.describeLookupError(err, positions[answered], "run exitgrid solve --guided")
	}
	return nil
}

// addFrom adds the answers that one database gives before its first error.
func (o *Printer) addFrom(db *query.DB, positions []game.Position) (answered int, err error) {
	if o.Moves {
		for i, p := range positions {
			distance, line, err := db.Line(p)
			if err != nil {
				return i, err
			}
			o.add(p, distance, line)
		}
		return len(positions), nil
	}
	o.distances = slices.Grow(o.distances[:0], len(positions))[:len(positions)]
	answered, err = db.Distances(positions, o.distances)
	for i, distance := range o.distances[:answered] {
		o.add(positions[i], distance, nil)
	}
	return answered, err
}
