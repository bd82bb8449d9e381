package bfs

import (
	"sync"

	"github.com/exitgrid/exitgrid/builder/internal/kernel"
	"github.com/exitgrid/exitgrid/builder/internal/region"
	"github.com/exitgrid/exitgrid/game"
	"github.com/exitgrid/exitgrid/internal/table/index"
)

// An arena is memory that serves three purposes, one while a table is searched and two
// while it is encoded:
//
//	asBitmaps    |                 the slabs' bitmaps                  |
//	asUnpacked   | the smaller table, unpacked | more journal chunks   |
type arena []index.Set

// overreadWords is how far past a sheet the kernels may read.
const overreadWords = len(kernel.Bits{})

func (a arena) asBitmaps(f footprint, stride int) *bitmapPool {
	p := &bitmapPool{words: a, stride: stride}
	if len(a) < f.allWords {
		p.leastSheets = f.bitmapWords / stride // so that any free memory serves any bitmap
	}
	return p
}

// asUnpacked returns so many words of a byte a placement, and the whole chunks that are left.
func (a arena) asUnpacked(words int) (unpacked [][64]byte, spare []index.Set) {
	rest := region.BytesOf(a)
	unpacked = region.Take[[64]byte](&rest, words+overreadWords)
	return unpacked, a[len(a)-int(wholeChunks(int64(len(rest))))/8:]
}

// A bitmap is a slab's reached placements, a bit for each. It is all that a sweep reads
// of a neighbouring slab.
type bitmap struct {
	sheets  index.Set // the legal sheets, which alone take memory
	changed index.Set // the sheets that changed in the slab's latest sweep
	offset  int       // where the bits begin in the pool's words, or noMemory
}

const noMemory = -1

// at returns where a sheet's bits begin.
func (b *bitmap) at(sheet game.Cell, stride int) int { return b.offset + b.sheets.Rank(sheet)*stride }

// A bitmapPool lends memory to the bitmaps that the search is at work on. What was
// released last is reused first, so the rest of the arena is never touched.
type bitmapPool struct {
	words       []index.Set
	stride      int // the words in one sheet
	leastSheets int // that a bitmap is given room for

	mutex     sync.Mutex
	free      [index.SetCells + 1][]int // the offsets that have been released, by their room in sheets
	untouched int                       // the first offset that has never been lent
}

func (p *bitmapPool) room(b *bitmap) int { return max(b.sheets.Len(), p.leastSheets) }

// acquire gives a bitmap memory, unless it has some.
func (p *bitmapPool) acquire(b *bitmap) {
	if b.offset != noMemory {
		return
	}
	p.mutex.Lock()
	defer p.mutex.Unlock()
	room := p.room(b)
	if last := len(p.free[room]) - 1; last >= 0 {
		b.offset, p.free[room] = p.free[room][last], p.free[room][:last]
	} else {
		b.offset, p.untouched = p.untouched, p.untouched+room*p.stride
	}
}

// release takes a bitmap's memory back, if it has any.
func (p *bitmapPool) release(b *bitmap) {
	if b.offset == noMemory {
		return
	}
	p.mutex.Lock()
	defer p.mutex.Unlock()
	b.offset, p.free[p.room(b)] = noMemory, append(p.free[p.room(b)], b.offset)
}
