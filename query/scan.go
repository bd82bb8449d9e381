package query

import (
	"cmp"
	"context"
	"errors"
	"iter"
	"slices"

	"github.com/exitgrid/exitgrid/game"
	"github.com/exitgrid/exitgrid/internal/table/catalogue"
	"github.com/exitgrid/exitgrid/internal/table/coding"
	"github.com/exitgrid/exitgrid/internal/table/index"
	"github.com/exitgrid/exitgrid/internal/table/slabs"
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
		r, err := db.Slabs(t, scanSlabBytes)
		if err != nil {
			return err
		}
		return newScan(r, t.Pieces, onlyStarts, f).run(ctx, r.EachSlab(t.Pieces), yield)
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

// A walk of a whole table comes back to many of the smaller slabs. One that picks
// blocks here and there seldom does, and is better off using their memory again.
const scanSlabBytes, pickingSlabBytes = 128 << 20, 2 << 20

// A scan reads slabs of a table, and picks the positions that all its filters take.
type scan struct {
	reader     *slabs.Reader
	pieces     int
	filters    []Filter
	onlyStarts bool

	sheet *slabs.Sheet
	// bounds holds the least and the most detours that may be taken at each cell of
	// piece 1, by the Manhattan sum of the other pieces.
	bounds [mostSteps + 1]*[2]slabs.Word
}

const mostSteps = 2 * (game.MaxSize - 1) * index.MaxPieces

func newScan(r *slabs.Reader, pieces int, onlyStarts bool, filters ...Filter) *scan {
	return &scan{reader: r, pieces: pieces, filters: filters, onlyStarts: onlyStarts, sheet: new(slabs.Sheet)}
}

func (s *scan) run(ctx context.Context, each iter.Seq[index.Slab], yield func(Case) bool) error {
	var view slabs.View
	defer view.Close()
	for slab := range each {
		outer := slab.Outer[:index.Outer(s.pieces)]
		if err := cmp.Or(ctx.Err(), s.reader.Open(&view, s.pieces, outer)); err != nil {
			return err
		}
		for sheet := range view.Sheets().All() {
			words := view.Words(sheet)
			if s.onlyStarts {
				words = s.reader.StartWords(s.pieces, &slab, sheet)
			}
			view.Read(sheet, words, s.sheet)
			if !s.pick(&slab, sheet, words, yield) {
				return errStopped
			}
		}
	}
	return nil
}

// pick yields what the filters take of the sheet that was just read.
func (s *scan) pick(slab *index.Slab, sheet game.Cell, words index.Set, yield func(Case) bool) bool {
	exit := s.reader.Exit
	larger := s.reader.Steps(slab.Outer[:index.Outer(s.pieces)]) + sheet.Steps(exit)
	for word := range words.All() {
		steps, detours := larger+word.Steps(exit), slabs.WordOf(s.sheet, word)
		bounds := s.boundsAt(steps)
		for c := range s.reader.Between(detours, &bounds[0], &bounds[1]).All() {
			if !s.takes(steps+c.Steps(exit), detours[c]) {
				continue
			}
			p, _ := s.reader.Position(s.pieces, slab, c, word, sheet) // its byte is a legal one
			if !yield(Case{p, distanceOf(steps+c.Steps(exit), detours[c])}) {
				return false
			}
		}
	}
	return true
}

func (s *scan) takes(steps int, detours uint8) bool {
	for _, f := range s.filters {
		value := distanceOf(steps, detours)
		if f.By == ByDetours && value != game.Unsolvable {
			value = int(detours)
		}
		if !f.has(value) {
			return false
		}
	}
	return true
}

func (s *scan) boundsAt(steps int) *[2]slabs.Word {
	if s.bounds[steps] != nil {
		return s.bounds[steps]
	}
	var bySteps [2 * game.MaxSize][2]uint8 // of piece 1; with none, it is on the exit and has left
	for own := range bySteps {
		bySteps[own] = [2]uint8{slabs.Illegal, 0}
		for detours := uint8(0); own > 0 && detours <= coding.NoWin; detours++ {
			if s.takes(steps+own, detours) {
				bySteps[own] = [2]uint8{min(bySteps[own][0], detours), detours}
			}
		}
	}
	b := new([2]slabs.Word)
	for c := range game.Cell(index.SetCells) {
		own := bySteps[c.Steps(s.reader.Exit)]
		b[0][c], b[1][c] = own[0], own[1]
	}
	s.bounds[steps] = b
	return b
}

// candidates returns a scan of a table's starts, and the kept slabs of the blocks whose
// range rules no filter out.
func candidates(db *DB, t store.Table, filters ...Filter) (*scan, []index.Slab, error) {
	r, err := db.Slabs(t, pickingSlabBytes)
	if err != nil {
		return nil, nil, err
	}
	outline, err := db.outline(t)
	if err != nil {
		return nil, nil, err
	}
	var kept []index.Slab
	for i, block := range outline.blocks {
		if !slices.ContainsFunc(filters, func(f Filter) bool { return !f.mayMeet(outline.ranges[i]) }) {
			kept = r.AppendKept(kept, t.Pieces, block)
		}
	}
	return newScan(r, t.Pieces, true, filters...), kept, nil
}

// An outline is the numbers of a table's stored blocks, with the range of each.
type outline struct {
	blocks []int
	ranges []store.Range
}

// outline returns a table's outline, which the caller must not change.
func (db *DB) outline(t store.Table) (*outline, error) {
	t = catalogue.Canonical(t)
	if known, ok := db.outlines.Load(t); ok {
		return known.(*outline), nil
	}
	ranges, err := db.Ranges(t)
	if err != nil {
		return nil, err
	}
	o := &outline{catalogue.Blocks(t), ranges}
	db.outlines.Store(t, o)
	return o, nil
}
