package builder

import (
	"github.com/exitgrid/exitgrid/game"
	"github.com/exitgrid/exitgrid/internal/table/index"
	"github.com/exitgrid/exitgrid/internal/table/kernel"
)

// A history is all that the journal holds of one slab, sorted by sheet.
type history struct {
	table  *table
	slab   int
	pinned []*chunk
	// Each sheet's changes are a list, the latest first. Index 0 ends a list.
	latest  [index.SetCells]int32
	changes []change
	scrap   kernel.Entry
}

type change struct {
	entry   *kernel.Entry
	earlier int32
	layer   uint8
}

// open reads a slab's runs, and keeps them in memory until close. It reports false
// if the journal has failed.
func (h *history) open(t *table, slab int) bool {
	h.table, h.slab, h.latest, h.changes = t, slab, [index.SetCells]int32{}, append(h.changes[:0], change{})
	for _, r := range t.states[slab].runs {
		c := t.journal.chunks[r.chunk]
		if !t.journal.resident {
			if !t.journal.pager.pin(c) {
				h.close()
				return false
			}
			h.pinned = append(h.pinned, c)
		}
		fetch(&c.words[r.offset], uint(r.lines))
	}
	for _, r := range t.states[slab].runs {
		c := t.journal.chunks[r.chunk]
		entry := c.words[r.offset+runHeadLen:]
		for sheet := range t.masks.InOrder(c.words[r.offset]) {
			h.changes = append(h.changes, change{(*kernel.Entry)(entry), h.latest[sheet], r.layer})
			h.latest[sheet], entry = int32(len(h.changes)-1), entry[kernel.EntryLen(entry):]
		}
	}
	return true
}

func (h *history) close() {
	h.table.journal.pager.unpin(h.pinned...)
	h.pinned = h.pinned[:0]
}

// detours writes a sheet out as bytes. An entry holds all that was reached by its
// layer, so the earlier layers are written over the later ones.
func (h *history) detours(k *kernel.Kernel, sheet game.Cell, into *kernel.Bytes) {
	if !h.table.states[h.slab].complete.Has(sheet) {
		h.scrap[0] = h.table.shape(h.slab, sheet).Words
		k.Scatter(&h.scrap, kernel.NoWin, into)
	}
	for i := h.latest[sheet]; i != 0; i = h.changes[i].earlier {
		k.Scatter(h.changes[i].entry, h.changes[i].layer, into)
	}
}

// bits writes out the placements that a sheet has reached so far.
func (h *history) bits(sheet game.Cell, into []index.Set) {
	var reached kernel.Bits
	shape, known := h.table.shape(h.slab, sheet), index.Set(0)
	for i := h.latest[sheet]; i != 0; i = h.changes[i].earlier {
		entry := h.changes[i].entry
		for word := range (entry[0] &^ known).All() {
			reached[word] = h.table.masks.Legal(shape, word) & reachedIn(entry, word)
		}
		known |= entry[0]
	}
	h.table.masks.Pack(&reached, into)
}
