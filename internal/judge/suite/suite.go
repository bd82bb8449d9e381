// Package suite chooses test cases that wrong solutions fail. Uniform random boards
// do not: nearly all are solvable, short, and indifferent to the rules' fine points.
//
// The strong cases are one stream. It opens with one of each kind (cover.go), and
// goes on with the kinds in turn (kinds.go), so that any beginning of it is strong.
// Every search is bounded by a count of work, so the seed alone fixes the stream.
package suite

import (
	"context"
	"fmt"
	"iter"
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
	NoTwins bool // no two cases that turning or mirroring makes the same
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

// Choose returns the first r.Count cases of the stream, shuffled.
func Choose(ctx context.Context, db *query.DB, r Request) ([]query.Case, error) {
	entries, err := db.Entries(r.Tables)
	if err != nil || r.Count <= 0 {
		return nil, err
	}
	// The catalogue does not count twins, so without them only the stream's end tells.
	if have := r.Filter.Count(entries...); have < int64(r.Count) && !r.NoTwins {
		return nil, &TooFewError{r.Count, have}
	}
	if r.Uniform && !r.NoTwins {
		// One draw is distinct already, and a large one has no memory to spare.
		random := Seeded(r.Seed)
		cases, err := db.Sample(ctx, random, r.Tables, r.Filter, r.Count)
		Mix(random, cases)
		return cases, err
	}
	var cases []query.Case
	for one, err := range Stream(ctx, db, r) {
		if err != nil {
			return nil, err
		}
		if cases = append(cases, one); len(cases) == r.Count {
			if !r.Uniform {
				Mix(Seeded(r.Seed), cases)
			}
			return cases, nil
		}
	}
	return nil, &TooFewError{r.Count, int64(len(cases))}
}

// Stream yields every start that a request allows, once, the most telling first.
// It works only as far as the caller goes, and r.Count does not end it. An error
// is the last thing that it yields.
func Stream(ctx context.Context, db *query.DB, r Request) iter.Seq2[query.Case, error] {
	return func(yield func(query.Case, error) bool) {
		c := &chooser{Request: r, Rand: Seeded(r.Seed), db: db, taken: map[game.Position]struct{}{}, yield: yield}
		c.entries, c.err = db.Entries(r.Tables)
		c.entries = slices.DeleteFunc(c.entries, func(e store.Entry) bool { return r.Filter.Count(e) == 0 })
		switch {
		case len(c.entries) == 0:
		case r.Uniform:
			c.drawUniformly(ctx)
		default:
			c.cover(ctx)
			c.goOn(ctx)
		}
		if c.err != nil && !c.stopped {
			yield(query.Case{}, c.err)
		}
	}
}

// Seeded returns the random numbers of a seed.
func Seeded(seed uint64) *rand.Rand { return rand.New(rand.NewPCG(seed, 3034)) }

// Mix shuffles a list.
func Mix[T any](r *rand.Rand, list []T) {
	r.Shuffle(len(list), func(i, j int) { list[i], list[j] = list[j], list[i] })
}

// A chooser takes cases until its caller stops or it has failed; after that its
// steps do nothing.
type chooser struct {
	Request
	*rand.Rand
	db      *query.DB
	entries []store.Entry // those with a start that meets the filter
	covered []query.Case  // what cover has taken
	taken   map[game.Position]struct{}
	yield   func(query.Case, error) bool
	stopped bool
	err     error
}

func (c *chooser) done() bool { return c.err != nil || c.stopped }

// take yields a case, unless it is a repeat or the filter refuses it.
func (c *chooser) take(one query.Case) (took bool) {
	if c.done() || !c.Filter.Meets(one) {
		return false
	}
	key, before := one.Position, len(c.taken)
	if c.NoTwins {
		key = key.Canonical()
	}
	if c.taken[key] = struct{}{}; len(c.taken) == before {
		return false
	}
	c.stopped = !c.yield(one, nil)
	return true
}

func (c *chooser) sample(ctx context.Context, f query.Filter, n int, tables ...store.Table) (cases []query.Case) {
	if !c.done() {
		cases, c.err = c.db.Sample(ctx, c.Rand, tables, f, n)
	}
	return cases
}

// drawUniformly draws twice as many each time, until one draw has held them all.
func (c *chooser) drawUniformly(ctx context.Context) {
	for n := max(c.Count, 1); !c.done(); n *= 2 {
		cases := c.sample(ctx, c.Filter, n, c.Tables...)
		Mix(c.Rand, cases)
		for _, one := range cases {
			c.take(one)
		}
		if len(cases) < n {
			return
		}
	}
}
