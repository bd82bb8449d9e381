// Package effort finds the starts that cost an ordinary search the most.
//
// An A* whose estimate is the Manhattan sum expands all that it can reach with fewer detours than
// the start needs. A start's effort counts those placements as if the pieces were never in each
// other's way, which takes no search. The longest starts have little: they need no detour.
package effort

import (
	"cmp"
	"context"
	"iter"
	"math"
	"math/rand/v2"
	"slices"

	"github.com/exitgrid/exitgrid/game"
	"github.com/exitgrid/exitgrid/internal/table/index"
	"github.com/exitgrid/exitgrid/query"
	"github.com/exitgrid/exitgrid/store"
)

// A Start is a case with its effort.
type Start struct {
	query.Case
	Effort int64
}

// A reach has, for each cell, how many cells a lone piece there needs so many detours to get to.
type reach [index.SetCells][2*game.MaxSize - 1]int64

func reachIn(t store.Table) *reach {
	r := new(reach)
	for from := range index.Cells(t.Size).All() {
		for to := range index.Cells(t.Size).All() {
			r[from][(from.Steps(to)+to.Steps(t.Exit)-from.Steps(t.Exit))/2]++
		}
	}
	return r
}

// effort multiplies the pieces' reaches as polynomials in the detours, and adds up the low terms.
func (r *reach) effort(p game.Position, detours int) (sum int64) {
	if detours <= 0 {
		return 0
	}
	ways := append(make([]int64, 0, 16), make([]int64, detours)...)
	ways[0] = 1
	for piece := range p.Pieces() {
		own := &r[p.Cell(piece)]
		for all := detours - 1; all >= 0; all-- {
			ways[all] *= own[0]
			for its := 1; its <= min(all, len(own)-1); its++ {
				ways[all] += ways[all-its] * own[its]
			}
		}
	}
	for _, n := range ways {
		sum += n
	}
	return sum
}

// A Kind is the starts of one table and number of detours, the greatest effort first. No two are
// images of each other.
type Kind []Start

func byEffort(a, b Start) int { return cmp.Compare(b.Effort, a.Effort) }

// Greatest returns the first n starts of some kinds.
func Greatest(kinds []Kind, n int) []Start {
	all := slices.Concat(kinds...)
	slices.SortStableFunc(all, byEffort)
	return all[:min(n, len(all))]
}

var withDetours = query.Filter{By: query.ByDetours, Min: 1, Max: math.MaxUint8}

// Read returns the first n of every kind that needs a detour, in the order of their first starts.
func Read(ctx context.Context, db *query.DB, tables []store.Table, n int) ([]Kind, error) {
	return kindsOf(db, tables, n, func(e store.Entry) iter.Seq2[query.Case, error] { return db.Starts(ctx, e.Table, withDetours) })
}

// Survey is Read for a caller that cannot wait: of a table much larger than the contest's it
// looks only at a sample.
func Survey(ctx context.Context, db *query.DB, r *rand.Rand, tables []store.Table, n int) ([]Kind, error) {
	const mostRead, sampled = 2_000_000, 20_000
	return kindsOf(db, tables, n, func(e store.Entry) iter.Seq2[query.Case, error] {
		if e.Starts() <= mostRead {
			return db.Starts(ctx, e.Table, withDetours)
		}
		return func(yield func(query.Case, error) bool) {
			cases, err := db.QuickSample(ctx, r, []store.Table{e.Table}, withDetours, sampled)
			if err != nil {
				yield(query.Case{}, err)
			}
			for _, c := range cases {
				if c.Position = c.Position.Canonical(); !yield(c, nil) {
					return
				}
			}
		}
	})
}

func kindsOf(db *query.DB, tables []store.Table, n int, starts func(store.Entry) iter.Seq2[query.Case, error]) (kinds []Kind, _ error) {
	entries, err := db.Entries(tables)
	if err != nil {
		return nil, err
	}
	for _, e := range entries {
		reach, tops := reachIn(e.Table), make([]top, query.ByDetours.Most(e)+1)
		for c, err := range starts(e) {
			if err != nil {
				return nil, err
			}
			detours := c.Detours()
			tops[detours].offer(Start{c, reach.effort(c.Position, detours)}, n)
		}
		for _, t := range tops {
			if t.trim(n); len(t.kind) > 0 {
				kinds = append(kinds, t.kind)
			}
		}
	}
	slices.SortStableFunc(kinds, func(a, b Kind) int { return byEffort(a[0], b[0]) })
	return kinds, nil
}

// A top gathers the first n of a kind. It sorts only when it has twice as many.
type top struct {
	kind   Kind
	beaten int64 // the effort that n starts are known to have
}

func (t *top) offer(s Start, n int) {
	if s.Effort > t.beaten && s.Position == s.Position.Canonical() {
		if t.kind = append(t.kind, s); len(t.kind) >= 2*n {
			t.trim(n)
		}
	}
}

func (t *top) trim(n int) {
	slices.SortStableFunc(t.kind, byEffort)
	seen := map[game.Position]bool{} // a sample may have two images of a start
	t.kind = slices.DeleteFunc(t.kind, func(s Start) (again bool) {
		again, seen[s.Position] = seen[s.Position], true
		return again
	})
	if len(t.kind) >= n {
		t.kind, t.beaten = t.kind[:n], t.kind[n-1].Effort
	}
}
