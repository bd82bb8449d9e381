package builder

import (
	"github.com/exitgrid/exitgrid/game"
	"github.com/exitgrid/exitgrid/internal/table/index"
	"github.com/exitgrid/exitgrid/internal/table/kernel"
)

// With an exit on a line of symmetry, the last table is searched only where its
// largest piece is on a kept cell, k. From there that piece can step to a border
// cell, b, and those slabs are not searched but copied from their mirror images.
//
//	x k k k
//	b k k k
//	. b k k
//	. . b k

func border(b *index.Board) index.Set { return b.Kept.Beside() & b.Cells &^ b.Kept }

// findMirrors lists, for each kept cell, the turns that take it to a border cell.
func (t *table) findMirrors() {
	for c := range border(t.Board).All() {
		kept := t.Fold[c].Cell(c, t.Size)
		t.mirrors[kept] = append(t.mirrors[kept], index.TurnOf(index.Inverse(t.Fold[c]), t.Size))
	}
}

// mirror copies a slab's latest changes to its images on the border. Nothing else
// of them is ever read.
func (t *table) mirror(slab int, bits *frames) {
	state, outer := &t.states[slab], t.outer(slab)
	if len(outer) == 0 {
		return
	}
	for _, turn := range t.mirrors[outer[0]] {
		var turned [index.MaxOuter]game.Cell
		for i, c := range outer {
			turned[i] = turn.Cell(c)
		}
		image := &t.progress[index.SlabNumber(t.Size, turned[:len(outer)])]
		if image.changed = turn.Set(state.changed); image.changed == 0 || state.frame == noFrame {
			bits.release(image)
			continue
		}
		bits.provide(image)
		for sheet := range state.changed.All() {
			var from, to kernel.Bits
			t.masks.Unpack(bits.words[state.at(sheet, t.masks.BitsLen):], &from)
			for word := range t.shape(slab, sheet).Words.All() {
				to[turn.Cell(word)] = turn.Set(from[word])
			}
			t.masks.Pack(&to, bits.words[image.at(turn.Cell(sheet), t.masks.BitsLen):])
		}
	}
}
