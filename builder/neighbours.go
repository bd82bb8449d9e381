package builder

import (
	"iter"
	"unsafe"

	"github.com/exitgrid/exitgrid/internal/table/index"
	"github.com/exitgrid/exitgrid/internal/table/kernel"
)

// beside yields the progress of each slab one move away. An illegal one has none to show.
func (t *table) beside(slab int) iter.Seq[*progress] {
	return func(yield func(*progress) bool) {
		outer, number := t.outer(slab), int(t.slabs[slab].Number)
		for i, weight := len(outer)-1, 1; i >= 0; i, weight = i-1, weight*t.Size*t.Size {
			without := number - weight*index.Ordinal(t.Size, outer[i])
			for to := index.Only(outer[i]).Beside() & t.Cells; to != 0; to &= to - 1 {
				if !yield(&t.progress[without+weight*index.Ordinal(t.Size, to.First())]) {
					return
				}
			}
		}
	}
}

// neighbours returns the slabs one move away that have changed in any of the open
// sheets since this slab's last turn. Like addSources, it counts instead of branching.
func (t *table) neighbours(room *[4 * index.MaxOuter]progress, slab int, open index.Set) []progress {
	kept := 0
	for p := range t.beside(slab) {
		room[kept] = *p
		changed := p.changed & open
		kept += int((changed | -changed) >> 63)
	}
	return room[:kept]
}

// anticipate asks memory for what lineUp will read of the slabs to come. That lies
// three pointers deep, so each of the next three slabs is taken one step further.
func (t *table) anticipate(slabs []int32) {
	if len(slabs) < 3 {
		return
	}
	fetch(&t.slabs[slabs[2]], 1)
	fetch(&t.states[slabs[2]], 2)

	second := &t.states[slabs[1]]
	fetch(second.progress, 1)
	fetch(unsafe.SliceData(second.runs), 1)
	fetch(unsafe.SliceData(second.seeds), 2)

	first := &t.states[slabs[0]]
	if len(first.seeds) > 0 {
		fetch(first.seeds[len(first.seeds)-1].entry, 3)
	}
	if first.complete != first.sheets {
		for p := range t.beside(int(slabs[0])) {
			fetch(p, 1)
		}
	}
}

func fetch[T any](from *T, lines uint) { kernel.Fetch((*byte)(unsafe.Pointer(from)), 1<<lines-1) }
