package query

import (
	"context"
	"iter"
	"slices"

	"github.com/exitgrid/exitgrid/store"
)

// Hardest yields the solvable starts of some tables, distinct up to symmetry, from
// the highest measure down. By detours, ties go to the longer. Among equals, the
// order is that of the tables and then of each table. It reads only as far as the
// caller goes. An error is the last thing that it yields.
func (db *DB) Hardest(ctx context.Context, tables []store.Table, by Measure) iter.Seq2[Case, error] {
	return withError(func(yield func(Case) bool) error {
		entries, err := db.Entries(tables)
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
func longestFirst(ctx context.Context, db *DB, entries []store.Entry, f Filter, yield func(Case) bool) error {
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
func atDistance(ctx context.Context, db *DB, e store.Entry, distance int, f Filter, yield func(Case) bool) error {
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
