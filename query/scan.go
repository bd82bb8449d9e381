package query

import (
	"context"
	"errors"
	"iter"
	"slices"

	"github.com/exitgrid/exitgrid/internal/table/index"
	"github.com/exitgrid/exitgrid/store"
)

// Positions yields the positions of a table that a filter takes, with the exit on
// t.Exit. They are in order of the largest piece's cell, then the next largest's,
// and so on. An error is the last thing that it yields.
func (db *DB) Positions(ctx context.Context, t store.Table, f Filter) iter.Seq2[Case, error] {
	return db.every(ctx, t, f, false)
}

// Starts is Positions without those that have a piece on the exit.
func (db *DB) Starts(ctx context.Context, t store.Table, f Filter) iter.Seq2[Case, error] {
	return db.every(ctx, t, f, true)
}

func (db *DB) every(ctx context.Context, t store.Table, f Filter, onlyStarts bool) iter.Seq2[Case, error] {
	return withError(func(yield func(Case) bool) error {
		if err := db.Require(t); err != nil {
			return err
		}
		board := index.NewBoard(t.Size, t.Exit)
		return scan{db, board, t.Pieces, board.Slabs(t.Pieces), []Filter{f}, onlyStarts}.run(ctx, yield)
	})
}

// errStopped ends a walk whose caller wants no more.
var errStopped = errors.New("stopped")

// withError makes a sequence of a walk that may fail.
func withError(walk func(yield func(Case) bool) error) iter.Seq2[Case, error] {
	return func(yield func(Case, error) bool) {
		if err := walk(func(c Case) bool { return yield(c, nil) }); err != nil && !errors.Is(err, errStopped) {
			yield(Case{}, err)
		}
	}
}

// A scan reads some slabs of a table, and picks the positions that all its filters take.
type scan struct {
	db         *DB
	board      *index.Board
	pieces     int
	slabs      []index.Slab
	filters    []Filter
	onlyStarts bool
}

func (s scan) run(ctx context.Context, yield func(Case) bool) error {
	for _, slab := range s.slabs {
		if err := ctx.Err(); err != nil {
			return err
		}
		for p := range s.board.Positions(s.pieces, slab) {
			if s.onlyStarts && !p.IsStart() {
				continue
			}
			distance, err := s.db.Distance(p)
			if err != nil {
				return err
			}
			c := Case{p, distance}
			if !slices.ContainsFunc(s.filters, func(f Filter) bool { return !f.Meets(c) }) && !yield(c) {
				return errStopped
			}
		}
	}
	return nil
}

// candidates returns a scan of the starts in the kept slabs, without the blocks
// whose range rules a filter out.
func (db *DB) candidates(t store.Table, filters ...Filter) (scan, error) {
	ranges, err := db.Ranges(t)
	if err != nil {
		return scan{}, err
	}
	s := scan{db: db, board: index.NewBoard(t.Size, t.Exit), pieces: t.Pieces, filters: filters, onlyStarts: true}
	for i, block := range s.board.Blocks(t.Pieces) {
		if slices.ContainsFunc(filters, func(f Filter) bool { return !f.mayMeet(ranges[i]) }) {
			continue
		}
		for _, slab := range block.Slabs {
			if slab.Weight > 0 {
				s.slabs = append(s.slabs, slab)
			}
		}
	}
	return s, nil
}
