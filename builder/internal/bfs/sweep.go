package bfs

import (
	"github.com/exitgrid/exitgrid/builder/internal/journal"
	"github.com/exitgrid/exitgrid/builder/internal/kernel"
	"github.com/exitgrid/exitgrid/game"
	"github.com/exitgrid/exitgrid/internal/table/index"
)

// A sweeper expands slabs for one thread.
type sweeper struct {
	kernel    kernel.Kernel
	table     *table
	layer     uint8
	log       journal.Writer
	prefetch  prefetcher
	changed   bool // the sweep has reached something new
	completed int  // how many sheets it has completed
}

// A frontier is where one slab can grow in one layer.
type frontier struct {
	slab  int
	seeds *kernel.Entry
	open  index.Set // the sheets that can still gain placements
	order index.Set // the open sheets, as places in the order of a sweep
	dirty index.Set // the sheets with a new seed, or a change one move away in another slab
	jobs  [index.SetCells]kernel.SweepJob
}

// sweep expands some slabs of one wave by a layer: it finds each slab's frontier, and
// expands that if it has one.
func (s *sweeper) sweep(slabs []int32, layer uint8) {
	s.layer = layer
	s.prefetch.pipeline(s.table, slabs, s.findFrontier, s.expand)
}

// findFrontier looks at a slab's seeds and at the moves of its outer pieces, and reports
// whether the slab can gain anything.
func (s *sweeper) findFrontier(slab int, f *frontier) bool {
	t, state := s.table, &s.table.states[slab]
	if state.complete == state.bitmap.sheets {
		t.bitmaps.release(state.bitmap) // its neighbours have been swept since its last change
		return t.skip(slab)
	}
	f.slab, f.seeds, f.dirty = slab, state.takeSeeds(s.layer), 0
	if f.seeds != nil {
		f.dirty = f.seeds[0] // The smaller table's changed words are this slab's sheets.
	}
	// Adding piece 1 never lowers the detours, so nothing in a sheet is reached before its first seed.
	state.seeded |= f.dirty
	if f.open = state.seeded &^ state.complete; f.open == 0 {
		return t.skip(slab)
	}
	var buffer [4 * index.MaxOuter]bitmap
	neighbours := t.changedNeighbours(&buffer, slab, f.open)
	for i := range neighbours {
		f.dirty |= neighbours[i].changed
	}
	if f.dirty&f.open == 0 && state.bitmap.changed == 0 {
		return t.skip(slab)
	}
	t.bitmaps.acquire(state.bitmap)
	f.order = t.masks.Places(f.open)
	for sheet := range t.masks.InOrder(f.order) {
		job := &f.jobs[sheet%index.SetCells]
		job.Reached, job.Sheet = t.bitmaps.words, state.bitmap.at(sheet, t.masks.BitsLen)
		job.Count = addSources(job, neighbours, sheet, t.masks.BitsLen)
		s.prefetch.enqueue(job)
	}
	return true
}

// skip records, for its mirror images too, that a slab has no frontier. It returns false
// so that findFrontier can end with it.
func (t *table) skip(slab int) bool {
	t.states[slab].bitmap.changed = 0
	t.mirror(slab)
	return false
}

// expand takes a frontier's sheets outward from the exit. It adds the moves of piece 3 to
// each sheet's sources, has the kernel make every move, and logs what is new.
func (s *sweeper) expand(f *frontier) {
	t, state := s.table, &s.table.states[f.slab]
	// A sheet's bit in changed tells of the last layer until its turn, and then of this one.
	changed := state.bitmap.changed
	s.log.EndRun()
	for sheet := range t.masks.InOrder(f.order) {
		this := index.Only(sheet)
		beside := this.Beside() & changed
		if beside == 0 && (f.dirty|changed)&this == 0 {
			continue // nothing is new in this sheet, or one move away from it
		}
		changed &^= this
		job := &f.jobs[sheet%index.SetCells]
		job.Shape, job.Seeds = t.shape(f.slab, sheet), kernel.ReachedIn(f.seeds, sheet)
		for other := range beside.All() {
			job.Sources[job.Count] = state.bitmap.at(other, t.masks.BitsLen)
			job.Count++
		}
		if !state.initialised.Has(sheet) {
			state.initialised |= this
			t.emptied(state.bitmap, sheet)
		}
		job.Log = s.log.Reserve()
		if s.kernel.Sweep(t.masks, job) {
			state.complete |= this
			s.completed++
		}
		if changedWords := job.Log[0]; changedWords != 0 {
			changed |= this
			s.log.Commit(job.Log, &state.runs, sheet, s.layer)
		}
	}
	state.bitmap.changed = changed & f.open // the other sheets were complete before this sweep
	s.changed = s.changed || state.bitmap.changed != 0
	t.mirror(f.slab)
}

// changedNeighbours returns the bitmaps one move away in which any of the open sheets has
// changed since this slab's last sweep. Which have changed is too random to branch on. So
// each is written down, and the count moves past it only if it has.
func (t *table) changedNeighbours(buffer *[4 * index.MaxOuter]bitmap, slab int, open index.Set) []bitmap {
	count := 0
	for neighbour := range t.neighbours(slab) {
		buffer[count] = *neighbour
		changed := neighbour.changed & open
		count += int((changed | -changed) >> 63)
	}
	return buffer[:count]
}

// addSources gives a job its sheet in each neighbour where that has changed, and returns
// their number. It too counts instead of branching. Inlined, it would run out of registers.
//
//go:noinline
func addSources(job *kernel.SweepJob, neighbours []bitmap, sheet game.Cell, stride int) (count int) {
	for i := range neighbours {
		job.Sources[count] = neighbours[i].at(sheet, stride)
		count += int(neighbours[i].changed >> (sheet % index.SetCells) & 1)
	}
	return count
}
