package query_test

import (
	"cmp"
	"iter"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/exitgrid/exitgrid/game"
	"github.com/exitgrid/exitgrid/internal/dev/fixture"
	"github.com/exitgrid/exitgrid/query"
	"github.com/exitgrid/exitgrid/store"
)

func collect(t *testing.T, cases iter.Seq2[query.Case, error], most int) (all []query.Case) {
	for c, err := range cases {
		fixture.Check(t, err)
		if all = append(all, c); len(all) == most {
			break
		}
	}
	return all
}

func every(t *testing.T, db *query.DB, table store.Table) (all []query.Case) {
	for _, table.Exit = range table.Exits() {
		all = append(all, collect(t, db.Starts(t.Context(), table, query.Filter{}), -1)...)
	}
	return all
}

func TestHardestIsTheTopOfAFullScan(t *testing.T) {
	db := fixture.Open(t, fixture.Build(t, store.Tables(2, 4, 5)...))
	var want []query.Case
	for _, table := range db.Tables() {
		want = append(want, slices.DeleteFunc(every(t, db, table), func(c query.Case) bool {
			return c.Distance == game.Unsolvable || c.Position != c.Position.Canonical()
		})...)
	}
	slices.SortStableFunc(want, func(a, b query.Case) int { return cmp.Compare(b.Distance, a.Distance) })
	for _, by := range []query.Measure{query.ByDistance, query.ByDetours} {
		for _, top := range []int{1, 5, 13, 700, len(want) + 1} {
			if got := collect(t, db.Hardest(t.Context(), db.Tables(), by), top); !slices.Equal(got, want[:min(top, len(want))]) {
				t.Errorf("by measure %d, the top %d differ", by, top)
			}
		}
		slices.SortStableFunc(want, func(a, b query.Case) int { return cmp.Compare(b.Detours(), a.Detours()) })
	}
}

func TestSampleGivesDistinctStartsThatMeetTheFilter(t *testing.T) {
	db, r := fixture.Open(t, fixture.Build(t, store.Tables(3, 4, 4)...)), rand.New(rand.NewPCG(1, 1))
	entries, err := db.Entries(db.Tables())
	fixture.Check(t, err)
	for _, e := range entries {
		all := every(t, db, e.Table)
		for _, f := range []query.Filter{{}, query.Only(query.ByDistance, game.Unsolvable), {By: query.ByDistance, Min: 21, Max: 99}, {By: query.ByDetours, Min: 2, Max: 3}} {
			meeting := map[query.Case]bool{}
			for _, c := range all {
				if f.Meets(c) {
					meeting[c] = true
				}
			}
			for _, n := range []int{3, len(all) + 1} {
				drawn, err := db.Sample(t.Context(), r, []store.Table{e.Table}, f, n)
				fixture.Check(t, err)
				seen := map[query.Case]bool{}
				for _, c := range drawn {
					if !meeting[c] || seen[c] {
						t.Fatalf("%v, %v: drew %v", e.Table, f, c)
					}
					seen[c] = true
				}
				if len(drawn) != min(n, len(meeting)) || f.Count(e) != int64(len(meeting)) {
					t.Fatalf("%v, %v: drew %d of %d, asked for %d", e.Table, f, len(drawn), len(meeting), n)
				}
			}
		}
	}
}
