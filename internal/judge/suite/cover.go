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

// cover takes one of each kind of case, the kinds that catch the most first.
func (c *chooser) cover(ctx context.Context) {
	// The largest tables are the likeliest to break a limit on time, memory or depth.
	largest := slices.Clone(c.entries)
	Mix(c.Rand, largest)
	slices.SortStableFunc(largest, func(a, b store.Entry) int { return cmp.Or(b.Size-a.Size, b.Pieces-a.Pieces) })
	var shapes [][]store.Entry // by size and pieces
	for i, e := range largest {
		if i == 0 || e.Size != largest[i-1].Size || e.Pieces != largest[i-1].Pieces {
			shapes = append(shapes, nil)
		}
		shapes[len(shapes)-1] = append(shapes[len(shapes)-1], e)
	}

	c.coverLongest(ctx, largest)
	c.ensure(ctx, largest, query.Only(query.ByDistance, game.Unsolvable))
	c.coverDetours(ctx, largest)
	c.coverFinePoints(ctx, largest)
	c.coverForced(ctx)
	for _, shape := range shapes {
		c.coverLongest(ctx, shape)
		c.ensure(ctx, shape, c.Filter)
	}
	c.coverExits(ctx, largest)
	for _, shape := range shapes {
		c.ensure(ctx, shape, query.Only(query.ByDistance, game.Unsolvable))
	}
	for _, shape := range shapes[:min(len(shapes), 1)] {
		c.coverDetours(ctx, shape)
	}
}

func (c *chooser) keep(cases ...query.Case) {
	for _, one := range cases {
		if c.take(one) {
			c.covered = append(c.covered, one)
		}
	}
}

// coverForced takes the most unusual of the forced starts that are quick to find.
func (c *chooser) coverForced(ctx context.Context) {
	forced := c.findForced(ctx, briefReading)
	c.keepSome(c.turned(forced.sole), 24)
	c.keepSome(c.settled(ctx, forced.unread), 8)
}

func (c *chooser) keepSome(cases iter.Seq[query.Case], n int) {
	for one := range cases {
		c.keep(one)
		if n--; n == 0 {
			return
		}
	}
}

func inTable(one query.Case, t store.Table) bool {
	return store.TableFor(one.Position.Size(), one.Position.Pieces(), one.Position.Exit()) == t
}

// ensure draws a start that meets a filter from the first table that has one,
// unless such a start of any of the tables is taken.
func (c *chooser) ensure(ctx context.Context, entries []store.Entry, f query.Filter) {
	for _, e := range entries {
		if slices.ContainsFunc(c.covered, func(one query.Case) bool { return f.Meets(one) && inTable(one, e.Table) }) {
			return
		}
	}
	if i := slices.IndexFunc(entries, func(e store.Entry) bool { return f.Count(e) > 0 }); i >= 0 {
		c.keep(c.sample(ctx, f, 1, entries[i].Table)...)
	}
}

func (c *chooser) coverLongest(ctx context.Context, entries []store.Entry) {
	longest := query.ByDistance.Most(entries...)
	if c.Filter.By == query.ByDistance {
		longest = min(longest, c.Filter.Max)
	}
	c.ensure(ctx, entries, query.Only(query.ByDistance, longest))
}

func (c *chooser) coverDetours(ctx context.Context, entries []store.Entry) {
	for detours := query.ByDetours.Most(entries...); detours >= 0; detours-- {
		c.ensure(ctx, entries, query.Only(query.ByDetours, detours))
	}
}

// coverExits takes a start for every exit cell, with the most pieces that it has one for.
func (c *chooser) coverExits(ctx context.Context, largest []store.Entry) {
	covered := map[store.Table]bool{}
	for _, e := range largest {
		board := store.Table{Size: e.Size, Exit: e.Exit}
		if covered[board] {
			continue
		}
		covered[board] = true
		// A solvable start tells more than a -1, which many a fault gives too.
		strata := c.strata(c.measure(), e)
		if len(strata) > 1 && strata[0].filter.Min == game.Unsolvable {
			strata = strata[1:]
		}
		for _, exit := range e.Exits() {
			if slices.ContainsFunc(c.covered, func(one query.Case) bool { return one.Position.Exit() == exit && inTable(one, e.Table) }) {
				continue
			}
			for _, one := range c.sample(ctx, strata[c.IntN(len(strata))].filter, 1, e.Table) {
				c.keep(c.turnTo(one, exit))
			}
		}
	}
}

// turnTo returns an image of a case with the exit on a cell of the same class.
func (c *chooser) turnTo(one query.Case, exit game.Cell) query.Case {
	for {
		if image := game.Symmetry(c.IntN(int(game.Symmetries))).Position(one.Position); image.Exit() == exit {
			return query.Case{Position: image, Distance: one.Distance}
		}
	}
}

const (
	// witnesses is how many starts are taken for each misreading.
	witnesses = 2
	// candidatesEach is how many starts of each stratum are tried as witnesses.
	candidatesEach = 8
	// These bound the positions searched for one misreading, in all and from one start.
	searchBudget, startBudget = 40_000, 4_000
	// drawingBudget bounds the candidates drawn from tables that are not small.
	drawingBudget = 400
)

// coverFinePoints takes starts whose answer changes if a rule is misread. It looks
// on the smallest boards first, where trying a misreading is quick.
func (c *chooser) coverFinePoints(ctx context.Context, largest []store.Entry) {
	var found, spent [misreadings]int
	drawn := 0
	for _, e := range slices.Backward(largest) {
		var candidates []query.Case
		for m := range misreadings {
			if found[m] == witnesses || spent[m] >= searchBudget || e.Pieces == 1 {
				continue
			}
			if candidates == nil && drawn < drawingBudget {
				if candidates = c.candidates(ctx, e); e.Starts() > smallTable {
					drawn += len(candidates)
				}
			}
			// One from a table at most, so that the two are unlike.
			for _, one := range candidates {
				budget := min(startBudget, searchBudget-spent[m])
				spent[m] += budget
				changes := m.changes(one, &budget)
				if spent[m] -= max(budget, 0); changes {
					c.keep(one)
					found[m]++
					break
				}
			}
		}
	}
}

// candidates draws from each stratum that is quick to draw from. The starts nearest
// the exit come first, since they take the least search.
func (c *chooser) candidates(ctx context.Context, e store.Entry) (cases []query.Case) {
	const rarest = 200
	for _, s := range c.strata(c.measure(), e) {
		if e.Starts() <= smallTable || c.Filter.Count(e) <= rarest*s.filter.Count(e) {
			cases = append(cases, c.sample(ctx, s.filter, candidatesEach, e.Table)...)
		}
	}
	slices.SortStableFunc(cases, func(a, b query.Case) int { return a.Position.Manhattan() - b.Position.Manhattan() })
	return cases
}
