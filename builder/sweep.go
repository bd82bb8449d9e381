package builder

import (
	"github.com/exitgrid/exitgrid/internal/table/index"
	"github.com/exitgrid/exitgrid/internal/table/kernel"
)

// neighbours appends the slabs one move away that have changed in any of the open
// sheets since this slab's last turn.
func (t *table) neighbours(list []progress, slab int, open index.Set) []progress {
	moved := t.slabs[slab].Outer
	outer := moved[:index.Outer(t.pieces)]
	for i, from := range t.outer(slab) {
		for outer[i] = range (index.Only(from).Beside() & t.Cells).All() {
			if n := t.find(outer); n >= 0 && t.states[n].changed&open != 0 {
				list = append(list, t.states[n].progress)
			}
		}
		outer[i] = from
	}
	return list
}

// sweepSlab gives a slab its turn in a layer. It passes over the sheets that are
// complete, and those with nothing new one move away.
func (w *worker) sweepSlab(t *table, slab, layer int, bits *frames) {
	state := &t.states[slab]
	if state.complete == state.sheets {
		// Its neighbours have had their turns since its last change.
		state.changed = 0
		bits.release(&state.progress)
		return
	}
	seeds := t.seeds(slab, layer)
	var woken index.Set
	if seeds != nil {
		woken = seeds[0]
	}
	// Nothing in a sheet is reached sooner than it is without piece 1.
	state.possible |= woken
	open := state.possible &^ state.complete
	if open == 0 {
		state.changed = 0
		return
	}
	var room [4 * index.MaxOuter]progress
	neighbours := t.neighbours(room[:0], slab, open)
	for i := range neighbours {
		woken |= neighbours[i].changed
	}
	if woken&open == 0 && state.changed == 0 {
		return
	}
	bits.provide(&state.progress)

	job, changed := &w.sweep, state.changed
	w.pen.endRun()
	for _, sheet := range t.masks.Order {
		this := index.Only(sheet)
		beside := this.Beside() & changed
		active := woken.Has(sheet) || changed.Has(sheet) || beside != 0
		changed &^= this
		if !active || !open.Has(sheet) {
			continue
		}
		job.Shape, job.Sheet, job.Seeds = t.shape(slab, sheet), t.at(&state.progress, sheet), reachedIn(seeds, sheet)
		// Which neighbours have changed here is too random to branch on. So each is
		// written down, and the count moves past it only if it has.
		count := 0
		for i := range neighbours {
			job.Sources[count] = t.at(&neighbours[i], sheet)
			count += int(neighbours[i].changed >> (sheet % index.SetCells) & 1)
		}
		for other := range beside.All() {
			job.Sources[count] = t.at(&state.progress, other)
			count++
		}
		job.Count = count
		if !state.begun.Has(sheet) {
			state.begun |= this
			clear(job.Reached[job.Sheet : job.Sheet+t.masks.Stride])
		}
		job.Log = w.pen.room()
		if w.kernel.Sweep(t.masks, job) {
			state.complete |= this
			w.completed++
		}
		if job.Log[0] != 0 {
			changed |= this
			w.pen.keep(job.Log, state, sheet, layer)
		}
	}
	state.changed, w.changed = changed, w.changed || changed != 0
}

// seeds returns the entry in which the smaller table logged a layer of the sheet
// beneath a slab, or nil if there is none. Its words are the cells of piece 2 from
// which the game is won in this layer, once piece 1 has left.
func (t *table) seeds(slab, layer int) *kernel.Entry {
	smaller, sheet := t.beneath(slab)
	for _, r := range t.fewer.states[smaller].runs {
		if int(r.layer) != layer {
			continue
		}
		if words := t.fewer.journal.chunks[r.chunk].words[r.offset:]; words[0].Has(sheet) {
			for changed, entry := range entries(words, t.masks.Order) {
				if changed == sheet {
					return entry
				}
			}
		}
	}
	return nil
}
