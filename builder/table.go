package builder

import (
	"github.com/exitgrid/exitgrid/game"
	"github.com/exitgrid/exitgrid/internal/table/index"
	"github.com/exitgrid/exitgrid/internal/table/kernel"
	"github.com/exitgrid/exitgrid/store"
)

// A table is one being built. Only its legal sheets have a place in its arrays.
type table struct {
	*index.Board
	masks  *kernel.Board
	pieces int
	fewer  *table

	slabs    []index.Slab
	states   []slabState
	byNumber []int32 // a slab's index in slabs, plus 1; 0 if the number is illegal

	journal journal
	layers  int
	// detours holds every sheet as bytes, for the next table. The last has none.
	detours [][64]byte
}

// A slabState is how far the search has got in each of a slab's sheets.
type slabState struct {
	sheets   index.Set
	begun    index.Set
	complete index.Set
	changed  index.Set // in the slab's latest turn
	first    int       // the index of its first sheet
	newest   int       // its latest run in the journal
}

func newTable(board *index.Board, pieces int, fewer *table) *table {
	t := &table{Board: board, pieces: pieces, fewer: fewer, slabs: board.Slabs(pieces)}
	t.masks = kernel.NewBoard(board.Size, board.Exit, pieces)
	t.states, t.byNumber = make([]slabState, len(t.slabs)), make([]int32, index.SlabNumbers(board.Size, pieces))
	first := 0
	for i, slab := range t.slabs {
		sheets := slab.Free
		if pieces < 3 {
			sheets = index.Only(board.Exit)
		}
		t.states[i], t.byNumber[slab.Number] = slabState{sheets: sheets, first: first, newest: noRun}, int32(i+1)
		first += sheets.Len()
	}
	return t
}

// wonTable is where the search begins: the empty board, reached with no detour.
func wonTable(board *index.Board) *table {
	t := newTable(board, 0, nil)
	ghost := index.Only(board.Exit)
	t.journal.words = []index.Set{runHead(noRun, 0), ghost, ghost, 0}
	t.states[0].newest, t.layers, t.detours = 0, 1, make([][64]byte, len(kernel.Bytes{}))
	return t
}

func (t *table) name() store.Table { return store.Table{Size: t.Size, Pieces: t.pieces, Exit: t.Exit} }

func (t *table) outer(slab int) []game.Cell { return t.slabs[slab].Outer[:index.Outer(t.pieces)] }

func (t *table) shape(slab int, sheet game.Cell) kernel.Shape {
	switch t.pieces {
	case 1:
		return kernel.Shape{Words: index.Only(t.Exit), Free: t.Cells}
	case 2:
		return kernel.Shape{Words: t.Cells, Free: t.Cells}
	}
	free := t.slabs[slab].Free.Apart(sheet)
	return kernel.Shape{Words: free, Free: free}
}

// at returns where a sheet begins, in words.
func (t *table) at(state *slabState, sheet game.Cell) int {
	return (state.first + state.sheets.Rank(sheet)) * t.masks.Stride
}

func (t *table) slabOf(outer []game.Cell) *slabState {
	return &t.states[t.byNumber[index.SlabNumber(t.Size, outer)]-1]
}

// beneath returns the sheet of the smaller table that one of this table's slabs
// becomes when piece 1 leaves. Each sheet of the slab is a word of it.
func (t *table) beneath(slab int) (*slabState, game.Cell) {
	outer := t.outer(slab)
	if len(outer) == 0 {
		return &t.fewer.states[0], t.Exit
	}
	return t.fewer.slabOf(outer[:len(outer)-1]), outer[len(outer)-1]
}
