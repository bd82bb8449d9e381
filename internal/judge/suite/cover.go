package suite

import (
	"cmp"
	"context"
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

func inTable(one query.Case, t store.Table) bool {
	return store.TableFor(one.Position.Size(), one.Position.Pieces(), one.Position.Exit()) == t
}

// ensure draws a start that meets a filter from the first table that has one,
// unless such a start of any of the tables is taken.
func (c *chooser) ensure(ctx context.Context, entries []store.Entry, f query.Filter) {
	for _, e := range entries {
		if slices.ContainsFunc(c.cases, func(one query.Case) bool { return f.Meets(one) && inTable(one, e.Table) }) {
			return
		}
	}
	if i := slices.IndexFunc(entries, func(e store.Entry) bool { return f.Count(e) > 0 }); i >= 0 {
		c.draw(ctx, entries[i], f, 1)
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
		strata := c.strata(e)
		if len(strata) > 1 && strata[0].filter.Min == game.Unsolvable {
			strata = strata[1:]
		}
		for _, exit := range e.Table.Exits() {
			if slices.ContainsFunc(c.cases, func(one query.Case) bool { return one.Position.Exit() == exit && inTable(one, e.Table) }) {
				continue
			}
			for _, one := range c.sample(ctx, e, strata[c.IntN(len(strata))].filter, 1) {
				c.take(c.turnTo(one, exit))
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
	// searchBudget bounds the positions searched for one misreading.
	searchBudget = 400_000
)

// coverFinePoints takes starts whose answer changes if a rule is misread. It looks
// on the smallest boards first, where trying a misreading is quick.
func (c *chooser) coverFinePoints(ctx context.Context, largest []store.Entry) {
	var found, budgets [misreadings]int
	for m := range misreadings {
		budgets[m] = searchBudget
	}
	for _, e := range slices.Backward(largest) {
		var candidates []query.Case
		for m := range misreadings {
			if found[m] == witnesses || budgets[m] <= 0 || e.Pieces == 1 {
				continue
			}
			if candidates == nil {
				for _, s := range slices.Backward(c.strata(e)) {
					candidates = append(candidates, c.sample(ctx, e, s.filter, candidatesEach)...)
				}
			}
			// One from a table at most, so that the two are unlike.
			if i := slices.IndexFunc(candidates, func(one query.Case) bool { return m.changes(one, &budgets[m]) }); i >= 0 {
				c.take(candidates[i])
				found[m]++
			}
		}
	}
}
