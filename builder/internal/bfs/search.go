package bfs

import (
	"context"
	"fmt"

	"github.com/exitgrid/exitgrid/builder/internal/journal"
	"github.com/exitgrid/exitgrid/internal/system/inorder"
)

const (
	// maxLayers keeps every distance within a byte. The longest known table fills 27 layers.
	maxLayers = 64
	// searchFraction is about how much of a table's time the search takes.
	searchFraction = 0.5
	// slabsPerTask is enough for a thread to find most of a slab's neighbours in its cache.
	slabsPerTask = 32
	// tasksPerThread is enough for the threads to end a large wave together.
	tasksPerThread = 16
)

// A wave is the slabs whose outer pieces have one Manhattan sum. A move changes that sum
// by one, so a wave reads only the two beside it, and its slabs can be swept in parallel.
type wave struct {
	slabs   []int32
	changed bool // its latest sweep reached something new
}

// A search fills a table's journal. Layer k reaches the placements that need k
// detours: from layer k by a move toward the exit, or from layer k-1 by one away.
// So a wave's sweep in layer k must come after the nearer wave's sweep in k and the
// farther wave's in k-1, and before their next. The sweeps go down the diagonals of a
// table of waves by layers, which docs/algorithm.md draws.
//
// Only the waves of one diagonal need their bitmaps at once. With too little memory for
// that, a pass takes a few layers, and the next restores the bitmaps from the journal.
type search struct {
	builder *Builder
	table   *table
	waves   []wave
	// The fraction of the sheets that are complete is reported as the progress.
	report                 func(fraction float64)
	sheets, completeSheets int
}

func (b *Builder) search(ctx context.Context, t *table, f footprint, report func(float64)) error {
	s := &search{builder: b, table: t, waves: make([]wave, len(f.slabsByWave)), report: report}
	for i, slabs := range f.slabsByWave {
		s.waves[i].slabs = make([]int32, 0, slabs)
	}
	for slab := range t.slabs {
		if !t.top || t.slabs[slab].Kept() {
			w := &s.waves[t.board.Steps(t.outer(slab))]
			w.slabs, s.sheets = append(w.slabs, int32(slab)), s.sheets+t.states[slab].bitmap.sheets.Len()
		}
	}
	t.findSeeds(&b.encoders[0].history)
	t.bitmaps = b.arena.asBitmaps(f, t.masks.BitsLen)
	for _, sw := range b.sweepers {
		sw.table, sw.log = t, t.journal.Writer()
		defer sw.log.Close()
	}
	layersPerPass := f.layersWithin(len(b.arena))
	// A pass raises t.layers for as long as it reaches anything. The search ends with a layer
	// that reaches nothing, once the seeds have run out.
	for first := 0; first <= t.layers || first < t.smaller.layers; first += layersPerPass {
		if first >= maxLayers {
			return fmt.Errorf("the search of %v does not end; this is a fault in exitgrid", t.name())
		}
		if err := s.pass(ctx, first, min(layersPerPass, maxLayers-first)); err != nil {
			return err
		}
	}
	return nil
}

// pass sweeps every wave in so many layers, one diagonal of the schedule after another.
func (s *search) pass(ctx context.Context, firstLayer, layers int) error {
	// It begins a diagonal early, since a wave's neighbour is restored before that wave is swept.
	for diagonal := -1; diagonal < len(s.waves)+layers; diagonal++ {
		if ahead := diagonal + 1; firstLayer > 0 && ahead < len(s.waves) {
			if err := s.restore(ctx, s.waves[ahead].slabs); err != nil {
				return err
			}
		}
		for i := max(diagonal-len(s.waves)+1, 0); i < layers && i <= diagonal; i++ {
			wave, layer := diagonal-i, firstLayer+i
			if err := s.sweepWave(ctx, wave, layer); err != nil {
				return err
			}
		}
		// The wave behind is read no more in this pass, so it and its mirror images free their memory.
		if behind := diagonal - layers; behind >= 0 {
			for _, slab := range s.waves[behind].slabs {
				s.table.bitmaps.release(s.table.states[slab].bitmap)
				s.table.mirror(int(slab))
			}
		}
	}
	return nil
}

// sweepWave expands a wave by a layer, unless there are no seeds and nothing near it has changed.
func (s *search) sweepWave(ctx context.Context, number, layer int) error {
	t, b := s.table, s.builder
	nearer, this, farther := &s.waves[max(number-1, 0)], &s.waves[number], &s.waves[min(number+1, len(s.waves)-1)]
	if layer >= t.smaller.layers && !nearer.changed && !this.changed && !farther.changed {
		return nil
	}
	inorder.Each(ctx, b.Threads, this.slabs, max(len(this.slabs)/b.Threads/tasksPerThread, slabsPerTask), func(thread int, slabs []int32) {
		b.sweepers[thread].sweep(slabs, uint8(layer))
	})
	this.changed = false
	for _, sw := range b.sweepers {
		this.changed, s.completeSheets = this.changed || sw.changed, s.completeSheets+sw.completed
		sw.changed, sw.completed = false, 0
	}
	if this.changed {
		t.layers = max(t.layers, layer+1)
		s.report(searchFraction * float64(s.completeSheets) / float64(s.sheets))
	}
	return b.err(ctx)
}

// restore gives a wave's slabs the bitmaps that they had at the end of the last pass. That
// is mostly waiting for the disk, so it takes as many threads as the disk is given.
func (s *search) restore(ctx context.Context, wave []int32) error {
	var histories [journal.DiskThreads]journal.History
	inorder.Each(ctx, len(histories), wave, slabsPerTask, func(thread int, slabs []int32) {
		for _, slab := range slabs {
			s.table.restoreBitmap(int(slab), &histories[thread])
		}
	})
	return s.builder.err(ctx)
}
