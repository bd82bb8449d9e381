package starts_test

import (
	"cmp"
	"slices"
	"testing"

	"github.com/exitgrid/exitgrid/game"
	"github.com/exitgrid/exitgrid/internal/fixture"
	"github.com/exitgrid/exitgrid/internal/starts"
	"github.com/exitgrid/exitgrid/query"
	"github.com/exitgrid/exitgrid/store"
)

func every(t *testing.T, db *query.DB, table store.Table) (all []starts.Case) {
	for _, exit := range starts.Exits(table) {
		for c, err := range starts.Every(t.Context(), db, table.Size, table.Pieces, exit) {
			fixture.Check(t, err)
			all = append(all, c)
		}
	}
	return all
}

func TestLongestIsTheTopOfAFullScan(t *testing.T) {
	db := fixture.Open(t, fixture.Build(t, store.Tables(2, 4, 5)...))
	var want []starts.Case
	for _, table := range db.Tables() {
		want = append(want, slices.DeleteFunc(every(t, db, table), func(c starts.Case) bool {
			return c.Distance == game.Unsolvable || c.Position != c.Position.Canonical()
		})...)
	}
	slices.SortStableFunc(want, func(a, b starts.Case) int { return cmp.Compare(b.Distance, a.Distance) })
	for _, top := range []int{1, 5, 13, 700, len(want) + 1} {
		if got, err := starts.Longest(t.Context(), db, db.Tables(), top); err != nil || !slices.Equal(got, want[:min(top, len(want))]) {
			t.Errorf("the top %d differ: %v", top, err)
		}
	}
}

func TestDrawGivesDistinctStartsThatMeetTheFilter(t *testing.T) {
	db := fixture.Open(t, fixture.Build(t, store.Tables(3, 4, 4)...))
	drawer := starts.NewDrawer(db, 1)
	entries, err := starts.Entries(db, db.Tables())
	fixture.Check(t, err)
	for _, e := range entries {
		all := every(t, db, e.Table)
		for _, f := range []starts.Filter{starts.Any, starts.Unsolvable, {Span: starts.Span{Min: 21, Max: 99}}, {Span: starts.Span{Min: 2, Max: 3}, ByDetours: true}} {
			meeting := map[starts.Case]bool{}
			for _, c := range all {
				if f.Meets(c) {
					meeting[c] = true
				}
			}
			for _, n := range []int{3, len(all) + 1} {
				drawn, err := drawer.Draw(t.Context(), e, f, n)
				fixture.Check(t, err)
				seen := map[starts.Case]bool{}
				for _, c := range drawn {
					if !meeting[c] || seen[c] {
						t.Fatalf("%v, %v: drew %v", e.Table, f, c)
					}
					seen[c] = true
				}
				if len(drawn) != min(n, len(meeting)) || starts.Population(e, f) != int64(len(meeting)) {
					t.Fatalf("%v, %v: drew %d of %d, asked for %d", e.Table, f, len(drawn), len(meeting), n)
				}
			}
		}
	}
}
