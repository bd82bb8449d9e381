// Package suite chooses test cases that wrong solutions fail. Uniform random boards
// do not: nearly all are solvable, short, and indifferent to the rules' fine points.
//
// The strong cases are one stream. It takes from the kinds of case in turn (kinds.go),
// so that any prefix of it is strong. Its first file also holds the cover (cover.go):
// a case for each wrong rule, size, exit and number of detours.
// Most kinds are of forced starts (forced.go), grouped by the move (rarity.go) or by a trap
// that lies on their way (traps.go). Every search is bounded by a count of work, so the seed
// alone fixes the stream.
package suite

import (
	"context"
	"iter"
	"math"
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

// Stream yields every start that a request allows, once, the strongest first.
// It works only as far as the caller goes, and r.Count does not end it. An error
// is the last thing that it yields.
func Stream(ctx context.Context, db *query.DB, r Request) iter.Seq2[query.Case, error] {
	return func(yield func(query.Case, error) bool) {
		g := &generator{request: r, random: Seeded(r.Seed), db: db, emitted: map[game.Position]struct{}{}, yield: yield}
		g.entries, g.err = db.Entries(r.Tables)
		g.entries = slices.DeleteFunc(g.entries, func(e store.Entry) bool { return r.Filter.Count(e) == 0 })
		defer func() {
			for _, stop := range g.stops {
				stop()
			}
		}()
		if r.Uniform {
			g.share(math.MaxInt, g.uniform(ctx, max(r.Count, 1)))()
		} else if len(g.entries) > 0 {
			g.emitStrong(ctx)
		}
		if g.err != nil && !g.stopped {
			yield(query.Case{}, g.err)
		}
	}
}

// A generator produces one stream. Once the caller has stopped or an error has
// occurred, its methods do nothing.
type generator struct {
	request Request
	random  *rand.Rand
	db      *query.DB
	entries []store.Entry // the tables with a start that the filter accepts
	yield   func(query.Case, error) bool
	stops   []func() // of the sequences that are being pulled
	stopped bool
	err     error

	emitted map[game.Position]struct{}
	opening []query.Case // the first cases emitted, in which the cover looks for what it lacks
	last    query.Case
	pool    pool
}

const (
	// coverTablesFrom leaves the cover of the tables just room to end within the first file.
	coverTablesFrom = 85
	// longestOpening is more cases than the cover of any tables takes.
	longestOpening = 1000
)

func (g *generator) emitStrong(ctx context.Context) {
	kinds, largest := g.kinds(ctx), g.largestFirst()
	g.coverRules(ctx, largest)
	g.emitRounds(kinds, coverTablesFrom)
	g.coverTables(ctx, largest)
	g.emitRounds(kinds, math.MaxInt)
}

func (g *generator) done() bool { return g.err != nil || g.stopped }

// emit yields the cases that are new and that the filter accepts.
func (g *generator) emit(cases ...query.Case) {
	for _, c := range cases {
		key := c.Position
		if g.request.NoTwins {
			key = key.Canonical()
		}
		if _, repeat := g.emitted[key]; repeat || g.done() || !g.request.Filter.Meets(c) {
			continue
		}
		if len(g.opening) < longestOpening {
			g.opening = append(g.opening, c)
		}
		g.emitted[key], g.last = struct{}{}, c
		g.stopped = !g.yield(c, nil)
	}
}

// sample draws n starts. Strong cases need variety and not exact uniformity, for which
// a draw of rare starts would have to read the whole table.
func (g *generator) sample(ctx context.Context, f query.Filter, n int, tables ...store.Table) (cases []query.Case) {
	draw := g.db.QuickSample
	if g.request.Uniform {
		draw = g.db.Sample
	}
	if !g.done() {
		cases, g.err = draw(ctx, g.random, tables, f, n)
	}
	return cases
}

// Seeded returns the random numbers of a seed.
func Seeded(seed uint64) *rand.Rand { return rand.New(rand.NewPCG(seed, 3034)) }

// Shuffle puts a list in a random order.
func Shuffle[T any](r *rand.Rand, list []T) {
	r.Shuffle(len(list), func(i, j int) { list[i], list[j] = list[j], list[i] })
}

// RandomImage returns a case turned or mirrored at random.
func RandomImage(r *rand.Rand, c query.Case) query.Case {
	c.Position = game.Symmetry(r.IntN(int(game.Symmetries))).Position(c.Position)
	return c
}

// Answered returns a case with its pieces numbered from 1, as a judge file has them.
func Answered(db *query.DB, size int, exit game.Cell, cells []game.Cell) (c query.Case, err error) {
	if c.Position, err = game.NewPosition(size, exit, cells...); err == nil {
		c.Distance, err = db.Distance(c.Position)
	}
	return c, err
}
