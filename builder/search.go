package builder

import (
	"context"
	"fmt"
	"sync"
	"sync/atomic"

	"github.com/exitgrid/exitgrid/game"
	"github.com/exitgrid/exitgrid/internal/table/index"
	"github.com/exitgrid/exitgrid/internal/table/kernel"
)

const (
	// maxLayers keeps every distance within a byte. The most that any table needs is 27.
	maxLayers = 64
	// searchShare is about how much of a table's time the search takes.
	searchShare = 0.5
	// slabsPerTask keeps two threads off each other's cache lines.
	slabsPerTask = 8
)

// search fills the table's journal. Layer k reaches the placements that need k
// detours: from layer k by a move toward the exit, or from layer k-1 by one away.
// The slabs are swept nearest the exit first and in place, so each finds just
// those two layers in its neighbours.
func (l *lane) search(ctx context.Context, t *table, reached []index.Set, g *gauge) error {
	for _, w := range l.workers {
		w.pen = pen{journal: &t.journal}
		w.sweep.Reached = reached
	}
	waves := t.waves()
	for layer, changed := 0, true; changed || layer < t.fewer.layers; layer++ {
		for _, wave := range waves {
			err := l.share(ctx, (len(wave)+slabsPerTask-1)/slabsPerTask, func(w *worker, task int) {
				for _, slab := range wave[task*slabsPerTask : min((task+1)*slabsPerTask, len(wave))] {
					w.sweepSlab(t, int(slab), layer)
				}
			})
			if err != nil {
				return err
			}
		}
		if t.journal.full.Load() || layer == maxLayers {
			return fmt.Errorf("the search of %v outgrew its plan; this is a fault in exitgrid", t.name())
		}
		var complete float64
		if changed, complete = t.survey(); changed {
			t.layers = layer + 1
		}
		g.reach(searchShare * complete)
	}
	return nil
}

// share hands the tasks 0..n-1 to the workers, in order, until the context ends.
func (l *lane) share(ctx context.Context, n int, do func(w *worker, task int)) error {
	var taken atomic.Int64
	work := func(w *worker) {
		for ctx.Err() == nil {
			task := int(taken.Add(1)) - 1
			if task >= n {
				return
			}
			do(w, task)
		}
	}
	var others sync.WaitGroup
	for _, w := range l.workers[1:max(min(n, len(l.workers)), 1)] {
		others.Go(func() { work(w) })
	}
	work(l.workers[0])
	others.Wait()
	return ctx.Err()
}

// waves groups the slabs by the outer pieces' Manhattan sum. A move changes that
// sum, so the slabs of a wave never read one another and can be swept at once.
func (t *table) waves() [][]int32 {
	waves := make([][]int32, 2*(t.Size-1)*index.Outer(t.pieces)+1)
	for slab := range t.slabs {
		steps := t.outerSteps(slab)
		waves[steps] = append(waves[steps], int32(slab))
	}
	return waves
}

func (t *table) outerSteps(slab int) (steps int) {
	for _, c := range t.outer(slab) {
		steps += int(t.masks.Steps[c])
	}
	return steps
}

// survey reports whether the last layer changed anything, and the share of sheets
// that are complete.
func (t *table) survey() (changed bool, complete float64) {
	done, all := 0, 1
	for i := range t.states {
		state := &t.states[i]
		changed = changed || state.changed != 0
		done, all = done+state.complete.Len(), all+state.sheets.Len()
	}
	return changed, float64(done) / float64(all)
}

// neighbours appends the slabs one move away that have changed in any of the open
// sheets since this slab's last turn.
func (t *table) neighbours(list []slabState, slab int, open index.Set) []slabState {
	outer, number, weight := t.outer(slab), int(t.slabs[slab].Number), 1
	for i := len(outer) - 1; i >= 0; i, weight = i-1, weight*t.Size*t.Size {
		without := number - weight*index.Ordinal(t.Size, outer[i])
		for to := range (index.Only(outer[i]).Beside() & t.Cells).All() {
			if n := t.byNumber[without+weight*index.Ordinal(t.Size, to)]; n > 0 && t.states[n-1].changed&open != 0 {
				list = append(list, t.states[n-1])
			}
		}
	}
	return list
}

// sweepSlab gives a slab its turn in a layer. It passes over the sheets that are
// complete, and those with nothing new one move away.
func (w *worker) sweepSlab(t *table, slab, layer int) {
	state := &t.states[slab]
	open := state.sheets &^ state.complete
	if open == 0 {
		state.changed = 0
		return
	}
	var room [4 * index.MaxOuter]slabState
	neighbours := t.neighbours(room[:0], slab, open)
	beneath, sheetBeneath := t.beneath(slab)
	seeds := t.fewer.entry(beneath, sheetBeneath, layer)
	var woken index.Set
	if seeds != nil {
		woken = seeds[0]
	}
	for i := range neighbours {
		woken |= neighbours[i].changed
	}
	// Only the last table can do without the slabs that are not kept.
	logged := t.slabs[slab].Weight > 0 || t.detours != nil

	job, changed := &w.sweep, state.changed
	w.pen.run = noRun
	for _, sheet := range t.masks.Order {
		this := index.Only(sheet)
		beside := this.Beside() & changed
		active := woken.Has(sheet) || changed.Has(sheet) || beside != 0
		changed &^= this
		if !active || !open.Has(sheet) {
			continue
		}
		job.Shape, job.Sheet, job.Seeds = t.shape(slab, sheet), t.at(state, sheet), seedsOf(seeds, sheet)
		count := 0 // a neighbour that has not changed here is written and then written over
		for i := range neighbours {
			job.Sources[count%kernel.MaxSources] = t.at(&neighbours[i], sheet)
			count += int(neighbours[i].changed >> (sheet & 63) & 1)
		}
		for other := range beside.All() {
			job.Sources[count%kernel.MaxSources] = t.at(state, other)
			count++
		}
		job.Count = count
		if !state.begun.Has(sheet) {
			state.begun |= this
			clear(job.Reached[job.Sheet : job.Sheet+t.masks.Stride])
		}
		job.Log = &w.pen.scrap
		if logged {
			job.Log = w.pen.room()
		}
		if w.kernel.Sweep(t.masks, job) {
			state.complete |= this
		}
		if job.Log[0] != 0 {
			changed |= this
			w.pen.keep(job.Log, state, sheet, layer)
		}
	}
	state.changed = changed
}

// seedsOf returns a word of an entry in the smaller table's journal: the cells of
// piece 2 from which the game is won in this layer, once piece 1 has left.
func seedsOf(entry []index.Set, word game.Cell) index.Set {
	switch {
	case entry == nil || !entry[0].Has(word):
		return 0
	case entry[1].Has(word):
		return entry[2+entry[1].Rank(word)]
	}
	return ^index.Set(0)
}
