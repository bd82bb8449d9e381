package suite

import (
	"cmp"
	"context"
	"iter"
	"slices"
	"sync"

	"github.com/exitgrid/exitgrid/game"
	"github.com/exitgrid/exitgrid/query"
	"github.com/exitgrid/exitgrid/store"
)

// A kind is a source of cases that find one sort of mistake. It may repeat itself.
type kind struct {
	from  int // how many cases are emitted before it joins in
	share int // how many it gives in each round
	cases iter.Seq[query.Case]
}

// kinds lists what follows the cover. A kind joins in when it becomes worth its cost.
func (g *generator) kinds(ctx context.Context) []kind {
	const file = game.ContestCases
	// In huge tables the highest values are slow to draw, so the first file does without.
	highestFrom := 0
	if slices.ContainsFunc(g.entries, isHuge) {
		highestFrom = file
	}
	forced := sync.OnceValue(func() forcedStarts { return g.findForced(ctx, fullScan) })
	return []kind{
		// This kind alone holds every start, so it runs until the stream ends.
		{0, 2, g.roundRobin(ctx, g.strata(g.measure(), g.entries...))},
		{highestFrom, 2, g.roundRobin(ctx, g.highest(query.ByDetours))},
		{highestFrom, 3, g.roundRobin(ctx, g.highest(query.ByDistance))},
		{file, 5, func(yield func(query.Case) bool) { g.images(forced().sole)(yield) }},
		{file, 4, func(yield func(query.Case) bool) { g.images(forced().others)(yield) }},
		{file, 4, func(yield func(query.Case) bool) { g.forcedByPlay(ctx, forced().unread)(yield) }},
		// A few files have no room for cases that are so weak one by one.
		{20 * file, 6, g.smallTables(ctx)},
		{50 * file, 8, g.crowded(ctx)},
	}
}

// emitKinds emits from the kinds in turn, so that a slow solution gets some of each.
func (g *generator) emitKinds(ctx context.Context) {
	kinds := g.kinds(ctx)
	pull := make([]func() (query.Case, bool), len(kinds))
	for i, k := range kinds {
		next, stop := iter.Pull(k.cases)
		defer stop()
		pull[i] = next
	}
	for before := -1; len(g.emitted) > before; {
		before = len(g.emitted)
		for i, k := range kinds {
			for given := 0; before >= k.from && given < k.share && !g.done(); {
				c, ok := pull[i]()
				if !ok {
					break
				}
				if g.emit(c) {
					given++
				}
			}
		}
	}
}

// A stratum is the starts of one table that are alike in difficulty.
type stratum struct {
	entry  store.Entry
	filter query.Filter
}

func isHuge(e store.Entry) bool { return e.Starts() > fullScan }

// minDraw is large for starts so rare that Sample reads slabs to find them, which
// costs as much for one as for many.
func (s stratum) minDraw() int {
	const rare, many = 2000, 32
	if isHuge(s.entry) && rare*s.filter.Count(s.entry) < (query.Filter{}).Count(s.entry) {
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

// highest returns the strata in the top third of a measure: the long searches,
// which fill a solution's tables and reach its caps.
func (g *generator) highest(by query.Measure) []stratum {
	most := by.Most(g.entries...)
	return slices.DeleteFunc(g.strata(by, g.entries...), func(s stratum) bool { return 3*s.filter.Min < 2*most })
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

// tablesBySize returns the tables by their number of starts.
func (g *generator) tablesBySize() []store.Entry {
	return slices.SortedStableFunc(slices.Values(g.entries), func(a, b store.Entry) int { return cmp.Compare(a.Starts(), b.Starts()) })
}

// SmallTable is the most starts, at one exit, of a table that can be tried in full.
const SmallTable = 10_000

// smallTables yields every start of the small tables, the smallest table first.
func (g *generator) smallTables(ctx context.Context) iter.Seq[query.Case] {
	return func(yield func(query.Case) bool) {
		for _, e := range g.tablesBySize() {
			if e.Starts() > SmallTable {
				return
			}
			for _, c := range g.sample(ctx, g.request.Filter, int(g.request.Filter.Count(e)), e.Table) {
				if !yield(c) {
					return
				}
			}
		}
	}
}

// crowded yields one of each set of twins in the small tables, the most detours first.
// They are quick to solve, and hold manoeuvres that no start's first move shows, such
// as waiting on the exit. In full, the same tables take eight times as long to reach them.
func (g *generator) crowded(ctx context.Context) iter.Seq[query.Case] {
	return func(yield func(query.Case) bool) {
		var cases []query.Case
		for _, e := range g.entries {
			if e.Starts() <= SmallTable {
				g.scan(ctx, e, func(c query.Case) { cases = append(cases, RandomImage(g.random, c)) })
			}
		}
		Shuffle(g.random, cases)
		slices.SortStableFunc(cases, func(a, b query.Case) int { return b.Detours() - a.Detours() })
		slices.Values(cases)(yield)
	}
}
