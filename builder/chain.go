package builder

import (
	"cmp"
	"context"

	"github.com/exitgrid/exitgrid/internal/system/inorder"
	"github.com/exitgrid/exitgrid/internal/system/memory"
	"github.com/exitgrid/exitgrid/internal/table/index"
	"github.com/exitgrid/exitgrid/internal/table/kernel"
	"github.com/exitgrid/exitgrid/store"
)

// A chain is the tables of one exit, from one piece up to top. Those that the
// database has are searched again but not stored: each is a small fraction of the next.
type chain struct {
	top                   store.Table
	board                 *index.Board
	stored                [index.MaxPieces + 1]bool
	footprints            [index.MaxPieces + 1]footprint
	placements, positions index.Counts
}

// A lane builds one chain after another, in the same memory.
type lane struct {
	database string
	meter    *meter
	threads  int
	workers  []*worker // more than threads, for the blocks that wait to be digested
	bits     frames
	pager    *pager
}

func newLane(database string, k kernel.Kernel, m *meter, threads int) *lane {
	l := &lane{database: database, meter: m, threads: threads}
	for range inorder.Slots(threads) {
		l.workers = append(l.workers, &worker{kernel: k})
	}
	return l
}

// failure returns why the work cannot go on, or nil.
func (l *lane) failure(ctx context.Context) error { return cmp.Or(ctx.Err(), l.pager.failure()) }

// build sends each of a chain's tables as it is finished.
func (l *lane) build(ctx context.Context, c *chain, region []byte, finished chan<- *store.Built) error {
	a := c.allot(int64(len(region)), l.threads)
	chunks := memory.Take[index.Set](&region, int(a.journal/8))
	l.bits.words = memory.Take[index.Set](&region, int(a.bits/8))
	for _, w := range l.workers {
		w.equip(c.top.Size, &region)
	}
	var stop func()
	l.pager, stop = newPager(l.database, chunks, a.streamed > 0)
	defer stop()

	fewer := wonTable(c.board)
	fewer.journal.resident = true
	for pieces := 1; pieces <= c.top.Pieces; pieces++ {
		t := newTable(c.board, pieces, fewer, pieces == c.top.Pieces)
		t.journal.pager, t.journal.resident = l.pager, !t.last
		g := &gauge{meter: l.meter, table: t.name(), work: -1}
		if c.stored[pieces] {
			g.work = c.positions[pieces]
		}
		if err := l.search(ctx, t, c.footprints[pieces], g); err != nil {
			return err
		}
		if c.stored[pieces] {
			built, err := l.finish(ctx, t, g)
			if err != nil {
				return err
			}
			finished <- built
			g.reach(1)
		}
		t.fewer, fewer = nil, t
	}
	return nil
}
