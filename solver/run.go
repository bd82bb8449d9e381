package solver

import (
	"context"
	"time"

	"github.com/exitgrid/exitgrid/game"
)

// A run is what either search has while it answers one position: the board, its
// memory and its figures.
type run struct {
	board
	start node
	pool  pool
	stats Stats
	// hasNotes says that the pool holds a bounded search's notes, and that they are of this board.
	hasNotes bool

	ctx      context.Context
	progress func(Stats)
	began    time.Time
}

// checkEvery is how many positions are expanded between looks at the context.
const checkEvery = 1 << 10

func (r *run) begin(ctx context.Context, p game.Position, maxMemory int64, progress func(Stats)) {
	r.ctx, r.progress, r.began = ctx, progress, time.Now()
	r.setBoard(p.Size(), p.Exit())
	r.start = r.node(keyOf(p))
	if !r.hasNotes {
		r.pool.reset(maxMemory)
	}
	r.proved(0)
	r.stats.FirstBound = r.stats.LowerBound
}

// hasNotesFor reports whether the notes that are held can serve a search from p.
func (r *run) hasNotesFor(p game.Position, maxMemory int64) bool {
	return r.hasNotes && r.size == p.Size() && r.exit == p.Exit() && r.pool.limit == maxMemory
}

func (r *run) end() { r.stats.Elapsed, r.ctx = time.Since(r.began), nil }

// proved records that the start needs at least so many detours, or is unsolvable.
func (r *run) proved(detours int) {
	r.stats.LowerBound = game.Unsolvable
	if detours != game.Unsolvable {
		r.stats.LowerBound = r.start.Manhattan() + 2*detours
	}
}

// count counts an expansion, and returns an error if the search must stop.
func (r *run) count() error {
	if r.stats.Expanded++; r.stats.Expanded%checkEvery != 0 {
		return nil
	}
	r.showProgress()
	return r.ctx.Err()
}

func (r *run) showProgress() {
	if r.progress != nil {
		r.stats.Elapsed = time.Since(r.began)
		r.progress(r.stats)
	}
}
