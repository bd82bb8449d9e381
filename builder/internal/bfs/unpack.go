package bfs

import (
	"context"

	"github.com/exitgrid/exitgrid/builder/internal/kernel"
	"github.com/exitgrid/exitgrid/game"
	"github.com/exitgrid/exitgrid/internal/system/inorder"
	"github.com/exitgrid/exitgrid/internal/table/index"
)

// An unpacked is a table's detours, a byte a placement. They predict the next table's.
type unpacked struct {
	words  [][64]byte
	slabs  []unpackedSlab
	starts []int32 // each sheet's first word
}

type unpackedSlab struct {
	sheets index.Set
	first  int // of its sheets, in starts
}

// unpack writes a table whose journal is resident into the arena, and returns what is left
// of that too. It stops early if the context ends.
func (b *Builder) unpack(ctx context.Context, t *table) (u *unpacked, spare []index.Set) {
	u = &unpacked{slabs: make([]unpackedSlab, len(t.slabs))}
	slabs, nest := make([]int32, len(t.slabs)), index.Nest{}
	for i := range slabs {
		slabs[i], u.slabs[i] = int32(i), unpackedSlab{t.states[i].bitmap.sheets, len(u.starts)}
		for sheet := range u.slabs[i].sheets.All() {
			u.starts = append(u.starts, int32(nest.Place(t.shape(i, sheet).Words)))
		}
	}
	u.words, spare = b.arena.asUnpacked(nest.Place(0))
	inorder.Each(ctx, b.Threads, slabs, slabsPerTask, func(thread int, slabs []int32) {
		e := b.encoders[thread]
		for _, slab := range slabs {
			e.history.Open(t.journal, t.states[slab].runs)
			for sheet := range u.slabs[slab].sheets.All() {
				e.readDetours(t, int(slab), sheet, u.sheet(u.slabs[slab], sheet))
			}
		}
	})
	return u, spare
}

func (u *unpacked) sheet(slab unpackedSlab, sheet game.Cell) *kernel.Bytes {
	return (*kernel.Bytes)(u.words[u.starts[slab.first+slab.sheets.Rank(sheet)]:])
}
