package bfs

import (
	"unsafe"

	"github.com/exitgrid/exitgrid/builder/internal/kernel"
	"github.com/exitgrid/exitgrid/game"
	"github.com/exitgrid/exitgrid/internal/system/prefetch"
	"github.com/exitgrid/exitgrid/internal/table/index"
)

const (
	// prefetchDistance is how many jobs before its own a job's sheets are prefetched.
	prefetchDistance = 8
	// frontiersAhead is enough to hold so many jobs, even on a crowded board.
	frontiersAhead = 3
)

// A prefetcher hides the wait for memory, which is most of a sweep's time. It changes no result.
type prefetcher struct {
	frontiers [frontiersAhead + 1]frontier
	recent    [prefetchDistance]*kernel.SweepJob // a ring of the jobs enqueued last
	oldest    uint                               // the ring's oldest slot
	none      kernel.SweepJob                    // a job with nothing to prefetch
}

// pipeline calls find for each slab, and expand for each frontier found. It expands a
// frontier only after it has found the next few, so that every job has later ones to prefetch for.
func (p *prefetcher) pipeline(t *table, slabs []int32, find func(slab int, f *frontier) bool, expand func(*frontier)) {
	for i := range p.recent {
		p.recent[i] = &p.none
	}
	var found, expanded uint
	nth := func(n uint) *frontier { return &p.frontiers[n%uint(len(p.frontiers))] }
	for i, slab := range slabs {
		prefetchStates(t, slabs[i+1:])
		if find(int(slab), nth(found)) {
			found++
		}
		if found-expanded > frontiersAhead {
			expand(nth(expanded))
			expanded++
		}
	}
	for ; expanded < found; expanded++ {
		expand(nth(expanded))
	}
}

// enqueue has the kernel prefetch a job's sheets while it runs an earlier job.
func (p *prefetcher) enqueue(job *kernel.SweepJob) {
	job.Next, p.oldest = &p.none, (p.oldest+1)%prefetchDistance
	p.recent[p.oldest].Next, p.recent[p.oldest] = job, job
}

// prefetchStates prefetches what findFrontier will read of the slabs to come. That lies
// three pointers deep, so each of the next three slabs is taken one pointer further.
func prefetchStates(t *table, slabs []int32) {
	if len(slabs) < 3 {
		return
	}
	prefetch.From(&t.slabs[slabs[2]], 1)
	prefetch.From(&t.states[slabs[2]], 2)

	second := &t.states[slabs[1]]
	prefetch.From(second.bitmap, 1)
	prefetch.From(unsafe.SliceData(second.runs), 1)
	prefetch.From(unsafe.SliceData(second.seeds), 2)

	first := &t.states[slabs[0]]
	if len(first.seeds) > 0 {
		prefetch.From(first.seeds[len(first.seeds)-1].Entry, 3)
	}
	if first.complete != first.bitmap.sheets {
		for neighbour := range t.neighbours(int(slabs[0])) {
			prefetch.From(neighbour, 1)
		}
	}
}

// prefetchNextSheet prefetches what will predict a slab's next sheet, from some slabs of the smaller table.
func prefetchNextSheet(t *table, slab int, sheet game.Cell, smaller *unpacked, theirs []unpackedSlab) {
	if later := t.states[slab].bitmap.sheets &^ (2*index.Only(sheet) - 1); later != 0 {
		words := t.shape(slab, later.First()).Words
		for _, other := range theirs {
			prefetch.Lines(&smaller.sheet(other, later.First())[0][0], uint64(words))
		}
	}
}
