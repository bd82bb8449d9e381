package builder

import (
	"github.com/exitgrid/exitgrid/game"
	"github.com/exitgrid/exitgrid/internal/table/index"
	"github.com/exitgrid/exitgrid/internal/table/kernel"
)

// fetchAhead is how many jobs before its own a job's sheets are asked of memory.
const fetchAhead = 8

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
	for i := range w.lined {
		w.lined[i] = &w.idle
	}
	for i, slab := range slabs {
		t.anticipate(slabs[i+1:])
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
		bits.release(state.progress) // its neighbours have had their turns since its last change
		return false
	}
	turn.slab, turn.seeds, turn.woken = slab, state.takeSeeds(layer), 0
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
	bits.provide(state.progress)
	turn.places = t.masks.Places(turn.open)
	for sheet := range t.masks.InOrder(turn.places) {
		job := &turn.jobs[sheet%index.SetCells]
		job.Reached, job.Sheet, job.Next = bits.words, state.at(sheet, t.masks.BitsLen), &w.idle
		job.Count = addSources(job, neighbours, sheet, t.masks.BitsLen)
		w.oldest = (w.oldest + 1) % fetchAhead
		w.lined[w.oldest].Next, w.lined[w.oldest] = job, job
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
			job.Sources[job.Count] = state.at(other, t.masks.BitsLen)
			job.Count++
		}
		if !state.begun.Has(sheet) {
			state.begun |= this
			clear(job.Reached[job.Sheet : job.Sheet+t.masks.BitsLen])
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
