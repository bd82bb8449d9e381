package bfs

import (
	"iter"

	"github.com/exitgrid/exitgrid/builder/internal/journal"
	"github.com/exitgrid/exitgrid/builder/internal/kernel"
	"github.com/exitgrid/exitgrid/game"
	"github.com/exitgrid/exitgrid/internal/table/catalogue"
	"github.com/exitgrid/exitgrid/internal/table/index"
)

// A table is the state of a table while it is built.
type table struct {
	board   *index.Board
	masks   *kernel.Board
	pieces  int
	smaller *table // the table with one piece fewer
	// top is set for the largest table of a chain. No other is built from it, so
	// only its kept slabs are searched, and its journal may leave memory.
	top bool

	slabs          []index.Slab
	states         []slabState // in the order of slabs
	bitmapByNumber []bitmap    // by index.SlabNumber, so that a neighbour's is one read away
	slabByNumber   []int32     // a legal slab's index in slabs
	mirrors        [index.SetCells][]*index.Transform

	bitmaps *bitmapPool
	journal *journal.Journal
	layers  int // how many have reached something
}

// A slabState is how far the search has got in each of a slab's sheets.
type slabState struct {
	bitmap      *bitmap
	seeded      index.Set        // the sheets that have had a seed
	initialised index.Set        // the sheets whose bits are valid; the others hold leftovers
	complete    index.Set        // the sheets in which every placement is reached
	seeds       []journal.Change // the seeds of the layers to come, the latest first
	runs        []journal.Run    // the slab's part of the journal, the earliest first
}

// usualRuns is about how many layers change a slab.
const usualRuns = 8

func newTable(board *index.Board, pieces int, smaller *table, top bool, pager *journal.Pager) *table {
	t := &table{board: board, pieces: pieces, smaller: smaller, top: top, slabs: board.Slabs(pieces)}
	t.masks = kernel.NewBoard(board.Size, board.Exit, pieces)
	t.journal = journal.New(pager, t.masks, !top)
	numbers := index.SlabNumbers(board.Size, pieces)
	t.states, t.bitmapByNumber, t.slabByNumber = make([]slabState, len(t.slabs)), make([]bitmap, numbers), make([]int32, numbers)
	runs := make([]journal.Run, usualRuns*len(t.slabs))
	for i := range t.slabs {
		number := t.slabs[i].Number
		t.bitmapByNumber[number] = bitmap{sheets: board.Sheets(pieces, &t.slabs[i]), offset: noMemory}
		t.states[i].bitmap, t.states[i].runs = &t.bitmapByNumber[number], runs[usualRuns*i:][:0:usualRuns]
		t.slabByNumber[number] = int32(i)
	}
	if top && pieces > index.SlabPieces {
		t.findMirrors()
	}
	return t
}

// wonTable is where the search begins: the empty board, reached with no detour. Its one
// sheet and one word are named by the exit, where index puts the pieces that a table lacks.
func wonTable(board *index.Board, pager *journal.Pager) *table {
	t := newTable(board, 0, nil, false, pager)
	log := t.journal.Writer()
	defer log.Close()
	entry := log.Reserve()
	entry[0], entry[1], t.layers = index.Only(board.Exit), 0, 1
	log.Commit(entry, &t.states[0].runs, board.Exit, 0)
	return t
}

func (t *table) name() catalogue.Table {
	return catalogue.Table{Size: t.board.Size, Pieces: t.pieces, Exit: t.board.Exit}
}

func (t *table) outer(slab int) []game.Cell { return t.slabs[slab].Outer[:index.Outer(t.pieces)] }

// find returns the slab with the outer pieces on some cells, no two of which are adjacent.
func (t *table) find(outer []game.Cell) int {
	return int(t.slabByNumber[index.SlabNumber(t.board.Size, outer)])
}

func (t *table) shape(slab int, sheet game.Cell) kernel.Shape {
	words := t.board.Words(t.pieces, &t.slabs[slab], sheet)
	if t.pieces < 2 {
		return kernel.Shape{Words: words, Free: t.board.Cells}
	}
	return kernel.Shape{Words: words, Free: words}
}

// neighbours yields the bitmap of each slab one move away. An illegal slab's is empty.
func (t *table) neighbours(slab int) iter.Seq[*bitmap] {
	return func(yield func(*bitmap) bool) {
		outer, number, size := t.outer(slab), int(t.slabs[slab].Number), t.board.Size
		for i, weight := len(outer)-1, 1; i >= 0; i, weight = i-1, weight*size*size {
			without := number - weight*index.Ordinal(size, outer[i])
			for to := index.Only(outer[i]).Beside() & t.board.Cells; to != 0; to &= to - 1 {
				if !yield(&t.bitmapByNumber[without+weight*index.Ordinal(size, to.First())]) {
					return
				}
			}
		}
	}
}

// withoutPiece1 returns the sheet of the smaller table that one of this table's slabs
// becomes when piece 1 leaves. Each sheet of the slab is a word of that sheet.
func (t *table) withoutPiece1(slab int) (smallerSlab int, sheet game.Cell) {
	outer := t.outer(slab)
	if len(outer) == 0 {
		return 0, t.board.Exit
	}
	return t.smaller.find(outer[:len(outer)-1]), outer[len(outer)-1]
}

// findSeeds gives each slab the smaller table's changes to its sheet without piece 1.
// They are the placements that are reached in each layer with piece 1 on the exit.
func (t *table) findSeeds(h *journal.History) {
	opened, all := -1, make([]journal.Change, 0, usualRuns*len(t.slabs))
	for slab := range t.slabs {
		smallerSlab, sheet := t.withoutPiece1(slab)
		if smallerSlab != opened {
			h.Open(t.smaller.journal, t.smaller.states[smallerSlab].runs) // that journal is resident
			opened = smallerSlab
		}
		first := len(all)
		for change := range h.Changes(sheet) {
			all = append(all, *change)
		}
		t.states[slab].seeds = all[first:]
	}
}

// takeSeeds returns a slab's seeds for its next layer, or nil if there are none.
func (s *slabState) takeSeeds(layer uint8) (entry *kernel.Entry) {
	if last := len(s.seeds) - 1; last >= 0 && s.seeds[last].Layer == layer {
		entry, s.seeds = s.seeds[last].Entry, s.seeds[:last]
	}
	return entry
}

// emptied clears the bits of one of a bitmap's sheets, and returns them.
func (t *table) emptied(b *bitmap, sheet game.Cell) []index.Set {
	bits := t.bitmaps.words[b.at(sheet, t.masks.BitsLen):][:t.masks.BitsLen]
	clear(bits)
	return bits
}

// restoreBitmap rebuilds from the journal those of a slab's sheets that a sweep may still
// read. If the journal has failed it does nothing.
func (t *table) restoreBitmap(slab int, h *journal.History) {
	state := &t.states[slab]
	state.initialised = state.initialised&^state.complete | state.bitmap.changed
	if state.initialised == 0 || !h.Open(t.journal, state.runs) {
		return
	}
	defer h.Close()
	t.bitmaps.acquire(state.bitmap)
	for sheet := range state.initialised.All() {
		shape, reached, known := t.shape(slab, sheet), t.emptied(state.bitmap, sheet), index.Set(0)
		for change := range h.Changes(sheet) {
			for word := range (change.Entry[0] &^ known).All() {
				t.masks.AddToWord(reached, word, t.masks.Legal(shape, word)&kernel.ReachedIn(change.Entry, word))
			}
			known |= change.Entry[0]
		}
	}
	t.mirror(slab)
}
