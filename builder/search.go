package builder

import (
	"context"
	"fmt"
	"sync"
	"sync/atomic"

	"github.com/exitgrid/exitgrid/internal/table/index"
)

const (
	// maxLayers keeps every distance within a byte. The most that any table needs is 27.
	maxLayers = 64
	// searchShare is about how much of a table's time the search takes.
	searchShare = 0.5
	// slabsPerTask is enough for a thread to find most of a slab's neighbours in its cache.
	slabsPerTask = 32
)

// A wave is the slabs whose outer pieces have one Manhattan sum. A move changes that
// sum by one, so a wave reads only the two beside it, and its slabs can be swept at once.
type wave struct {
	slabs   []int32
	changed bool // in its latest turn
}

func waveCount(b *index.Board, pieces int) int { return 2*(b.Size-1)*index.Outer(pieces) + 1 }

// A search fills a table's journal. Layer k reaches the placements that need k
// detours: from layer k by a move toward the exit, or from layer k-1 by one away.
// So a wave's turn in layer k must come after the nearer wave's turn in k and the
// farther wave's in k-1, and before their next. The turns go down the diagonals:
//
//	wave       0  1  2  3  4
//	layer 0    1  2  4  7 10
//	layer 1    3  5  8 11 13
//	layer 2    6  9 12 14 15
//
// Only the waves of one diagonal need their bits at once. With too little memory for
// that, a pass takes a few layers, and the next gets the bits back from the journal.
type search struct {
	*lane
	*table
	waves            []wave
	gauge            *gauge
	sheets, complete int // of the slabs that are searched
}

func (l *lane) search(ctx context.Context, t *table, f footprint, g *gauge) error {
	s := &search{lane: l, table: t, waves: make([]wave, len(f.byWave)), gauge: g}
	for i, n := range f.byWave {
		s.waves[i].slabs = make([]int32, 0, n)
	}
	for slab := range t.slabs {
		if w := &s.waves[t.Steps(t.outer(slab))]; !t.last || t.slabs[slab].Weight > 0 {
			w.slabs, s.sheets = append(w.slabs, int32(slab)), s.sheets+t.states[slab].sheets.Len()
		}
	}
	t.findSeeds(&l.workers[0].history)
	for _, w := range l.workers[:l.threads] {
		w.pen = pen{journal: &t.journal}
		defer w.pen.lift()
	}
	depth := f.layersWithin(l.bits.reset(f.frameWords))
	// A layer that changes nothing is the end, once the smaller table has no more seeds.
	for first := 0; first <= t.layers || first < t.fewer.layers; first += depth {
		if first >= maxLayers {
			return fmt.Errorf("the search of %v does not end; this is a fault in exitgrid", t.name())
		}
		if err := s.pass(ctx, first, min(depth, maxLayers-first)); err != nil {
			return err
		}
	}
	return nil
}

// pass gives every wave its turns in so many layers.
func (s *search) pass(ctx context.Context, first, layers int) error {
	for diagonal := -1; diagonal < len(s.waves)+layers; diagonal++ {
		if ahead := diagonal + 1; first > 0 && ahead < len(s.waves) {
			if err := s.restore(ctx, &s.waves[ahead]); err != nil {
				return err
			}
		}
		for i := max(diagonal-len(s.waves)+1, 0); i < layers && i <= diagonal; i++ {
			if err := s.turn(ctx, diagonal-i, first+i); err != nil {
				return err
			}
		}
		if behind := diagonal - layers; behind >= 0 {
			for _, slab := range s.waves[behind].slabs {
				s.bits.release(s.states[slab].progress)
				s.mirror(int(slab), &s.bits)
			}
		}
	}
	return nil
}

// turn sweeps a wave in a layer, unless nothing new can have come its way.
func (s *search) turn(ctx context.Context, at, layer int) error {
	this := &s.waves[at]
	if layer >= s.fewer.layers && !this.changed && !s.waves[max(at-1, 0)].changed && !s.waves[min(at+1, len(s.waves)-1)].changed {
		return nil
	}
	share(ctx, s.threads, this.slabs, func(worker int, slabs []int32) {
		s.workers[worker].sweep(s.table, slabs, layer, &s.bits)
	})
	this.changed = false
	for _, w := range s.workers {
		this.changed, s.complete = this.changed || w.changed, s.complete+w.completed
		w.changed, w.completed = false, 0
	}
	if this.changed {
		s.layers = max(s.layers, layer+1)
		s.gauge.reach(searchShare * float64(s.complete) / float64(s.sheets))
	}
	return s.failure(ctx)
}

// restore gives a wave the bits that it had at the end of the last pass. That is
// mostly waiting for the disk, so it has as many threads as the disk is given.
func (s *search) restore(ctx context.Context, w *wave) error {
	var histories [diskThreads]history
	share(ctx, diskThreads, w.slabs, func(worker int, slabs []int32) {
		for _, slab := range slabs {
			state, h := &s.states[slab], &histories[worker]
			state.begun = state.begun&^state.complete | state.changed
			if state.begun == 0 || !h.open(s.table, int(slab)) {
				continue
			}
			s.bits.provide(state.progress)
			for sheet := range state.begun.All() {
				h.bits(sheet, s.bits.words[state.at(sheet, s.masks.BitsLen):])
			}
			h.close()
			s.mirror(int(slab), &s.bits)
		}
	})
	return s.failure(ctx)
}

// share hands some slabs to so many threads, a few at a time and in order, until the
// context ends.
func share(ctx context.Context, threads int, slabs []int32, do func(worker int, slabs []int32)) {
	if len(slabs) <= slabsPerTask {
		do(0, slabs)
		return
	}
	var taken atomic.Int64
	work := func(worker int) {
		for ctx.Err() == nil {
			end := int(taken.Add(slabsPerTask))
			if end-slabsPerTask >= len(slabs) {
				return
			}
			do(worker, slabs[end-slabsPerTask:min(end, len(slabs))])
		}
	}
	var others sync.WaitGroup
	for worker := 1; worker < threads && worker*slabsPerTask < len(slabs); worker++ {
		others.Go(func() { work(worker) })
	}
	work(0)
	others.Wait()
}
