package bfs

import (
	"github.com/exitgrid/exitgrid/internal/table/index"
)

// border returns the cells that are one step from a kept one. With an exit on a line of
// symmetry, the top table is searched only where its largest piece is on a kept cell. Slabs
// with that piece on the border are copied from their mirror images; see docs/algorithm.md.
func border(b *index.Board) index.Set { return b.Kept.Beside() & b.Cells &^ b.Kept }

// findMirrors lists, for each kept cell, the symmetries that take it to a border cell.
func (t *table) findMirrors() {
	for c := range border(t.board).All() {
		kept := t.board.Fold[c].Cell(c)
		t.mirrors[kept] = append(t.mirrors[kept], t.board.Fold[c].Inverse)
	}
}

// mirror copies a slab's changed sheets to its images on the border. No other sheet
// of an image is ever read.
func (t *table) mirror(slab int) {
	source, outer := t.states[slab].bitmap, t.outer(slab)
	if len(outer) == 0 {
		return
	}
	for _, symmetry := range t.mirrors[outer[0]] {
		number := 0
		for _, c := range outer {
			number = index.WithDigit(t.board.Size, number, symmetry.Cell(c))
		}
		image := &t.bitmapByNumber[number]
		if image.changed = symmetry.Set(source.changed); image.changed == 0 || source.offset == noMemory {
			t.bitmaps.release(image)
			continue
		}
		t.bitmaps.acquire(image)
		for sheet := range source.changed.All() {
			from, to := t.bitmaps.words[source.at(sheet, t.masks.BitsLen):], t.emptied(image, symmetry.Cell(sheet))
			for word := range t.shape(slab, sheet).Words.All() {
				t.masks.AddToWord(to, symmetry.Cell(word), symmetry.Set(t.masks.Word(from, word)))
			}
		}
	}
}
