// Package suite chooses test cases that wrong solutions fail. Uniform random boards
// do not: nearly all are solvable, short, and indifferent to the rules' fine points.
package suite

import (
	"context"
	"fmt"
	"slices"

	"github.com/exitgrid/exitgrid/game"
	"github.com/exitgrid/exitgrid/internal/starts"
	"github.com/exitgrid/exitgrid/query"
	"github.com/exitgrid/exitgrid/store"
)

// A Request says which cases to choose from, and how many.
type Request struct {
	Tables  []store.Table
	Filter  starts.Filter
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
func Choose(ctx context.Context, db *query.DB, r Request) ([]starts.Case, error) {
	entries, err := starts.Entries(db, r.Tables)
	if err != nil {
		return nil, err
	}
	entries = slices.DeleteFunc(entries, func(e store.Entry) bool { return r.Filter.Count(e) == 0 })
	var have int64
	for _, e := range entries {
		have += starts.Population(e, r.Filter)
	}
	if have < int64(r.Count) {
		return nil, &TooFewError{r.Count, have}
	}
	c := &chooser{Request: r, Drawer: starts.NewDrawer(db, r.Seed), entries: entries, taken: map[game.Position]bool{}}
	if r.Uniform {
		for i, n := range c.Share(entries, r.Filter, r.Count) {
			c.draw(ctx, entries[i], r.Filter, n)
		}
	} else {
		c.cover(ctx)
		c.fill(ctx)
	}
	if c.err != nil {
		return nil, c.err
	}
	starts.Mix(c.Drawer, c.cases)
	return c.cases, nil
}

// A chooser takes cases until it has enough or has failed; after that its steps do nothing.
type chooser struct {
	Request
	starts.Drawer
	entries []store.Entry // those with a start that meets the filter
	cases   []starts.Case
	taken   map[game.Position]bool
	err     error
}

func (c *chooser) done() bool { return c.err != nil || len(c.cases) == c.Count }

func (c *chooser) take(one starts.Case) {
	if !c.done() && !c.taken[one.Position] && c.Filter.Meets(one) {
		c.cases, c.taken[one.Position] = append(c.cases, one), true
	}
}

func (c *chooser) sample(ctx context.Context, e store.Entry, f starts.Filter, n int) (cases []starts.Case) {
	if !c.done() {
		cases, c.err = c.Draw(ctx, e, f, n)
	}
	return cases
}

func (c *chooser) draw(ctx context.Context, e store.Entry, f starts.Filter, n int) {
	for _, one := range c.sample(ctx, e, f, n) {
		c.take(one)
	}
}

// A stratum is the starts of one table that are alike in difficulty.
type stratum struct {
	entry  store.Entry
	filter starts.Filter
}

// strata splits a table by detours, or by distance where the request limits that:
// the catalogue counts starts by either, but not by both.
func (c *chooser) strata(e store.Entry) (list []stratum) {
	byDetours := c.Filter == starts.Any
	for value := game.Unsolvable; value < len(e.ByDistance); value++ {
		f := starts.Filter{Span: starts.Span{Min: value, Max: value}, ByDetours: byDetours}
		if c.Filter.Has(value) && f.Count(e) > 0 {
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
		starts.Mix(c.Drawer, strata)
		for _, s := range strata {
			c.draw(ctx, s.entry, s.filter, each)
		}
		strata = slices.DeleteFunc(strata, func(s stratum) bool { return starts.Population(s.entry, s.filter) <= int64(each) })
	}
}
