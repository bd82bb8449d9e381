package builder

import (
	"slices"

	"github.com/exitgrid/exitgrid/game"
	"github.com/exitgrid/exitgrid/internal/system/inorder"
	"github.com/exitgrid/exitgrid/internal/table/index"
	"github.com/exitgrid/exitgrid/internal/table/kernel"
	"github.com/exitgrid/exitgrid/store"
)

const (
	// processBytes covers the program, the runtime and small garbage.
	processBytes = 16 << 20
	// Writing holds a transaction, of the database or 4 MiB of it, several times over.
	transactionBytes, transactionCopies = 4 << 20, 6
	// These cover what the heap holds for each slab, and for each slab number, legal or
	// not, and as much again as garbage.
	slabBytes, numberBytes = 576, 56
	// hugePageBytes is how much of a region the system may supply at its first touch.
	hugePageBytes = 2 << 20
	// streamingChunks is the room, for each thread, that a journal streams through.
	streamingChunks = 48
)

// An allotment is how a lane's region is shared out, beside its workers' own room.
type allotment struct {
	bits, journal int64
	streamed      int64 // about how much of the journal goes to the disk
}

// allot shares out a region of at least leastBytes. The bits come first: too few
// mean more passes, and each pass reads the journal again.
func (c *chain) allot(region int64, threads int) (a allotment) {
	room := region - int64(inorder.Slots(threads)*workerBytes(c.top.Size))
	least, whole := c.journalBytes(threads)
	a.bits = min(c.bitsBytes(maxLayers, threads), wholeChunks(room-least))
	if a.journal = min(wholeChunks(room-a.bits), whole); a.journal < whole {
		a.streamed = c.loggedBytes(c.top.Pieces)
	}
	return a
}

func wholeChunks(bytes int64) int64 { return bytes / chunkBytes * chunkBytes }

// regionBytes returns the least region that builds the chain, and the one that does
// so without the disk.
func (c *chain) regionBytes(threads int) (least, whole int64) {
	least, whole = c.journalBytes(threads)
	workers := int64(inorder.Slots(threads) * workerBytes(c.top.Size))
	return least + c.bitsBytes(1, threads) + workers, whole + c.bitsBytes(maxLayers, threads) + workers
}

// bitsBytes returns the room for passes of so many layers. When a table is coded, the
// same room holds the smaller table as bytes, and the chunks that each wave and layer
// has got to. On a crowded board the last table may not be the largest.
func (c *chain) bitsBytes(layers, threads int) (bytes int64) {
	for pieces := 1; pieces <= c.top.Pieces; pieces++ {
		f := c.footprints[pieces]
		smaller := 64 * (c.placements[max(pieces-index.SlabPieces, 0)]*int64(kernel.Stride(c.top.Size)) + int64(spareWords))
		reading := min(int64(len(f.byWave)*usualRuns*threads)*chunkBytes, c.loggedBytes(pieces)/4)
		bytes = max(bytes, 8*int64(f.words(layers)), smaller+reading)
	}
	return wholeChunks(bytes + chunkBytes - 1)
}

// journalBytes returns the room for the chain's journals: with the last one
// streamed, and with all in memory.
func (c *chain) journalBytes(threads int) (least, whole int64) {
	for pieces := 1; pieces <= c.top.Pieces; pieces++ {
		least = whole + int64(threads)*streamingChunks*chunkBytes
		whole += c.loggedBytes(pieces) + int64(threads+1)*chunkBytes
	}
	return min(least, whole), whole
}

// loggedBytes estimates a table's journal, on the high side. The more crowded the
// board, the more layers a word takes to fill. Too low a figure would only send some
// of the journal to the disk.
func (c *chain) loggedBytes(pieces int) int64 {
	words, size := c.placements[pieces-1], int64(c.top.Size)
	return wholeChunks(8 * words * (size + 2*int64(pieces)) / size)
}

// effort ranks chains by how long they take: by the positions that they keep.
func (c *chain) effort() int64 {
	return c.positions[c.top.Pieces] * int64(c.board.Kept.Len()) / int64(c.board.Cells.Len())
}

// regionBytes is the most that any of a stage's chains asks for.
func (s stage) regionBytes() (least, whole int64) {
	for _, c := range s.chains {
		l, w := c.regionBytes(s.threads)
		least, whole = max(least, l), max(whole, w)
	}
	return least, whole
}

// bytes bounds the process's memory during a stage, given the size of a lane's region
// and of the database.
func (s stage) bytes(region, database int64) int64 {
	var heap int64
	for _, c := range s.chains {
		slabs := slices.Max(c.placements[:index.Outer(c.top.Pieces)+1])
		// A finished table makes as much garbage again while it is saved, and the next
		// is being built meanwhile.
		coded := int64(min(len(s.chains)+1, 3)) * codedBytes(c.top, c.positions[c.top.Pieces])
		heap = max(heap, slabs*slabBytes+int64(index.SlabNumbers(c.top.Size, c.top.Pieces))*numberBytes+coded)
	}
	heap += int64(inorder.Slots(s.threads)) * workerHeapBytes
	return processBytes + transactionCopies*min(database, transactionBytes) + int64(s.lanes)*(region+hugePageBytes+heap)
}

// codedBytes estimates a table's share of the file, a little on the high side.
// The more crowded the board, the less the smaller tables predict.
func codedBytes(t store.Table, positions int64) int64 {
	const catalogueBytes = 256
	centibits := [game.MaxSize + 1]int64{2: 1600, 3: 1600, 4: 1600, 5: 130, 6: 32, 7: 16, 8: 7}[t.Size]
	for pieces := 5; pieces < t.Pieces && t.Size < game.MaxSize; pieces++ {
		centibits += centibits * 3 / 4
	}
	return catalogueBytes + positions*centibits/800
}
