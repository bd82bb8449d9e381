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

// A pool holds the forced starts that have been found. It grows in stages, so that a
// short stream does not pay for what only a long one would use.
type pool struct {
	starts []forcedStart
	unread []stratum // the cheapest to scan first
	stage  int       // the next one
}

// stages gives the work that is added when the stream reaches a length, as if on tables
// of four pieces. The third stage finishes reading the contest's tables.
var stages = []struct {
	from  int
	scan  int64 // starts to read
	lines int64 // best lines to play in the tables that are not wholly read
}{
	{0, 50_000, 1000},
	{game.ContestCases, 2_000_000, 4000},
	{16 * game.ContestCases, 4_000_000, 16_000},
	{250 * game.ContestCases, 0, 100_000},
}

// shareOfPool is share for a sequence that is made from the pool. It makes the
// sequence afresh whenever the pool grows.
func (g *generator) shareOfPool(ctx context.Context, n int, order func([]forcedStart) iter.Seq[query.Case]) func() {
	var emit func()
	stage := 0
	return func() {
		if g.growPool(ctx); stage != g.pool.stage {
			emit, stage = g.share(n, order(g.pool.starts)), g.pool.stage
		}
		emit()
	}
}

func (g *generator) growPool(ctx context.Context) {
	p := &g.pool
	if p.stage == 0 {
		p.unread = g.strata(g.measure(), g.entries...)
		slices.SortStableFunc(p.unread, func(a, b stratum) int { return cmp.Compare(a.scanCost(), b.scanCost()) })
	} else if len(p.unread) == 0 || p.stage == len(stages) || len(g.emitted) < stages[p.stage].from {
		return
	}
	for budget := stages[p.stage].scan; len(p.unread) > 0 && p.unread[0].scanCost() <= budget; p.unread = p.unread[1:] {
		budget -= p.unread[0].scanCost()
		g.scan(ctx, p.unread[0])
	}
	tables := slices.DeleteFunc(slices.Clone(g.entries), func(e store.Entry) bool {
		return !slices.ContainsFunc(p.unread, func(s stratum) bool { return s.entry.Table == e.Table })
	})
	for _, e := range tables {
		g.playLines(ctx, e, 1+int(stages[p.stage].lines/lookupCost(e))/len(tables))
	}
	Shuffle(g.random, p.starts)
	p.stage++
}

// lookupCost is relative to a lookup of four pieces. One reads every subset of the
// pieces, so each piece more makes it about four times slower.
func lookupCost(e store.Entry) int64 { return 1 << (2 * max(e.Pieces-game.ContestPieces, 0)) }

// scanCost counts the stratum's starts at one exit, and a little for skipping the others.
func (s stratum) scanCost() int64 {
	const skippedPerStart = 64
	starts := s.filter.Count(s.entry) / int64(len(s.entry.Exits()))
	return (starts + s.entry.Starts()/skippedPerStart) * lookupCost(s.entry)
}

// scan adds a stratum's forced starts to the pool, one of each set of twins.
func (g *generator) scan(ctx context.Context, s stratum) {
	if g.done() || s.filter.Min == game.Unsolvable {
		return
	}
	var best []move
	for c, err := range g.db.Starts(ctx, s.entry.Table, s.filter) {
		if g.err = cmp.Or(g.err, err); g.done() {
			return
		}
		var forced bool
		if best, forced = g.bestMoves(c, best[:0]); forced && c.Position == c.Position.Canonical() {
			g.pool.starts = append(g.pool.starts, g.newForcedStart(c, best))
		}
	}
}

// playLines finds forced starts without reading the table. It plays a best line from
// each of n random starts until a piece leaves, and adds those on the way to the pool.
func (g *generator) playLines(ctx context.Context, e store.Entry, n int) {
	withDetours := query.Filter{By: query.ByDetours, Min: 1, Max: math.MaxUint8}
	for _, c := range g.sample(ctx, withDetours, n, e.Table) {
		for c.Position = c.Position.Canonical(); c.Position.Pieces() == e.Pieces; {
			best, forced := g.bestMoves(c, nil)
			if len(best) == 0 {
				break
			}
			if forced && c.Position.IsStart() && g.request.Filter.Meets(c) {
				g.pool.starts = append(g.pool.starts, g.newForcedStart(c, best))
			}
			// The smallest piece goes last, since it would leave, and a detour only when it is forced.
			played := best[0]
			if last := best[len(best)-1]; !last.isDetour {
				played = last
			}
			c = query.Case{Position: played.next, Distance: c.Distance - 1}
		}
	}
}
