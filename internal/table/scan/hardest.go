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
		if by != ByDetours {
			return longestFirst(ctx, db, entries, Filter{}, yield)
		}
		for detours := ByDetours.Most(entries...); detours >= 0 && err == nil; detours-- {
			err = longestFirst(ctx, db, entries, Only(ByDetours, detours), yield)
		}
		return err
	})
}

// longestFirst yields the starts that a filter takes, the longest first.
func longestFirst(ctx context.Context, db *reader.DB, entries []catalogue.Entry, f Filter, yield func(Case) bool) error {
	for distance := ByDistance.Most(entries...); distance > 0; distance-- {
		for _, e := range entries {
			if Only(ByDistance, distance).countAtOneExit(e) == 0 || f.countAtOneExit(e) == 0 {
				continue
			}
			if err := atDistance(ctx, db, e, distance, f, yield); err != nil {
				return err
			}
		}
	}
	return nil
}

// atDistance yields one table's share of a distance. The catalogue lists a table's longest
// starts in this same order, so a short list needs no block.
func atDistance(ctx context.Context, db *reader.DB, e catalogue.Entry, distance int, f Filter, yield func(Case) bool) error {
	listed := 0
	offer := func(c Case) bool { return c.Position != c.Position.Canonical() || yield(c) }
	for _, p := range e.Longest {
		found, err := db.Distance(p)
		if err != nil || found < distance {
			return err
		}
		if c := (Case{p, found}); found == distance && f.Meets(c) {
			if listed++; !offer(c) {
				return errStopped
			}
		}
	}
	s, slabs, err := candidates(db, e.Table, Only(ByDistance, distance), f)
	if err != nil {
		return err
	}
	return s.run(ctx, slices.Values(slabs), func(c Case) bool {
		listed--
		return listed >= 0 || offer(c)
	})
}
