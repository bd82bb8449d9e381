package journal

import (
	"iter"

	"github.com/exitgrid/exitgrid/builder/internal/kernel"
	"github.com/exitgrid/exitgrid/game"
	"github.com/exitgrid/exitgrid/internal/system/prefetch"
	"github.com/exitgrid/exitgrid/internal/table/index"
)

// A History is all that a journal holds of one slab, sorted by sheet. It can be opened
// again and again.
type History struct {
	pager  *Pager
	pinned []*chunk
	// Each sheet's changes are a linked list, the latest first. Index 0 ends a list.
	latest  [index.SetCells]int32
	changes []Change
}

// A Change is what one layer did to a sheet.
type Change struct {
	Entry    *kernel.Entry
	previous int32
	Layer    uint8
}

// Open reads a slab's runs, and keeps them in memory until Close. It reports false if the
// pager has failed. With a resident journal it cannot fail, and needs no Close.
func (h *History) Open(j *Journal, runs []Run) bool {
	h.pager, h.latest, h.changes = j.pager, [index.SetCells]int32{}, append(h.changes[:0], Change{})
	for _, r := range runs {
		c := j.chunks[r.chunk]
		if !j.resident {
			if !j.pager.pin(c) {
				h.Close()
				return false
			}
			h.pinned = append(h.pinned, c)
		}
		prefetch.From(&c.words[r.offset], uint(r.cacheLines))
	}
	for _, r := range runs {
		run := j.chunks[r.chunk].words[r.offset:]
		entry := run[runHeaderWords:]
		for sheet := range j.masks.InOrder(run[0]) {
			h.changes = append(h.changes, Change{(*kernel.Entry)(entry), h.latest[sheet], r.layer})
			h.latest[sheet], entry = int32(len(h.changes)-1), entry[kernel.EntryLen(entry):]
		}
	}
	return true
}

// Changes yields a sheet's changes, the latest first.
func (h *History) Changes(sheet game.Cell) iter.Seq[*Change] {
	return func(yield func(*Change) bool) {
		for i := h.latest[sheet]; i != 0 && yield(&h.changes[i]); {
			i = h.changes[i].previous
		}
	}
}

// Close lets the slab's runs be evicted.
func (h *History) Close() {
	if len(h.pinned) > 0 {
		h.pager.unpin(h.pinned...)
		h.pinned = h.pinned[:0]
	}
}

// ReadAhead has some runs read from the scratch file in the background.
func (j *Journal) ReadAhead(runs []Run) {
	for _, r := range runs {
		j.pager.readAhead(j.chunks[r.chunk])
	}
}
