// Package suite chooses test cases that wrong solutions fail. Uniform random boards
// do not: nearly all are solvable, short, and indifferent to the rules' fine points.
package suite

import (
	"cmp"
	"context"
	"fmt"
	"math/rand/v2"
	"slices"

	"github.com/exitgrid/exitgrid/game"
	"github.com/exitgrid/exitgrid/query"
	"github.com/exitgrid/exitgrid/store"
)

// A Request says which cases to choose from, and how many.
type Request struct {
	Tables  []store.Table
	Filter  query.Filter
	Count   int
	Seed    uint64
	Uniform bool // every start as likely as any other, in place of the strong ones
}

// A TooFewError says that there are not so many distinct starts.
type TooFewError struct {
	Wanted int
	Have   int64
}

func (e *TooFewError) Error() string {
	switch e.Have {
	case 0:
		return "no start meets the filter"
	case 1:
		return fmt.Sprintf("only 1 start meets the filter, and %d are wanted", e.Wanted)
	}
	return fmt.Sprintf("only %d starts meet the filter, and %d are wanted", e.Have, e.Wanted)
}

// Choose returns distinct cases in a shuffled order, the same for the same request.
func Choose(ctx context.Context, db *query.DB, r Request) ([]query.Case, error) {
	entries, err := db.Entries(r.Tables)
	if err != nil {
		return nil, err
	}
	entries = slices.DeleteFunc(entries, func(e store.Entry) bool { return r.Filter.Count(e) == 0 })
	if have := r.Filter.Count(entries...); have < int64(r.Count) {
		return nil, &TooFewError{r.Count, have}
	}
	c := &chooser{Request: r, Rand: Seeded(r.Seed), db: db, entries: entries, taken: map[game.Position]bool{}}
	if r.Uniform {
		c.cases, c.err = db.Sample(ctx, c.Rand, r.Tables, r.Filter, r.Count)
	} else {
		c.cover(ctx)
		c.fill(ctx)
	}
	if c.err != nil {
		return nil, c.err
	}
	Mix(c.Rand, c.cases)
	return c.cases, nil
}

// Seeded returns the random numbers of a seed.
func Seeded(seed uint64) *rand.Rand { return rand.New(rand.NewPCG(seed, 3034)) }

// Mix shuffles a list.
func Mix[T any](r *rand.Rand, list []T) {
	r.Shuffle(len(list), func(i, j int) { list[i], list[j] = list[j], list[i] })
}

// A chooser takes cases until it has enough or has failed; after that its steps do nothing.
type chooser struct {
	Request
	*rand.Rand
	db      *query.DB
	entries []store.Entry // those with a start that meets the filter
	cases   []query.Case
	taken   map[game.Position]bool
	err     error
}

func (c *chooser) done() bool { return c.err != nil || len(c.cases) == c.Count }

func (c *chooser) take(one query.Case) {
	if !c.done() && !c.taken[one.Position] && c.Filter.Meets(one) {
		c.cases, c.taken[one.Position] = append(c.cases, one), true
	}
}

func (c *chooser) sample(ctx context.Context, e store.Entry, f query.Filter, n int) (cases []query.Case) {
	if !c.done() {
		cases, c.err = c.db.Sample(ctx, c.Rand, []store.Table{e.Table}, f, n)
	}
	return cases
}

func (c *chooser) draw(ctx context.Context, e store.Entry, f query.Filter, n int) {
	for _, one := range c.sample(ctx, e, f, n) {
		c.take(one)
	}
}

// A stratum is the starts of one table that are alike in difficulty.
type stratum struct {
	entry  store.Entry
	filter query.Filter
}

// strata splits a table by detours, or by distance where the request limits that:
// the catalogue counts starts by either, but not by both.
func (c *chooser) strata(e store.Entry) (list []stratum) {
	by := cmp.Or(c.Filter.By, query.ByDetours)
	for value := game.Unsolvable; value <= by.Most(e); value++ {
		if f := query.Only(by, value); c.allows(value) && f.Count(e) > 0 {
			list = append(list, stratum{e, f})
		}
	}
	return list
}

// fill deals the rest evenly over all strata, so rare kinds are as frequent as common
// ones. A draw may repeat what is taken, so it goes round until there are enough.
func (c *chooser) fill(ctx context.Context) {
	var strata []stratum
	for _, e := range c.entries {
		strata = append(strata, c.strata(e)...)
	}
	for each := 0; !c.done() && len(strata) > 0; {
		each += each/2 + (c.Count-len(c.cases)-1)/len(strata) + 1
		Mix(c.Rand, strata)
		for _, s := range strata {
			c.draw(ctx, s.entry, s.filter, each)
		}
		strata = slices.DeleteFunc(strata, func(s stratum) bool { return s.filter.Count(s.entry) <= int64(each) })
	}
}

func (c *chooser) allows(value int) bool {
	return c.Filter == query.Filter{} || c.Filter.Min <= value && value <= c.Filter.Max
}
