package builder

import (
	"github.com/exitgrid/exitgrid/game"
	"github.com/exitgrid/exitgrid/internal/table/index"
	"github.com/exitgrid/exitgrid/internal/table/kernel"
)

// neighbours returns the slabs one move away that have changed in any of the open
// sheets since this slab's last turn.
func (t *table) neighbours(room *[4 * index.MaxOuter]progress, slab int, open index.Set) []progress {
	moved, found, n := t.slabs[slab].Outer, [4*index.MaxOuter + 1]int{}, 0
	outer := moved[:index.Outer(t.pieces)]
	// Neither loop branches on what it reads, so that their cache misses overlap.
	for i, from := range t.outer(slab) {
		for outer[i] = range (index.Only(from).Beside() & t.Cells).All() {
			found[n] = t.find(outer)
			n += 1 + found[n]>>63
		}
		outer[i] = from
	}
	kept := 0
	for _, slab := range found[:n] {
		room[kept] = t.states[slab].progress
		changed := room[kept].changed & open
		kept += int((changed | -changed) >> 63)
	}
	return room[:kept]
}

// A slabTurn is a slab's turn in a layer, lined up.
type slabTurn struct {
	slab   int
	seeds  *kernel.Entry
	open   index.Set // the sheets that may yet gain
	woken  index.Set // those with something new in another slab, or among the seeds
	places index.Set // of open
	jobs   [index.SetCells]kernel.SweepJob
}

// sweep gives some slabs of a wave their turns. The sweep waits for memory more than it
// computes. So each slab is lined up before the one ahead of it is swept, and every job
// can have a later one's sheets fetched.
func (w *worker) sweep(t *table, slabs []int32, layer int, bits *frames) {
	var ahead *slabTurn
	next, spare := &w.turns[0], &w.turns[1]
	w.lastTwo = [2]*kernel.SweepJob{&w.idle, &w.idle}
	for _, slab := range slabs {
		if !w.lineUp(next, t, int(slab), layer, bits) {
			t.states[slab].changed = 0
			t.mirror(int(slab), bits)
			continue
		}
		if ahead != nil {
			w.sweepSlab(ahead, t, layer, bits)
		}
		ahead, next, spare = next, spare, next
	}
	if ahead != nil {
		w.sweepSlab(ahead, t, layer, bits)
	}
}

// lineUp gives a slab's jobs their sources in other slabs, and reports whether the slab
// can gain anything.
func (w *worker) lineUp(turn *slabTurn, t *table, slab, layer int, bits *frames) bool {
	state := &t.states[slab]
	if state.complete == state.sheets {
		bits.release(&state.progress) // its neighbours have had their turns since its last change
		return false
	}
	turn.slab, turn.seeds, turn.woken = slab, t.seeds(slab, layer), 0
	if turn.seeds != nil {
		turn.woken = turn.seeds[0]
	}
	// Nothing in a sheet is reached sooner than it is without piece 1.
	state.possible |= turn.woken
	if turn.open = state.possible &^ state.complete; turn.open == 0 {
		return false
	}
	var room [4 * index.MaxOuter]progress
	neighbours := t.neighbours(&room, slab, turn.open)
	for i := range neighbours {
		turn.woken |= neighbours[i].changed
	}
	if turn.woken&turn.open == 0 && state.changed == 0 {
		return false
	}
	bits.provide(&state.progress)
	turn.places = t.masks.Places(turn.open)
	for sheet := range t.masks.InOrder(turn.places) {
		job := &turn.jobs[sheet%index.SetCells]
		job.Reached, job.Sheet, job.Next = bits.words, state.at(sheet, t.masks.Stride), &w.idle
		job.Count = addSources(job, neighbours, sheet, t.masks.Stride)
		w.lastTwo[0].Next, w.lastTwo = job, [2]*kernel.SweepJob{w.lastTwo[1], job}
	}
	return true
}

// sweepSlab passes over the sheets with nothing new one move away.
func (w *worker) sweepSlab(turn *slabTurn, t *table, layer int, bits *frames) {
	state := &t.states[turn.slab]
	changed := state.changed
	w.pen.endRun()
	for sheet := range t.masks.InOrder(turn.places) {
		this := index.Only(sheet)
		beside := this.Beside() & changed
		if (turn.woken|changed)&this|beside == 0 {
			continue
		}
		changed &^= this
		job := &turn.jobs[sheet%index.SetCells]
		job.Shape, job.Seeds = t.shape(turn.slab, sheet), reachedIn(turn.seeds, sheet)
		for other := range beside.All() {
			job.Sources[job.Count] = state.at(other, t.masks.Stride)
			job.Count++
		}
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
			w.pen.keep(job.Log, state, t.masks.Place[sheet%index.SetCells], layer)
		}
	}
	state.changed = changed & turn.open // the others were complete before this turn
	w.changed = w.changed || state.changed != 0
	t.mirror(turn.slab, bits)
}

// addSources gives a job a sheet of each slab in which that has changed, and returns
// their number. Which have changed is too random to branch on. So each is written down,
// and the count moves past it only if it has. Inlined, it would run out of registers.
//
//go:noinline
func addSources(job *kernel.SweepJob, slabs []progress, sheet game.Cell, stride int) (count int) {
	for i := range slabs {
		job.Sources[count] = slabs[i].at(sheet, stride)
		count += int(slabs[i].changed >> (sheet % index.SetCells) & 1)
	}
	return count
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
		if words, place := t.fewer.journal.chunks[r.chunk].words[r.offset:], t.masks.Place[sheet]; words[0].Has(place) {
			entry := words[runHeadLen:]
			for range words[0].Rank(place) {
				entry = entry[kernel.EntryLen(entry):]
			}
			return (*kernel.Entry)(entry)
		}
	}
	return nil
}
