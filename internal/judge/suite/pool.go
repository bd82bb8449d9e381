package suite

import (
	"cmp"
	"context"
	"iter"
	"math"
	"runtime"
	"slices"

	"github.com/exitgrid/exitgrid/game"
	"github.com/exitgrid/exitgrid/internal/system/inorder"
	"github.com/exitgrid/exitgrid/internal/table/index"
	"github.com/exitgrid/exitgrid/query"
	"github.com/exitgrid/exitgrid/store"
)

// A pool holds the forced starts that have been found. It grows in stages, so that a
// short stream does not pay for what only a long one would use.
type pool struct {
	starts []*forcedStart
	taken  []*forcedStart         // those that a family has emitted
	orders []iter.Seq[query.Case] // the starts as each family emits them
	unread []store.Entry          // the smallest first
	stage  int                    // the next one
}

// stages gives the work that is added when the stream reaches a length. The second
// finishes reading the contest's tables.
var stages = []struct {
	from  int
	read  int // bytes of tables to unpack
	lines int // best lines to play in the other tables, if they have four pieces
}{
	{0, 400_000, 1000},
	{game.ContestCases, 14_000_000, 4000},
	{16 * game.ContestCases, 40_000_000, 16_000},
	{250 * game.ContestCases, 0, 100_000},
}

// shareOfPool is share for a sequence that is made from the pool. It asks for the
// sequence afresh whenever the pool grows.
func (g *generator) shareOfPool(ctx context.Context, n int, order func() iter.Seq[query.Case]) func() {
	var emit func()
	stage := 0
	return func() {
		if g.growPool(ctx); g.done() {
			return
		}
		if stage != g.pool.stage {
			emit, stage = g.share(n, order()), g.pool.stage
		}
		emit()
	}
}

func unpackedBytes(e store.Entry) int { return index.Numbers(e.Size, e.Pieces) }

func (g *generator) growPool(ctx context.Context) {
	p := &g.pool
	if p.stage == 0 {
		p.unread = slices.SortedStableFunc(slices.Values(g.entries), func(a, b store.Entry) int { return cmp.Compare(unpackedBytes(a), unpackedBytes(b)) })
	} else if len(p.unread) == 0 || p.stage == len(stages) || len(g.emitted) < stages[p.stage].from {
		return
	}
	var searches []search
	for budget := stages[p.stage].read; len(p.unread) > 0 && unpackedBytes(p.unread[0]) <= budget; p.unread = p.unread[1:] {
		budget -= unpackedBytes(p.unread[0])
		searches = append(searches, search{table: p.unread[0].Table, seed: g.random.Uint64(), whole: true})
	}
	for _, e := range p.unread {
		// A lookup reads every subset of the pieces, so each piece more makes it about four times slower.
		lines := stages[p.stage].lines >> (2 * max(e.Pieces-game.ContestPieces, 0))
		searches = append(searches, search{table: e.Table, seed: g.random.Uint64(), openings: g.openings(ctx, e, 1+lines/len(p.unread))})
	}
	slices.Reverse(searches) // the longest first
	inParallel(ctx, g, searches, func(s search) func() error {
		found, err := s.run(g.db, g.request.Filter)
		return func() error { p.starts = append(p.starts, found...); return err }
	})
	p.orders = nil
	inParallel(ctx, g, families, func(f family) func() error {
		order := p.rarestFirst(g.random, f.groups)
		return func() error { p.orders = append(p.orders, order); return nil }
	})
	p.stage++
}

// inParallel does tasks on every core, and commits their results in order.
func inParallel[T any](ctx context.Context, g *generator, tasks []T, work func(T) (commit func() error)) {
	if !g.done() {
		g.err = inorder.Run(ctx, runtime.GOMAXPROCS(0), slices.Values(tasks), func(_ context.Context, _ int, task T) func() error { return work(task) })
	}
}

// openings draws about n starts that need a detour, half of them from those that need the most.
func (g *generator) openings(ctx context.Context, e store.Entry, n int) []query.Case {
	from := func(detours int) []query.Case {
		return g.sample(ctx, query.Filter{By: query.ByDetours, Min: detours, Max: math.MaxUint8}, (n+1)/2, e.Table)
	}
	return append(from(1), from(max(1, 2*query.ByDetours.Most(e)/3))...)
}

// A search looks for the forced starts of a table: for all, or for those on the way from some openings.
type search struct {
	table    store.Table
	seed     uint64
	whole    bool
	openings []query.Case
}

func (s search) run(db *query.DB, wanted query.Filter) (found []*forcedStart, _ error) {
	t, random, best := newTable(db, s.table), Seeded(s.seed), make([]move, 0, 16)
	candidates := t.playLines(s.openings)
	if s.whole {
		if t.unpack(); t.err != nil {
			return nil, t.err
		}
		candidates = t.maybeForced()
	}
	for c := range candidates {
		var forced bool
		if best, forced = t.bestMoves(c, best[:0]); forced && c.Position.IsStart() && wanted.Meets(c) && c.Position == c.Position.Canonical() {
			f := t.newForcedStart(c, best)
			f.image = game.Symmetry(random.IntN(int(game.Symmetries)))
			t.findTraps(&f)
			found = append(found, &f)
		}
	}
	return found, t.err
}

// playLines yields the positions of a best line from each opening, until a piece leaves.
func (t *table) playLines(openings []query.Case) iter.Seq[query.Case] {
	return func(yield func(query.Case) bool) {
		for _, c := range openings {
			for c.Position.Pieces() == t.Pieces {
				c.Position = c.Position.Canonical()
				best, _ := t.bestMoves(c, nil)
				if len(best) == 0 || !yield(c) {
					return
				}
				// The smallest piece goes last, since it would leave, and a detour only when it is forced.
				played := best[0]
				for _, m := range best {
					if !m.IsDetour {
						played = m
					}
				}
				c = query.Case{Position: played.next, Distance: c.Distance - 1}
			}
		}
	}
}
