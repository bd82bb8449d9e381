package suite

import (
	"cmp"
	"context"
	"iter"
	"math"
	"slices"

	"github.com/exitgrid/exitgrid/game"
	"github.com/exitgrid/exitgrid/query"
	"github.com/exitgrid/exitgrid/store"
)

// A kind is a supply of cases that find one sort of mistake. It may repeat itself.
type kind struct {
	next  func() (query.Case, bool)
	share int // how many it gives in its turn
}

// goOn takes all that cover has left. The kinds join in as they become worth their cost.
func (c *chooser) goOn(ctx context.Context) {
	var kinds []kind
	var stops []func()
	add := func(share int, cases iter.Seq[query.Case]) {
		next, stop := iter.Pull(cases)
		kinds, stops = append(kinds, kind{next, share}), append(stops, stop)
	}
	defer func() {
		for _, stop := range stops {
			stop()
		}
	}()

	// This one alone holds every start, and so sees the stream to its end.
	add(2, c.deal(ctx, c.strata(c.measure(), c.entries...)))
	// In huge tables the highest values are dear to draw, and one file does without.
	if slices.ContainsFunc(c.entries, isHuge) && !c.interleave(kinds, game.ContestCases) {
		return
	}
	add(2, c.deal(ctx, c.highest(query.ByDetours)))
	add(3, c.deal(ctx, c.highest(query.ByDistance)))
	if !c.interleave(kinds, game.ContestCases) {
		return
	}
	forced := c.findForced(ctx, fullReading)
	add(5, c.turned(forced.sole))
	add(4, c.turned(forced.others))
	add(4, c.settled(ctx, forced.unread))
	// A few files have no room for cases that tell so little one by one.
	if !c.interleave(kinds, 20*game.ContestCases) {
		return
	}
	add(6, c.smallTables(ctx))
	if c.interleave(kinds, 50*game.ContestCases) {
		add(8, c.crowded(ctx))
		c.interleave(kinds, math.MaxInt)
	}
}

// interleave takes from the kinds in turn, so that a slow solution meets some of
// each, until so many are taken in all. It reports whether there may be more.
func (c *chooser) interleave(kinds []kind, until int) bool {
	for len(c.taken) < until {
		before := len(c.taken)
		for _, k := range kinds {
			for given := 0; given < k.share && !c.done(); {
				one, ok := k.next()
				if !ok {
					break
				}
				if c.take(one) {
					given++
				}
			}
		}
		if len(c.taken) == before {
			return false
		}
	}
	return !c.done()
}

// A stratum is the starts of one table that are alike in difficulty.
type stratum struct {
	entry  store.Entry
	filter query.Filter
}

func isHuge(e store.Entry) bool { return e.Starts() > fullReading }

// leastDraw is large for starts so rare that Sample reads slabs to find them, which
// costs as much for one as for many.
func (s stratum) leastDraw() int {
	const rare, many = 2000, 32
	if isHuge(s.entry) && rare*s.filter.Count(s.entry) < (query.Filter{}).Count(s.entry) {
		return many
	}
	return 1
}

// measure returns what the strata go by that hold every start between them.
func (c *chooser) measure() query.Measure { return cmp.Or(c.Filter.By, query.ByDetours) }

// strata splits tables by a measure. The catalogue counts starts by distance or by
// detours but not by both, so there are none by the measure that the filter is not.
func (c *chooser) strata(by query.Measure, entries ...store.Entry) (list []stratum) {
	for _, e := range entries {
		for value := game.Unsolvable; value <= by.Most(e); value++ {
			allowed := c.Filter.By == 0 || c.Filter.By == by && c.Filter.Min <= value && value <= c.Filter.Max
			if f := query.Only(by, value); allowed && f.Count(e) > 0 {
				list = append(list, stratum{e, f})
			}
		}
	}
	return list
}

// highest returns the strata in the top third of a measure: the long searches,
// which fill a solution's tables and reach its caps.
func (c *chooser) highest(by query.Measure) []stratum {
	most := by.Most(c.entries...)
	return slices.DeleteFunc(c.strata(by, c.entries...), func(s stratum) bool { return 3*s.filter.Min < 2*most })
}

// deal yields from each stratum in turn, so that rare kinds are as frequent as
// common ones. Each draws ever more at a time, until one draw has held all of it.
func (c *chooser) deal(ctx context.Context, strata []stratum) iter.Seq[query.Case] {
	type pile struct {
		stratum
		drawn int // by the last draw
		left  []query.Case
	}
	return func(yield func(query.Case) bool) {
		piles := make([]*pile, len(strata))
		for i, s := range strata {
			piles[i] = &pile{stratum: s}
		}
		Mix(c.Rand, piles)
		for len(piles) > 0 {
			for _, p := range piles {
				if len(p.left) == 0 {
					p.drawn = max(4*p.drawn+1, p.leastDraw())
					p.left = c.sample(ctx, p.filter, p.drawn, p.entry.Table)
				}
				if len(p.left) == 0 || !yield(p.left[0]) {
					return
				}
				p.left = p.left[1:]
			}
			piles = slices.DeleteFunc(piles, func(p *pile) bool { return len(p.left) == 0 && int64(p.drawn) >= p.filter.Count(p.entry) })
		}
	}
}

// fewestFirst returns the tables by their number of starts.
func (c *chooser) fewestFirst() []store.Entry {
	return slices.SortedStableFunc(slices.Values(c.entries), func(a, b store.Entry) int { return cmp.Compare(a.Starts(), b.Starts()) })
}

// smallTable is the most starts, at one exit, of a table that is soon tried in full.
const smallTable = 10_000

// smallTables yields every start of the small tables, the least first.
func (c *chooser) smallTables(ctx context.Context) iter.Seq[query.Case] {
	return func(yield func(query.Case) bool) {
		for _, e := range c.fewestFirst() {
			if e.Starts() > smallTable {
				return
			}
			for _, one := range c.sample(ctx, c.Filter, int(c.Filter.Count(e)), e.Table) {
				if !yield(one) {
					return
				}
			}
		}
	}
}

// crowded yields one of each set of twins in the small tables, the most detours first.
// They are quick to solve, and hold manoeuvres that no start's first move shows, such
// as waiting on the exit. In full, the same tables take eight times as long to reach them.
func (c *chooser) crowded(ctx context.Context) iter.Seq[query.Case] {
	return func(yield func(query.Case) bool) {
		var cases []query.Case
		for _, e := range c.entries {
			if e.Starts() > smallTable {
				continue
			}
			for one, err := range c.db.Starts(ctx, e.Table, withDetours) {
				if err != nil {
					c.err = err
					return
				}
				if one.Position == one.Position.Canonical() {
					one.Position = game.Symmetry(c.IntN(int(game.Symmetries))).Position(one.Position)
					cases = append(cases, one)
				}
			}
		}
		Mix(c.Rand, cases)
		slices.SortStableFunc(cases, func(a, b query.Case) int { return b.Detours() - a.Detours() })
		slices.Values(cases)(yield)
	}
}
