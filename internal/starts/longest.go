package starts

import (
	"context"

	"github.com/exitgrid/exitgrid/query"
	"github.com/exitgrid/exitgrid/store"
)

// Longest returns up to top of the longest starts of some tables, distinct up to
// symmetry. Among equals, the order is that of the tables and then of each table.
func Longest(ctx context.Context, db *query.DB, tables []store.Table, top int) ([]Case, error) {
	entries, err := Entries(db, tables)
	if err != nil {
		return nil, err
	}
	found := []Case{}
	for distance := LongestDistance(entries); distance > 0; distance-- {
		for _, e := range entries {
			if len(found) == top {
				return found, nil
			}
			if distance >= len(e.ByDistance) || e.ByDistance[distance] == 0 {
				continue
			}
			more, err := firstAt(ctx, db, e, distance, top-len(found))
			if err != nil {
				return nil, err
			}
			found = append(found, more...)
		}
	}
	return found, nil
}

// firstAt returns a table's first n canonical starts at a distance: from the
// catalogue if it lists enough of them, and otherwise from the blocks.
func firstAt(ctx context.Context, db *query.DB, e store.Entry, distance, n int) ([]Case, error) {
	var found []Case
	enough := func(c Case) bool {
		if c.Distance == distance && c.Position == c.Position.Canonical() {
			found = append(found, c)
		}
		return len(found) == n
	}
	for _, p := range e.Longest {
		if listed, err := db.Distance(p); err != nil || listed < distance || enough(Case{p, listed}) {
			return found, err
		}
	}
	found = nil
	board, slabs, err := candidates(db, e.Table, Filter{Span: Span{distance, distance}})
	if err != nil {
		return nil, err
	}
	for c, err := range scan(ctx, db, board, e.Pieces, slabs) {
		if err != nil || enough(c) {
			return found, err
		}
	}
	return found, nil
}
