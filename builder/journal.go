package builder

import (
	"iter"
	"sync/atomic"

	"github.com/exitgrid/exitgrid/game"
	"github.com/exitgrid/exitgrid/internal/table/index"
	"github.com/exitgrid/exitgrid/internal/table/kernel"
)

// A journal remembers which layer reached each placement, in about a third of the
// room that a counter for each would take. It holds runs, each of one slab and layer:
//
//	the slab's run before this one, and the layer
//	the sheets that changed
//	a kernel.Entry for each of them, in the order of the sweep
type journal struct {
	words []index.Set
	used  atomic.Int64
	full  atomic.Bool
}

const (
	noRun      = -1
	runHeadLen = 2
	// chunkWords is how much of the journal a worker takes at a time.
	chunkWords = 8 << 10
)

func runHead(before, layer int) index.Set { return index.Set((before+1)<<8 | layer) }

// runs yields a slab's runs with their layers, the latest first.
func (j *journal) runs(state *slabState) iter.Seq2[int, []index.Set] {
	return func(yield func(int, []index.Set) bool) {
		for at := state.newest; at != noRun && yield(int(j.words[at]&0xff), j.words[at:]); {
			at = int(j.words[at]>>8) - 1
		}
	}
}

// entries yields a run's entries with their sheets.
func entries(run []index.Set, order []game.Cell) iter.Seq2[game.Cell, []index.Set] {
	return func(yield func(game.Cell, []index.Set) bool) {
		rest := run[runHeadLen:]
		for _, sheet := range order {
			if !run[1].Has(sheet) {
				continue
			}
			if !yield(sheet, rest) {
				return
			}
			rest = rest[kernel.EntryLen(rest):]
		}
	}
}

// entry returns how a sheet changed in a layer, or nil if it did not.
func (t *table) entry(state *slabState, sheet game.Cell, layer int) []index.Set {
	for at, run := range t.journal.runs(state) {
		if at < layer {
			break
		}
		if at > layer || !run[1].Has(sheet) {
			continue
		}
		for changed, entry := range entries(run, t.masks.Order) {
			if changed == sheet {
				return entry
			}
		}
	}
	return nil
}

// A pen is a worker's place in the journal.
type pen struct {
	journal *journal
	at, end int
	run     int // the open run, or noRun
	// scrap takes the entries that are not kept.
	scrap kernel.Entry
}

// room returns where the next entry may be written. If the journal is full, the
// entry goes to scrap.
func (p *pen) room() *kernel.Entry {
	if p.end-p.at < runHeadLen+len(p.scrap) {
		end := int(p.journal.used.Add(chunkWords))
		if end > len(p.journal.words) {
			p.journal.full.Store(true)
			return &p.scrap
		}
		p.at, p.end, p.run = end-chunkWords, end, noRun
	}
	if p.run == noRun {
		return (*kernel.Entry)(p.journal.words[p.at+runHeadLen:])
	}
	return (*kernel.Entry)(p.journal.words[p.at:])
}

// keep makes the entry just written part of the journal.
func (p *pen) keep(entry *kernel.Entry, state *slabState, sheet game.Cell, layer int) {
	if entry == &p.scrap {
		return
	}
	if p.run == noRun {
		p.journal.words[p.at], p.journal.words[p.at+1] = runHead(state.newest, layer), 0
		p.run, state.newest, p.at = p.at, p.at, p.at+runHeadLen
	}
	p.journal.words[p.run+1] |= index.Only(sheet)
	p.at += kernel.EntryLen(entry[:])
}
