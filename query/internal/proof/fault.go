package proof

import (
	"fmt"
	"slices"

	"github.com/exitgrid/exitgrid/game"
	"github.com/exitgrid/exitgrid/internal/table/catalogue"
	"github.com/exitgrid/exitgrid/internal/table/coding"
	"github.com/exitgrid/exitgrid/internal/table/index"
	"github.com/exitgrid/exitgrid/internal/table/slabs"
)

// A Fault is something wrong in a table whose checksums hold.
type Fault struct {
	Table    catalogue.Table
	Position game.Position // the zero value for a fault in the catalogue
	Cause    string
}

func (f *Fault) Error() string {
	if f.Position.Size() == 0 {
		return fmt.Sprintf("table %v is wrong: %s", f.Table, f.Cause)
	}
	return fmt.Sprintf("table %v is wrong at %v: %s", f.Table, f.Position, f.Cause)
}

// fault names the first wrong placement of a word.
func (p *prover) fault(sheet, word game.Cell) error {
	held, best := slabs.WordOf(p.sheet(sheet, 0), word), slabs.WordOf(p.best, word)
	var c game.Cell
	for held[c] == slabs.Illegal || held[c] == best[c] {
		c++
	}
	return p.faultAt(p.slab, [...]game.Cell{c, word, sheet}, held[c], best[c], "its best move")
}

// faultOfNeighbour names the first placement of a neighbour's word that is too high for a move into this slab.
func (p *prover) faultOfNeighbour(n *neighbour, sheet, word game.Cell) error {
	held, moved := slabs.WordOf(p.sheet(sheet, 0), word), slabs.WordOf(p.moved, word)
	c := game.Cell(firstTooHigh(moved, held))
	return p.faultAt(&n.slab, [...]game.Cell{c, word, sheet}, moved[c], held[c]+1, "a move")
}

// faultAt is for a placement that holds some detours, where a move gives it others.
func (p *prover) faultAt(slab *index.Slab, inner [index.SlabPieces]game.Cell, holds, given byte, move string) error {
	if inner[0] == p.reader.Exit {
		// That is no position, so name what is left of it.
		rest := append(inner[1:], slab.Outer[:index.Outer(p.table.Pieces)]...)
		slices.Reverse(rest[2:])
		at, _ := game.NewPosition(p.reader.Size, p.reader.Exit, rest[:p.table.Pieces-1]...)
		return &Fault{p.table, at, "it holds another distance for this board, just after a smaller piece has left it"}
	}
	at, _ := p.reader.Position(p.table.Pieces, slab, inner[0], inner[1], inner[2])
	after := distance(at.Manhattan(), given)
	if after != game.Unsolvable {
		after--
	}
	return &Fault{p.table, at, fmt.Sprintf("it holds %s, but %s leads to %s", describe(distance(at.Manhattan(), holds)), move, describe(after))}
}

func distance(manhattan int, detours byte) int {
	if detours == coding.NoWin {
		return game.Unsolvable
	}
	return manhattan + 2*int(detours)
}

func describe(distance int) string {
	if distance == game.Unsolvable {
		return `"unsolvable"`
	}
	return fmt.Sprint("distance ", distance)
}
