package builder

import (
	"cmp"
	"slices"

	"github.com/exitgrid/exitgrid/game"
	"github.com/exitgrid/exitgrid/internal/table/index"
	"github.com/exitgrid/exitgrid/internal/table/kernel"
	"github.com/exitgrid/exitgrid/store"
)

const (
	// processBytes covers the program, the runtime and small garbage.
	processBytes = 16 << 20
	// Writing holds a transaction, of the database or 4 MiB of it, several times over.
	transactionBytes, transactionCopies = 4 << 20, 6
	// slabBytes covers what the heap holds for each slab, and as much again as garbage.
	slabBytes = 400
	// roundingBytes covers the alignment of a lane's arrays, and a last large page.
	roundingBytes = 2<<20 + 4<<10
)

// journalPerMille is how many words a table's journal takes for a thousand of its
// words of placements, by size and pieces. The search is deterministic, so these
// are the most that any exit was measured to take, and a few in a hundred more.
// The tables left out fit in the chunk that every journal has to spare.
var journalPerMille = [game.MaxSize + 1][index.MaxPieces + 1]int64{
	4: {5: 4400, 6: 3800},
	5: {4: 2000, 5: 2450, 6: 2950},
	6: {4: 1700, 5: 2000, 6: 2350},
	7: {4: 1600, 5: 1800, 6: 2030},
	8: {4: 1450, 5: 1650, 6: 1900},
}

// count returns the most placements of all but the smallest few pieces, in any table
// up to the given one. On a crowded board that may not be the last.
func (c *chain) count(pieces, smallest int) int {
	return int(slices.Max(c.placements[:max(pieces-smallest, 0)+1]))
}

// sheetWords is the length of an array of all a table's sheets.
func (c *chain) sheetWords(pieces int) int {
	return c.count(pieces, 2)*kernel.Stride(c.top.Size) + len(kernel.Bits{})
}

func (c *chain) journalWords(pieces, threads int) int {
	words := int64(c.count(pieces, 1)) * journalPerMille[c.top.Size][pieces] / 1000
	return int(words) + (threads+1)*chunkWords
}

// bytes returns the size of the region that builds the chain: see newWorkspace.
func (c *chain) bytes(threads int) int64 {
	top := c.top.Pieces
	return int64(8*(c.sheetWords(top)+c.journalWords(top, threads)+c.journalWords(top-1, threads)) +
		64*(c.sheetWords(top-1)+c.sheetWords(top-2)) + threads*workerBytes(c.top.Size) + roundingBytes)
}

// effort ranks chains by how long they take. An exit on a diagonal or a middle line
// keeps only about half its positions.
func (c *chain) effort() int64 {
	positions, exit := c.positions[c.top.Pieces], c.top.Exit
	if exit.Row() == exit.Column() || 2*exit.Column() == c.top.Size+1 {
		return positions / 4 * 3
	}
	return positions
}

func (s stage) largest() chain {
	return slices.MaxFunc(s.chains, func(a, b chain) int { return cmp.Compare(a.bytes(s.threads), b.bytes(s.threads)) })
}

// bytes bounds the process's memory during a stage, given the database's size.
func (s stage) bytes(database int64) int64 {
	c := s.largest()
	// A finished table waits in memory to be saved while the next is built, and
	// may lie there as garbage until that one is finished too.
	heap := int64(c.count(c.top.Pieces, index.SlabPieces))*slabBytes + int64(s.threads)*workerHeapBytes
	heap += int64(min(len(s.chains), 3)) * codedBytes(c.top, c.positions[c.top.Pieces])
	return processBytes + transactionCopies*min(database, transactionBytes) + int64(s.lanes)*(c.bytes(s.threads)+heap)
}

// codedBytes estimates a table's share of the file, a little on the high side.
// The more crowded the board, the less the smaller tables predict.
func codedBytes(t store.Table, positions int64) int64 {
	const catalogueBytes = 256
	centibits := [game.MaxSize + 1]int64{2: 1600, 3: 1600, 4: 1600, 5: 130, 6: 32, 7: 16, 8: 8}[t.Size]
	if t.Size >= 6 && t.Pieces == index.MaxPieces {
		centibits += centibits / 4
	}
	return catalogueBytes + positions*centibits/800
}
