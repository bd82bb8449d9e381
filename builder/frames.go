package builder

import (
	"sync"

	"github.com/exitgrid/exitgrid/internal/table/index"
	"github.com/exitgrid/exitgrid/internal/table/kernel"
)

// frames lends out the room for slabs' reached bits. A slab holds its frame only
// while the search is at work on it. The frame given back last is lent first, so
// the rest of the memory is never touched.
type frames struct {
	words []index.Set
	size  int // of a frame

	mutex sync.Mutex
	free  []int
	fresh int // where the frames begin that have not been lent yet
}

const noFrame = -1

// spareWords is how far past a sheet the kernels may read.
const spareWords = len(kernel.Bits{})

// reset cuts the memory into frames of a size, and returns their number.
func (f *frames) reset(size int) int {
	f.size, f.free, f.fresh = size, f.free[:0], 0
	return (len(f.words) - spareWords) / max(size, 1)
}

// provide gives a slab a frame, unless it has one.
func (f *frames) provide(p *progress) {
	if p.frame != noFrame {
		return
	}
	f.mutex.Lock()
	defer f.mutex.Unlock()
	if last := len(f.free) - 1; last >= 0 {
		p.frame, f.free = f.free[last], f.free[:last]
	} else {
		p.frame, f.fresh = f.fresh, f.fresh+f.size
	}
}

// release takes a slab's frame back, if it has one.
func (f *frames) release(p *progress) {
	if p.frame == noFrame {
		return
	}
	f.mutex.Lock()
	defer f.mutex.Unlock()
	p.frame, f.free = noFrame, append(f.free, p.frame)
}

// A footprint says how many frames the search of a table takes.
type footprint struct {
	frameWords int
	byWave     []int // the slabs that may hold a frame
}

func newFootprint(b *index.Board, pieces int, last bool) footprint {
	f, mirrored := footprint{byWave: make([]int, waveCount(b, pieces))}, border(b)
	for slab := range b.EachSlab(pieces) {
		if !last || slab.Weight > 0 || mirrored.Has(slab.Outer[0]) {
			f.byWave[b.Steps(slab.Outer[:index.Outer(pieces)])]++
			f.frameWords = max(f.frameWords, b.Sheets(pieces, &slab).Len()*kernel.BitsLen(b.Size))
		}
	}
	return f
}

// frames returns the most that a pass of so many layers holds at once: those of a
// wave for each layer, and of one more on either side.
func (f footprint) frames(layers int) (most int) {
	held := 0
	for wave, slabs := range f.byWave {
		if held += slabs; wave >= layers+2 {
			held -= f.byWave[wave-layers-2]
		}
		most = max(most, held)
	}
	return most
}

func (f footprint) words(layers int) int { return f.frames(layers)*f.frameWords + spareWords }

// layersWithin returns the most layers that a pass can take in so many frames.
func (f footprint) layersWithin(frames int) int {
	layers := maxLayers
	for layers > 1 && f.frames(layers) > frames {
		layers--
	}
	return layers
}
