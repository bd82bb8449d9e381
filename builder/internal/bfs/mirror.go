package bfs

import (
	"github.com/exitgrid/exitgrid/game"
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

// mirror copies a slab's changed sheets to its images on the border, as far as a kept slab can
// read them. Nothing else of an image is ever read.
func (t *table) mirror(slab int) {
	source, outer := t.states[slab].bitmap, t.outer(slab)
	if len(outer) == 0 {
		return
	}
	for _, symmetry := range t.mirrors[outer[0]] {
		var cells [index.MaxOuter]game.Cell
		for i, c := range outer {
			cells[i] = symmetry.Cell(c)
		}
		image, readable := &t.bitmapByNumber[index.SlabNumber(t.board.Size, cells[:len(outer)])], t.readableCells(cells[:len(outer)])
		if image.changed = symmetry.Set(source.changed) & readable; image.changed == 0 || source.offset == noMemory {
			t.bitmaps.release(image)
			continue
		}
		t.bitmaps.acquire(image)
		for sheet := range image.changed.All() {
			original := symmetry.Inverse.Cell(sheet)
			from, to := t.bitmaps.words[source.at(original, t.masks.BitsLen):], t.emptied(image, sheet)
			for word := range (image.sheets.Apart(sheet) & readable).All() {
				t.masks.AppendWord(to, word, symmetry.Set(t.masks.Word(from, symmetry.Inverse.Cell(word))))
			}
		}
	}
}

// readableCells returns the sheets, and the words of each, that a kept slab may read of an image:
// those whose piece leaves the largest a step onto a kept cell. On a crowded board there are often none.
func (t *table) readableCells(outer []game.Cell) (cells index.Set) {
	steps := index.Only(outer[0]).Beside() & t.board.Kept
	for _, c := range outer[1:] {
		steps = steps.Apart(c)
	}
	for to := range steps.All() {
		cells |= t.board.Cells.Apart(to)
	}
	return cells
}
