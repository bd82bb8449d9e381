package bfs

import (
	"slices"

	"github.com/exitgrid/exitgrid/builder/internal/journal"
	"github.com/exitgrid/exitgrid/builder/internal/kernel"
	"github.com/exitgrid/exitgrid/game"
	"github.com/exitgrid/exitgrid/internal/system/inorder"
	"github.com/exitgrid/exitgrid/internal/table/index"
)

const (
	// These cover what the heap holds for each slab, and for each slab number, legal or
	// not, and as much again as garbage.
	slabHeapBytes, numberHeapBytes = 576, 56
	// encoderHeapBytes covers an encoder with its growing buffers, and a sweeper.
	encoderHeapBytes = 1 << 20
	// streamingChunks is the memory, for each thread, that a journal streams through.
	streamingChunks = 48
)

// A Layout divides a Builder's region, in bytes. The encoders' buffers take the rest.
type Layout struct {
	Journal, Arena int64
	Streamed       int64 // about how much of the journal goes to the disk
}

// Layout divides a region that is no smaller than RegionBytes asks for. The arena comes
// first: a smaller one means more passes, and each pass reads the journal again.
func (c *Chain) Layout(region int64, threads int) (l Layout) {
	region -= c.bufferBytes(threads)
	least, inMemory := c.journalsBytes(threads)
	l.Arena = min(c.ArenaBytes(maxLayers, threads), wholeChunks(region-least))
	if l.Journal = min(wholeChunks(region-l.Arena), inMemory); l.Journal < inMemory {
		l.Streamed = c.journalBytes(c.Top.Pieces)
	}
	return l
}

// RegionBytes returns the least region that builds the chain, and the least that does so
// without the disk.
func (c *Chain) RegionBytes(threads int) (least, inMemory int64) {
	least, inMemory = c.journalsBytes(threads)
	buffers := c.bufferBytes(threads)
	return least + c.ArenaBytes(1, threads) + buffers, inMemory + c.ArenaBytes(maxLayers, threads) + buffers
}

// HeapBytes bounds what a Builder holds outside its region, the finished tables aside.
func (c *Chain) HeapBytes(threads int) int64 {
	slabs, numbers := slices.Max(c.placements[:index.Outer(c.Top.Pieces)+1]), index.SlabNumbers(c.Top.Size, c.Top.Pieces)
	return slabs*slabHeapBytes + int64(numbers*numberHeapBytes+inorder.Slots(threads)*encoderHeapBytes)
}

// Effort ranks chains by how long they take: by the positions that they keep.
func (c *Chain) Effort() int64 {
	return c.Positions[c.Top.Pieces] * int64(c.board.Kept.Len()) / int64(c.board.Cells.Len())
}

// ArenaBytes returns the arena for passes of so many layers. For encoding, the arena must
// also hold the smaller table unpacked, and the chunk being read of each wave and layer.
// On a crowded board the top table may not be the largest.
func (c *Chain) ArenaBytes(layers, threads int) (bytes int64) {
	for pieces := 1; pieces <= c.Top.Pieces; pieces++ {
		f := c.footprints[pieces]
		unpacked := 64 * (c.placements[max(pieces-index.SlabPieces, 0)]*int64(game.MaxSize*c.Top.Size) + int64(overreadWords))
		reading := min(int64(len(f.slabsByWave)*usualRuns*threads)*journal.ChunkBytes, c.journalBytes(pieces)/4)
		bytes = max(bytes, 8*int64(f.words(layers)), unpacked+reading)
	}
	return wholeChunks(bytes + journal.ChunkBytes - 1)
}

// journalsBytes returns the memory for all the chain's journals: with the top table's
// streamed, and with none streamed.
func (c *Chain) journalsBytes(threads int) (least, inMemory int64) {
	for pieces := 1; pieces <= c.Top.Pieces; pieces++ {
		least = inMemory + int64(threads)*streamingChunks*journal.ChunkBytes
		inMemory += c.journalBytes(pieces) + int64(threads+1)*journal.ChunkBytes
	}
	if c.NoStreaming {
		return inMemory, inMemory
	}
	return min(least, inMemory), inMemory
}

// journalBytes estimates a table's journal, on the high side. The more crowded the
// board, the more layers a word takes to fill. Too low a figure would only send some
// of the journal to the disk.
func (c *Chain) journalBytes(pieces int) int64 {
	words, size := c.placements[pieces-1], int64(c.Top.Size)
	return wholeChunks(8 * words * (size + 2*int64(pieces)) / size)
}

func (c *Chain) bufferBytes(threads int) int64 {
	slab, task := streamBytes(c.Top.Size)
	return int64(inorder.Slots(threads) * (sheetBytes + 2*slab + task))
}

func wholeChunks(bytes int64) int64 { return bytes / journal.ChunkBytes * journal.ChunkBytes }

// A footprint says how much of the arena the search of a table takes.
type footprint struct {
	bitmapWords int   // the size of the largest bitmap
	allWords    int   // of every bitmap at once
	slabsByWave []int // how many slabs of each wave may hold one
}

func newFootprint(b *index.Board, pieces int, top bool) footprint {
	f, mirrored := footprint{allWords: overreadWords, slabsByWave: make([]int, 2*(b.Size-1)*index.Outer(pieces)+1)}, border(b)
	bitsLen := kernel.BitsLen(b.Size)
	for slab := range b.EachSlab(pieces) {
		if !top || slab.Kept() || mirrored.Has(slab.Outer[0]) {
			f.slabsByWave[b.Steps(slab.Outer[:index.Outer(pieces)])]++
			words := b.Sheets(pieces, &slab).Len() * bitsLen
			f.bitmapWords, f.allWords = max(f.bitmapWords, words), f.allWords+words
		}
	}
	return f
}

// words returns the most that a pass of so many layers holds at once: the bitmaps of a
// wave for each layer, and of one more on either side.
func (f footprint) words(layers int) int {
	held, most := 0, 0
	for wave, slabs := range f.slabsByWave {
		if held += slabs; wave >= layers+2 {
			held -= f.slabsByWave[wave-layers-2]
		}
		most = max(most, held)
	}
	return min(most*f.bitmapWords+overreadWords, f.allWords)
}

// layersWithin returns the most layers that a pass can take in an arena of so many words.
func (f footprint) layersWithin(words int) int {
	layers := maxLayers
	for layers > 1 && f.words(layers) > words {
		layers--
	}
	return layers
}
