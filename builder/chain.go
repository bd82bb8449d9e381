package builder

import (
	"context"

	"github.com/exitgrid/exitgrid/internal/system/memory"
	"github.com/exitgrid/exitgrid/internal/table/index"
	"github.com/exitgrid/exitgrid/internal/table/kernel"
	"github.com/exitgrid/exitgrid/store"
)

// A chain is the tables of one exit, from one piece up to top. Those that the
// database has are searched again but not stored: each is a small fraction of the next.
type chain struct {
	top                   store.Table
	stored                [index.MaxPieces + 1]bool
	placements, positions index.Counts
}

// A lane builds one chain after another, in the same memory.
type lane struct {
	kernel  kernel.Kernel
	meter   *meter
	workers []*worker
}

func newLane(k kernel.Kernel, m *meter, threads int) *lane {
	l := &lane{kernel: k, meter: m}
	for range threads {
		l.workers = append(l.workers, &worker{kernel: k})
	}
	return l
}

// A workspace is a chain's large arrays. A table needs only the one before it, so
// two of each serve in turn: [0] for the largest that needs one, [1] for the next.
type workspace struct {
	reached  []index.Set
	journals [2][]index.Set
	detours  [2][][64]byte
}

func (l *lane) newWorkspace(c *chain, region []byte) (w workspace) {
	for _, worker := range l.workers {
		worker.equip(c.top.Size, &region)
	}
	w.reached = memory.Take[index.Set](&region, c.sheetWords(c.top.Pieces))
	for i := range 2 {
		w.detours[i] = memory.Take[[64]byte](&region, c.sheetWords(c.top.Pieces-1-i))
		w.journals[i] = memory.Take[index.Set](&region, c.journalWords(c.top.Pieces-i, len(l.workers)))
	}
	return w
}

func (l *lane) build(ctx context.Context, c *chain, region []byte, finished chan<- *store.Built) error {
	w := l.newWorkspace(c, region)
	board := index.NewBoard(c.top.Size, c.top.Exit)
	fewer := wonTable(board)
	for pieces := 1; pieces <= c.top.Pieces; pieces++ {
		t := newTable(board, pieces, fewer)
		t.journal.words = w.journals[(c.top.Pieces-pieces)%2]
		if pieces < c.top.Pieces {
			t.detours = w.detours[(c.top.Pieces-1-pieces)%2]
		}
		g := &gauge{meter: l.meter, table: t.name(), work: -1}
		if c.stored[pieces] {
			g.work = c.positions[pieces]
		}
		if err := l.search(ctx, t, w.reached, g); err != nil {
			return err
		}
		built, err := l.finish(ctx, t, c.stored[pieces], g)
		if err != nil {
			return err
		}
		if built != nil {
			finished <- built
			g.reach(1)
		}
		t.fewer, fewer = nil, t
	}
	return nil
}
