package scan

import (
	"context"
	"iter"
	"slices"

	"github.com/exitgrid/exitgrid/internal/table/catalogue"
	"github.com/exitgrid/exitgrid/internal/table/reader"
)

// Hardest is query.DB.Hardest.
func Hardest(ctx context.Context, db *reader.DB, tables []catalogue.Table, by Measure) iter.Seq2[Case, error] {
	return withError(func(yield func(Case) bool) error {
		entries, err := db.File().Entries(tables)
		if err != nil {
			return err
		}
		r := ranking{db: db, entries: entries, yield: yield}
		if by != ByDetours {
			return r.byDistance(ctx, Filter{})
		}
		for detours := ByDetours.Most(entries...); detours >= 0 && err == nil; detours-- {
			err = r.byDistance(ctx, Only(ByDetours, detours))
		}
		return err
	})
}

type ranking struct {
	db      *reader.DB
	entries []catalogue.Entry
	yield   func(Case) bool
}

// byDistance yields the starts that a filter takes, the longest first.
func (r ranking) byDistance(ctx context.Context, f Filter) error {
	for distance := ByDistance.Most(r.entries...); distance > 0; distance-- {
		for _, e := range r.entries {
			if Only(ByDistance, distance).countAtOneExit(e) == 0 || f.countAtOneExit(e) == 0 {
				continue
			}
			if err := r.at(ctx, e, distance, f); err != nil {
				return err
			}
		}
	}
	return nil
}

// at yields one table's share of a distance. The catalogue lists a table's longest
// starts in this same order, so a short list needs no block.
func (r ranking) at(ctx context.Context, e catalogue.Entry, distance int, f Filter) error {
	listed := 0
	offer := func(c Case) bool { return c.Position != c.Position.Canonical() || r.yield(c) }
	for _, p := range e.Longest {
		found, err := r.db.Distance(p)
		if err != nil || found < distance {
			return err
		}
		if c := (Case{p, found}); found == distance && f.Meets(c) {
			if listed++; !offer(c) {
				return errStopped
			}
		}
	}
	s, slabs, err := candidates(r.db, e.Table, Only(ByDistance, distance), f)
	if err != nil {
		return err
	}
	return s.run(ctx, slices.Values(slabs), func(c Case) bool {
		listed--
		return listed >= 0 || offer(c)
	})
}
