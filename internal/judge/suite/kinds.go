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

// A kind is a sort of case that finds one sort of mistake.
type kind struct {
	from int    // how many cases are emitted before it joins in
	emit func() // emits its share of a round
}

// kinds lists the kinds. One joins in when it becomes worth its cost.
func (g *generator) kinds(ctx context.Context) []kind {
	const file = game.ContestCases
	kinds := []kind{
		// This kind holds every start, so it runs until the stream ends.
		{0, g.share(2, g.roundRobin(ctx, g.strata(g.measure(), g.entries...)))},
		// Near twins are of the case before them: here any board, and below a long search.
		{0, g.nearTwins()},
		// Chosen cases have blind spots that uniform ones do not.
		{0, g.share(5, g.uniform(ctx, 16))},
		// The cover gives the first file its long searches.
		{file, g.share(5, g.roundRobin(ctx, g.highest(query.ByDetours)))},
		{file, g.share(5, g.roundRobin(ctx, g.highest(query.ByDistance)))},
		{file, g.nearTwins()},
		// A few files have no room for these two, whose cases are weak one by one.
		{5 * file, g.shareOfPool(ctx, 30, func() iter.Seq[query.Case] { return g.narrowest(g.pool.starts) })},
		{20 * file, g.share(12, g.smallTables(ctx))},
	}
	for i, f := range families {
		kinds = append(kinds, kind{f.from, g.shareOfPool(ctx, f.share, func() iter.Seq[query.Case] { return g.pool.orders[i] })})
	}
	return kinds
}

// share returns a function that emits the next n new cases of a sequence.
func (g *generator) share(n int, cases iter.Seq[query.Case]) func() {
	next, stop := iter.Pull(cases)
	g.stops = append(g.stops, stop)
	return func() {
		for goal := len(g.emitted) + n; len(g.emitted) < goal && !g.done(); {
			c, ok := next()
			if !ok {
				return
			}
			g.emit(c)
		}
	}
}

// emitRounds emits from the kinds in turn, so that a slow solution gets some of each,
// until the stream is so long or has no more.
func (g *generator) emitRounds(kinds []kind, until int) {
	for before := -1; before < len(g.emitted) && len(g.emitted) < until; {
		before = len(g.emitted)
		for _, k := range kinds {
			if before >= k.from && !g.done() {
				k.emit()
			}
		}
	}
}

// uniform yields every start in a random order, with repeats. It draws n, and then
// twice as many each time, until one draw has held them all.
func (g *generator) uniform(ctx context.Context, n int) iter.Seq[query.Case] {
	return func(yield func(query.Case) bool) {
		for ; ; n *= 2 {
			cases := g.sample(ctx, g.request.Filter, n, g.request.Tables...)
			Shuffle(g.random, cases)
			for _, c := range cases {
				if !yield(c) {
					return
				}
			}
			if len(cases) < n {
				return
			}
		}
	}
}

// SmallTable is the most starts, at one exit, of a table that can be tried in full.
const SmallTable = 10_000

// smallTables yields every start of the small tables, the smallest table first.
func (g *generator) smallTables(ctx context.Context) iter.Seq[query.Case] {
	return func(yield func(query.Case) bool) {
		byStarts := func(a, b store.Entry) int { return cmp.Compare(a.Starts(), b.Starts()) }
		for _, e := range slices.SortedStableFunc(slices.Values(g.entries), byStarts) {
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
