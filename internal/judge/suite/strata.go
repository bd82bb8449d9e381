package suite

import (
	"cmp"
	"context"
	"iter"
	"slices"

	"github.com/exitgrid/exitgrid/game"
	"github.com/exitgrid/exitgrid/query"
	"github.com/exitgrid/exitgrid/store"
)

// A stratum is the starts of one table that are alike in difficulty.
type stratum struct {
	entry  store.Entry
	filter query.Filter
}

// minDraw is large for starts so rare that a draw reads slabs to find them, which
// costs as much for one as for many.
func (s stratum) minDraw() int {
	const huge, rare, many = 6_000_000, 2000, 32
	if s.entry.Starts() > huge && rare*s.filter.Count(s.entry) < (query.Filter{}).Count(s.entry) {
		return many
	}
	return 1
}

// measure returns the measure whose strata together hold every start.
func (g *generator) measure() query.Measure { return cmp.Or(g.request.Filter.By, query.ByDetours) }

// strata splits tables by a measure. The catalogue counts starts by distance or by
// detours but not by both, so a filter by one measure leaves no strata by the other.
func (g *generator) strata(by query.Measure, entries ...store.Entry) (list []stratum) {
	wanted := g.request.Filter
	for _, e := range entries {
		for value := game.Unsolvable; value <= by.Most(e); value++ {
			allowed := wanted.By == 0 || wanted.By == by && wanted.Min <= value && value <= wanted.Max
			if f := query.Only(by, value); allowed && f.Count(e) > 0 {
				list = append(list, stratum{e, f})
			}
		}
	}
	return list
}

// highest returns the strata of the largest board in the top third of a measure: the
// long searches, which fill a solution's tables and reach its caps.
func (g *generator) highest(by query.Measure) []stratum {
	size := slices.MaxFunc(g.entries, func(a, b store.Entry) int { return a.Size - b.Size }).Size
	largest := slices.DeleteFunc(slices.Clone(g.entries), func(e store.Entry) bool { return e.Size < size })
	most := by.Most(largest...)
	return slices.DeleteFunc(g.strata(by, largest...), func(s stratum) bool { return 3*s.filter.Min < 2*most })
}

// roundRobin yields from each stratum in turn, so that rare kinds are as frequent as
// common ones. A stratum draws four times as many each time, until it has drawn all.
func (g *generator) roundRobin(ctx context.Context, strata []stratum) iter.Seq[query.Case] {
	type queue struct {
		stratum
		drawn int // the size of the last draw
		left  []query.Case
	}
	return func(yield func(query.Case) bool) {
		queues := make([]*queue, len(strata))
		for i, s := range strata {
			queues[i] = &queue{stratum: s}
		}
		Shuffle(g.random, queues)
		for len(queues) > 0 {
			for _, q := range queues {
				if len(q.left) == 0 {
					q.drawn = max(4*q.drawn+1, q.minDraw())
					q.left = g.sample(ctx, q.filter, q.drawn, q.entry.Table)
				}
				if len(q.left) == 0 || !yield(q.left[0]) {
					return
				}
				q.left = q.left[1:]
			}
			queues = slices.DeleteFunc(queues, func(q *queue) bool { return len(q.left) == 0 && int64(q.drawn) >= q.filter.Count(q.entry) })
		}
	}
}
