package suite

import (
	"cmp"
	"context"
	"slices"

	"github.com/exitgrid/exitgrid/game"
	"github.com/exitgrid/exitgrid/query"
	"github.com/exitgrid/exitgrid/store"
)

// largestFirst returns the tables by size and then by pieces. The largest are the
// likeliest to break a limit on time, memory or depth.
func (g *generator) largestFirst() []store.Entry {
	largest := slices.Clone(g.entries)
	Shuffle(g.random, largest)
	slices.SortStableFunc(largest, func(a, b store.Entry) int { return cmp.Or(b.Size-a.Size, b.Pieces-a.Pieces) })
	return largest
}

// coverRules emits the few cases that catch the most.
func (g *generator) coverRules(ctx context.Context, largest []store.Entry) {
	g.coverLongest(ctx, largest)
	g.ensure(ctx, largest, query.Only(query.ByDistance, game.Unsolvable))
	g.coverDetours(ctx, largest)
	g.coverWrongRules(ctx, largest)
}

// coverTables emits a case for every size, number of pieces and exit that has none yet.
func (g *generator) coverTables(ctx context.Context, largest []store.Entry) {
	var shapes [][]store.Entry // by size and pieces
	for i, e := range largest {
		if i == 0 || e.Size != largest[i-1].Size || e.Pieces != largest[i-1].Pieces {
			shapes = append(shapes, nil)
		}
		shapes[len(shapes)-1] = append(shapes[len(shapes)-1], e)
	}

	for _, shape := range shapes {
		g.coverLongest(ctx, shape)
		g.ensure(ctx, shape, g.request.Filter)
	}
	g.coverExits(ctx, largest)
	for _, shape := range shapes {
		g.ensure(ctx, shape, query.Only(query.ByDistance, game.Unsolvable))
	}
	g.coverDetours(ctx, shapes[0])
}

func inTable(c query.Case, t store.Table) bool {
	return store.TableFor(c.Position.Size(), c.Position.Pieces(), c.Position.Exit()) == t
}

// ensure draws a start that a filter accepts from the first table that has one,
// unless such a start of any of the tables has been emitted.
func (g *generator) ensure(ctx context.Context, entries []store.Entry, f query.Filter) {
	for _, e := range entries {
		if slices.ContainsFunc(g.opening, func(c query.Case) bool { return f.Meets(c) && inTable(c, e.Table) }) {
			return
		}
	}
	if i := slices.IndexFunc(entries, func(e store.Entry) bool { return f.Count(e) > 0 }); i >= 0 {
		g.emit(g.sample(ctx, f, 1, entries[i].Table)...)
	}
}

func (g *generator) coverLongest(ctx context.Context, entries []store.Entry) {
	longest := query.ByDistance.Most(entries...)
	if g.request.Filter.By == query.ByDistance {
		longest = min(longest, g.request.Filter.Max)
	}
	g.ensure(ctx, entries, query.Only(query.ByDistance, longest))
}

func (g *generator) coverDetours(ctx context.Context, entries []store.Entry) {
	for detours := query.ByDetours.Most(entries...); detours >= 0; detours-- {
		g.ensure(ctx, entries, query.Only(query.ByDetours, detours))
	}
}

// coverExits emits a start for every exit cell, with as many pieces as possible.
func (g *generator) coverExits(ctx context.Context, largest []store.Entry) {
	covered := map[store.Table]bool{}
	for _, e := range largest {
		board := store.Table{Size: e.Size, Exit: e.Exit}
		if covered[board] {
			continue
		}
		covered[board] = true
		// A solvable start tells more than a -1, which many a fault gives too.
		strata := g.strata(g.measure(), e)
		if len(strata) > 1 && strata[0].filter.Min == game.Unsolvable {
			strata = strata[1:]
		}
		for _, exit := range e.Exits() {
			if slices.ContainsFunc(g.opening, func(c query.Case) bool { return c.Position.Exit() == exit && inTable(c, e.Table) }) {
				continue
			}
			for _, c := range g.sample(ctx, strata[g.random.IntN(len(strata))].filter, 1, e.Table) {
				for c.Position.Exit() != exit {
					c = RandomImage(g.random, c)
				}
				g.emit(c)
			}
		}
	}
}

const (
	witnesses      = 2      // starts to emit for each wrong rule
	candidatesEach = 8      // starts of each stratum to try as witnesses
	ruleBudget     = 40_000 // positions to search for each wrong rule
	drawBudget     = 400    // candidates to draw from tables that are not small
)

// coverWrongRules emits starts whose answer changes under a wrong rule. It looks
// on the smallest boards first, where the search is quick.
func (g *generator) coverWrongRules(ctx context.Context, largest []store.Entry) {
	found, spent, drawn := make([]int, len(Misreadings)), make([]int, len(Misreadings)), 0
	for _, e := range slices.Backward(largest) {
		var candidates []query.Case
		for i, rule := range Misreadings {
			if found[i] == witnesses || spent[i] >= ruleBudget || e.Pieces == 1 {
				continue
			}
			if candidates == nil && drawn < drawBudget {
				if candidates = g.candidates(ctx, e); e.Starts() > SmallTable {
					drawn += len(candidates)
				}
			}
			// A table gives one witness at most, so that the two are unlike.
			for _, c := range candidates {
				changes, searched, err := rule.changesWithin(g.db, c, min(searchLimit, ruleBudget-spent[i]))
				if spent[i], g.err = spent[i]+searched, cmp.Or(g.err, err); changes {
					g.emit(c)
					found[i]++
					break
				}
			}
		}
	}
}

// candidates draws from each stratum that is quick to draw from. The starts nearest
// the exit come first, since they take the least search.
func (g *generator) candidates(ctx context.Context, e store.Entry) (cases []query.Case) {
	const rarest = 200
	for _, s := range g.strata(g.measure(), e) {
		if e.Starts() <= SmallTable || g.request.Filter.Count(e) <= rarest*s.filter.Count(e) {
			cases = append(cases, g.sample(ctx, s.filter, candidatesEach, e.Table)...)
		}
	}
	slices.SortStableFunc(cases, func(a, b query.Case) int { return a.Position.Manhattan() - b.Position.Manhattan() })
	return cases
}
