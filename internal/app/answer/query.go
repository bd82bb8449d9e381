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
	text        []byte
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

// Query prints the answers of some arguments' positions by lookup, up to the first that has none.
func (s *Source) Query(ctx context.Context, in input.Reader, args []string, out *Printer) error {
	l := lookups{source: s, out: out}
	for b := range in.Batches(ctx, args) {
		failed := l.answer(ctx, b.Positions)
		if err := cmp.Or(out.flush(), failed, b.Err); err != nil {
			return err
		}
		if b.Note != "" {
			s.Log.Print(b.Note)
		}
	}
	_, err := s.Tables.Open(ctx) // with no case, a missing database is still an error
	return cmp.Or(err, ctx.Err())
}

type lookups struct {
	source    *Source
	out       *Printer
	distances []int // reused for each batch
}

// answer adds the answers of some positions, up to the first that has none.
func (l *lookups) answer(ctx context.Context, positions []game.Position) error {
	// Use mends the database only a few times, so it is called anew after any progress.
	for len(positions) > 0 {
		err := l.source.Tables.Use(ctx, func(db *query.DB) error {
			n, err := l.answerFrom(db, positions)
			if positions = positions[n:]; n > 0 {
				return nil
			}
			return err
		})
		if err != nil {
			return l.source.withTable(err, positions[0], "run exitgrid solve --guided")
		}
	}
	return nil
}

func (l *lookups) answerFrom(db *query.DB, positions []game.Position) (answered int, err error) {
	if l.out.Moves {
		for i, p := range positions {
			distance, line, err := db.Line(p)
			if err != nil {
				return i, err
			}
			l.out.add(p, distance, line)
		}
		return len(positions), nil
	}
	l.distances = slices.Grow(l.distances[:0], len(positions))[:len(positions)]
	answered, err = db.Distances(positions, l.distances)
	for i, distance := range l.distances[:answered] {
		l.out.add(positions[i], distance, nil)
	}
	return answered, err
}
