package builder

import (
	"sync"

	"github.com/exitgrid/exitgrid/game"
	"github.com/exitgrid/exitgrid/internal/table/index"
	"github.com/exitgrid/exitgrid/internal/table/kernel"
)

// A journal remembers which layer reached each placement, in about a third of the
// room that a counter for each would take. It grows a chunk at a time.
type journal struct {
	pager *pager
	// resident keeps the chunks in memory, where they are read with no lock.
	resident bool

	mutex  sync.Mutex // for adding to chunks, which is never read meanwhile
	chunks []*chunk
}

// A run is one slab's changes in one layer: the places, in the order of the sweep, of
// the sheets that changed, then a kernel.Entry for each. A runPlace says where it is.
type runPlace struct {
	chunk  uint32
	offset uint16
	layer  uint8
	lines  uint8 // how many cache lines it reaches into, up to 64
}

const (
	runHeadLen = 1
	noRun      = -1

	// These do not compile if a runPlace's fields are too narrow.
	_, _ = uint16(chunkWords - 1), uint8(maxLayers - 1)
)

// reachedIn returns what an entry says of a word: nothing, some cells, or every cell.
func reachedIn(entry *kernel.Entry, word game.Cell) index.Set {
	switch {
	case entry == nil || !entry[0].Has(word):
		return 0
	case entry[1].Has(word):
		return entry[2+entry[1].Rank(word)]
	}
	return ^index.Set(0)
}

// A pen is a worker's place in the journal.
type pen struct {
	journal *journal
	chunk   *chunk
	number  int // the chunk's
	at      int
	run     int // where the open run begins, or noRun
	// scrap takes the entries once the journal has failed.
	scrap kernel.Entry
}

func (p *pen) endRun() { p.run = noRun }

// room returns where the next entry may be written.
func (p *pen) room() *kernel.Entry {
	if p.chunk == nil || chunkWords-p.at < runHeadLen+len(p.scrap) {
		if p.nextChunk(); p.chunk == nil {
			return &p.scrap
		}
	}
	if p.run == noRun {
		return (*kernel.Entry)(p.chunk.words[p.at+runHeadLen:])
	}
	return (*kernel.Entry)(p.chunk.words[p.at:])
}

func (p *pen) nextChunk() {
	p.lift()
	j := p.journal
	if p.chunk = j.pager.fresh(j.resident); p.chunk == nil {
		return
	}
	j.mutex.Lock()
	defer j.mutex.Unlock()
	p.number, p.at, p.run = len(j.chunks), 0, noRun
	j.chunks = append(j.chunks, p.chunk)
}

// lift gives up the pen's chunk, which may then leave memory.
func (p *pen) lift() {
	if p.chunk != nil && !p.journal.resident {
		p.journal.pager.filled(p.chunk)
	}
	p.chunk = nil
}

// keep makes the entry just written part of the journal.
func (p *pen) keep(entry *kernel.Entry, state *slabState, place game.Cell, layer int) {
	if entry == &p.scrap {
		return
	}
	if p.run == noRun {
		state.runs = append(state.runs, runPlace{uint32(p.number), uint16(p.at), uint8(layer), 0})
		p.chunk.words[p.at] = 0
		p.run, p.at = p.at, p.at+runHeadLen
	}
	p.chunk.words[p.run] |= index.Only(place)
	p.at += kernel.EntryLen(entry[:])
	state.runs[len(state.runs)-1].lines = uint8(min(p.at/8-p.run/8+1, index.SetCells))
}
