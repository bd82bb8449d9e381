package suite

import (
	"bytes"
	"cmp"
	"iter"

	"github.com/exitgrid/exitgrid/game"
	"github.com/exitgrid/exitgrid/internal/table/coding"
	"github.com/exitgrid/exitgrid/internal/table/index"
	"github.com/exitgrid/exitgrid/internal/table/slabs"
	"github.com/exitgrid/exitgrid/query"
	"github.com/exitgrid/exitgrid/store"
)

// A table gives one goroutine the distances of a table's positions, and keeps the first error.
type table struct {
	store.Table
	db  *query.DB
	err error

	detours []byte // if it is unpacked, as slabs.Reader.Unpack writes them
	steps   [index.SetCells]int
	looks   [index.SetCells][index.SetCells]looks // of a pair, by the cells of the smaller and the larger
}

func newTable(db *query.DB, of store.Table) *table {
	t := &table{Table: of, db: db}
	for c := range index.Cells(t.Size).All() {
		t.steps[c] = c.Steps(t.Exit)
	}
	if t.Pieces > 1 {
		t.ratePairs()
	}
	return t
}

func (t *table) unpack() {
	const cached = 1 << 20
	reader, err := t.db.Slabs(t.Table, cached)
	if t.err = cmp.Or(t.err, err); t.err == nil {
		t.detours = bytes.Repeat([]byte{slabs.Illegal}, index.Numbers(t.Size, t.Pieces))
		t.err = reader.Unpack(t.Pieces, t.detours)
	}
}

func (t *table) distance(p game.Position) int {
	if t.detours == nil || p.Pieces() != t.Pieces {
		distance, err := t.db.Distance(p)
		t.err = cmp.Or(t.err, err)
		return distance
	}
	number, steps := 0, 0
	for i := t.Pieces - 1; i >= 0; i-- {
		c := p.Cell(i) % index.SetCells
		number, steps = index.WithDigit(t.Size, number, c), steps+t.steps[c]
	}
	if t.detours[number] >= coding.NoWin {
		return game.Unsolvable
	}
	return steps + 2*int(t.detours[number])
}

// maybeForced yields the solvable starts of an unpacked table, but for those in which two
// pieces have a free step that is best. That leaves one in thirty, at a few reads each.
func (t *table) maybeForced() iter.Seq[query.Case] {
	board := index.NewBoard(t.Size, t.Exit)
	// What a piece's two free steps add to a placement's number. One in line with the exit has the same twice.
	var free [index.MaxPieces][index.SetCells][2]int
	for piece := range t.Pieces {
		for from := range (board.Cells &^ index.Only(t.Exit)).All() {
			steps := free[piece][from][:0]
			for to := range (index.Only(from).Beside() & board.Cells).All() {
				if t.steps[to] < t.steps[from] {
					steps = append(steps, (index.Ordinal(t.Size, to)-index.Ordinal(t.Size, from))*index.Numbers(t.Size, piece))
				}
			}
			free[piece][from][1] = steps[len(steps)-1]
		}
	}
	return func(yield func(query.Case) bool) {
		cells := make([]game.Cell, t.Pieces)
		// place tries a piece on each open cell, with the larger ones placed.
		var place func(piece, number int, open, tried index.Set) bool
		place = func(piece, number int, open, tried index.Set) bool {
			for cells[piece] = range tried.All() {
				at := index.WithDigit(t.Size, number, cells[piece])
				if piece > 0 {
					if left := open.Apart(cells[piece]); !place(piece-1, at, left, left) {
						return false
					}
					continue
				}
				detours, movers := t.detours[at], 0
				for i := 0; i < len(cells) && movers < 2; i++ {
					steps := &free[i][cells[i]%index.SetCells]
					movers += bit(t.detours[at+steps[0]] == detours) | bit(t.detours[at+steps[1]] == detours)
				}
				if movers < 2 && detours < coding.NoWin {
					p, _ := game.NewPosition(t.Size, t.Exit, cells...) // they are apart, and off the exit
					if !yield(query.Case{Position: p, Distance: t.distance(p)}) {
						return false
					}
				}
			}
			return true
		}
		open := board.Cells &^ index.Only(t.Exit)
		place(t.Pieces-1, 0, open, open&board.Kept)
	}
}
