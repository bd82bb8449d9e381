package scan

import (
	"context"
	"math/rand/v2"
	"slices"

	"github.com/exitgrid/exitgrid/game"
	"github.com/exitgrid/exitgrid/internal/table/catalogue"
	"github.com/exitgrid/exitgrid/internal/table/index"
	"github.com/exitgrid/exitgrid/internal/table/reader"
)

const (
	// rarest is the share of starts, 1 in so many, below which guessing gives way
	// to reading the blocks that can hold them.
	rarest = 2000
	// spread is how many slabs are read before the starts found are deemed varied enough.
	spread = 16
)

// Sample is query.DB.Sample.
func Sample(ctx context.Context, db *reader.DB, r *rand.Rand, tables []catalogue.Table, f Filter, n int) ([]Case, error) {
	entries, err := db.File().Entries(tables)
	if err != nil {
		return nil, err
	}
	var cases []Case
	for i, share := range deal(r, entries, f, n) {
		if share == 0 {
			continue
		}
		e, draw := entries[i], read
		meeting := f.countAtOneExit(e)
		if guesses := int64(share) * (e.Starts() / meeting); meeting*rarest >= e.Starts() && int64(share) <= f.Count(e)/2 && guesses < 4*e.Starts() {
			draw = guess
		}
		if cases, err = draw(ctx, db, r, e.Table, f, share, slices.Grow(cases, share)); err != nil {
			return nil, err
		}
	}
	return cases, nil
}

// deal shares n draws among some tables, as a uniform draw from all their starts would.
func deal(r *rand.Rand, entries []catalogue.Entry, f Filter, n int) []int {
	left, total := make([]int64, len(entries)), int64(0)
	for i, e := range entries {
		left[i] = f.Count(e)
		total += left[i]
	}
	shares := make([]int, len(entries))
	for ; n > 0 && total > 0; n, total = n-1, total-1 {
		i := 0
		for pick := r.Int64N(total); pick >= left[i]; i++ {
			pick -= left[i]
		}
		shares[i]++
		left[i]--
	}
	return shares
}

// guess appends n starts that it finds by setting the pieces down at random.
func guess(ctx context.Context, db *reader.DB, r *rand.Rand, t catalogue.Table, f Filter, n int, cases []Case) ([]Case, error) {
	exits, seen := t.Exits(), make(map[game.Position]struct{}, n)
	for len(seen) < n {
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		p, ok := place(r, t, exits[r.IntN(len(exits))])
		if _, again := seen[p]; !ok || again {
			continue
		}
		distance, err := db.Distance(p)
		if err != nil {
			return nil, err
		}
		if c := (Case{p, distance}); f.Meets(c) {
			cases, seen[p] = append(cases, c), struct{}{}
		}
	}
	return cases, nil
}

// place sets the pieces down anywhere, and reports whether that made a start.
// Giving up at the first clash keeps all starts equally likely.
func place(r *rand.Rand, t catalogue.Table, exit game.Cell) (game.Position, bool) {
	var cells [index.MaxPieces]game.Cell
	free := index.Cells(t.Size) &^ index.Only(exit)
	for i := range t.Pieces {
		if cells[i] = game.At(1+r.IntN(t.Size), 1+r.IntN(t.Size)); !free.Has(cells[i]) {
			return game.Position{}, false
		}
		free = free.Apart(cells[i])
	}
	p, err := game.NewPosition(t.Size, exit, cells[:t.Pieces]...)
	return p, err == nil
}

// read appends n starts that it finds by reading slabs in a random order.
func read(ctx context.Context, db *reader.DB, r *rand.Rand, t catalogue.Table, f Filter, n int, cases []Case) ([]Case, error) {
	s, slabs, err := candidates(db, t, f)
	if err != nil {
		return nil, err
	}
	r.Shuffle(len(slabs), func(i, j int) { slabs[i], slabs[j] = slabs[j], slabs[i] })
	var found []Case
	for some := range slices.Chunk(slabs, spread) {
		err := s.run(ctx, slices.Values(some), func(c Case) bool {
			if c.Position == c.Position.Canonical() {
				found = appendImages(found, c)
			}
			return true
		})
		if err != nil {
			return nil, err
		}
		if len(found) >= n {
			break
		}
	}
	r.Shuffle(len(found), func(i, j int) { found[i], found[j] = found[j], found[i] })
	return append(cases, found[:min(n, len(found))]...), nil
}

func appendImages(cases []Case, c Case) []Case {
	first := len(cases)
	for s := range game.Symmetries {
		if image := (Case{s.Position(c.Position), c.Distance}); !slices.Contains(cases[first:], image) {
			cases = append(cases, image)
		}
	}
	return cases
}
