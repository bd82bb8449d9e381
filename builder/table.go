package builder

import (
	"github.com/exitgrid/exitgrid/game"
	"github.com/exitgrid/exitgrid/internal/table/index"
	"github.com/exitgrid/exitgrid/internal/table/kernel"
	"github.com/exitgrid/exitgrid/store"
)

// A table is one being built.
type table struct {
	*index.Board
	masks  *kernel.Board
	pieces int
	fewer  *table
	// last is set for the largest table of a chain. No other is built from it, so
	// only its kept slabs are searched, and its journal may leave memory.
	last bool

	slabs    []index.Slab
	states   []slabState
	progress []progress // by number, so that a neighbour's is one read away
	byNumber []int32    // a slab's index in slabs, plus 1; 0 if the number is illegal
	mirrors  [index.SetCells][]*index.Turn

	journal journal
	layers  int
	// detours holds every sheet as bytes while the next table is coded, from the word
	// that is first for its slab.
	detours [][64]byte
	first   []int
}

// A slabState is how far the search has got in each of a slab's sheets.
type slabState struct {
	*progress
	possible index.Set // the smaller table has reached some of them
	begun    index.Set // their bits hold what is reached; the others' are not yet cleared
	complete index.Set
	seeds    []change   // those yet to come, the latest first
	runs     []runPlace // in the journal, the earliest first
}

// A progress is what a slab's neighbours read of it.
type progress struct {
	sheets  index.Set
	changed index.Set // in the slab's latest turn
	frame   int       // where its bits begin, or noFrame
}

// usualRuns is the room that a slab's list of runs starts with.
const usualRuns = 8

func newTable(board *index.Board, pieces int, fewer *table, last bool) *table {
	t := &table{Board: board, pieces: pieces, fewer: fewer, last: last, slabs: board.Slabs(pieces)}
	t.masks = kernel.NewBoard(board.Size, board.Exit, pieces)
	t.states, t.byNumber = make([]slabState, len(t.slabs)), make([]int32, index.SlabNumbers(board.Size, pieces))
	t.progress = make([]progress, len(t.byNumber))
	runs := make([]runPlace, usualRuns*len(t.slabs))
	for i := range t.slabs {
		t.states[i].progress = &t.progress[t.slabs[i].Number]
		*t.states[i].progress = progress{sheets: board.Sheets(pieces, &t.slabs[i]), frame: noFrame}
		t.states[i].runs = runs[usualRuns*i:][:0:usualRuns]
		t.byNumber[t.slabs[i].Number] = int32(i + 1)
	}
	if last && pieces > index.SlabPieces {
		t.findMirrors()
	}
	return t
}

// wonTable is where the search begins: the empty board, reached with no detour.
func wonTable(board *index.Board) *table {
	t := newTable(board, 0, nil, false)
	ghost, words := index.Only(board.Exit), make([]index.Set, runHeadLen+len(kernel.Entry{}))
	words[0], words[runHeadLen] = t.masks.Places(ghost), ghost
	t.journal.chunks, t.states[0].runs, t.layers = []*chunk{{words: words}}, []runPlace{{}}, 1
	return t
}

func (t *table) name() store.Table { return store.Table{Size: t.Size, Pieces: t.pieces, Exit: t.Exit} }

func (t *table) outer(slab int) []game.Cell { return t.slabs[slab].Outer[:index.Outer(t.pieces)] }

func (t *table) shape(slab int, sheet game.Cell) kernel.Shape {
	words := t.Words(t.pieces, &t.slabs[slab], sheet)
	if t.pieces < 2 {
		return kernel.Shape{Words: words, Free: t.Cells}
	}
	return kernel.Shape{Words: words, Free: words}
}

// at returns where a sheet's bits begin. Only the legal sheets have a place in a frame.
func (p *progress) at(sheet game.Cell, stride int) int { return p.frame + p.sheets.Rank(sheet)*stride }

// find returns the slab with the outer pieces on some cells, or -1 if two are adjacent.
func (t *table) find(outer []game.Cell) int {
	return int(t.byNumber[index.SlabNumber(t.Size, outer)]) - 1
}

// beneath returns the sheet of the smaller table that one of this table's slabs
// becomes when piece 1 leaves. Each sheet of the slab is a word of it.
func (t *table) beneath(slab int) (smaller int, sheet game.Cell) {
	outer := t.outer(slab)
	if len(outer) == 0 {
		return 0, t.Exit
	}
	return t.fewer.find(outer[:len(outer)-1]), outer[len(outer)-1]
}
