// Package catalogue names the tables, and holds the figures that a database keeps of each.
package catalogue

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/exitgrid/exitgrid/game"
	"github.com/exitgrid/exitgrid/internal/table/index"
)

// A Table names the distances of one size, number of pieces and class of exits. Any
// exit of the class names the same table, to every function that takes one. Those
// that return a Table give the class's first exit in reading order.
type Table struct {
	Size   int
	Pieces int
	Exit   game.Cell
}

// TableFor returns the table that answers for an exit.
func TableFor(size, pieces int, exit game.Cell) Table {
	if size <= game.MaxSize && exit.On(size) {
		exit = index.Class(size, exit)
	}
	return Table{size, pieces, exit}
}

// Canonical returns a table under the first exit of its class, as a file names it.
func Canonical(t Table) Table { return TableFor(t.Size, t.Pieces, t.Exit) }

// Exits returns every exit cell that the table answers for, in reading order.
func (t Table) Exits() []game.Cell {
	if t.Size > game.MaxSize || !t.Exit.On(t.Size) {
		return nil
	}
	var exits index.Set
	for s := range game.Symmetries {
		exits |= index.Only(s.Cell(t.Exit, t.Size))
	}
	return slices.Collect(exits.All())
}

// Tables returns the tables of a range of sizes with 1 to the given number of
// pieces, in the order of Compare. It leaves out what is past the tables' limits.
func Tables(minSize, maxSize, pieces int) []Table {
	var tables []Table
	for size := max(minSize, game.MinSize); size <= min(maxSize, game.MaxSize); size++ {
		for _, exit := range index.Exits(size) {
			for n := 1; n <= min(pieces, index.MostPieces(size)); n++ {
				tables = append(tables, Table{size, n, exit})
			}
		}
	}
	return tables
}

// Compare orders tables by size, then exit, then pieces: each one comes right
// after the one that it is built from. It gives 0 for two names of one table.
func (t Table) Compare(u Table) int { return CompareCanonical(Canonical(t), Canonical(u)) }

// CompareCanonical is a quicker Compare for two canonical names.
func CompareCanonical(t, u Table) int {
	return cmp.Or(t.Size-u.Size, int(t.Exit)-int(u.Exit), t.Pieces-u.Pieces)
}

// String describes the table, as in "6×6, 4 pieces, exit 1,2".
func (t Table) String() string {
	noun := "pieces"
	if t.Pieces == 1 {
		noun = "piece"
	}
	return fmt.Sprintf("%d×%d, %d %s, exit %v", t.Size, t.Size, t.Pieces, noun, Canonical(t).Exit)
}

// Valid reports whether t is the canonical name of a table within the tables' limits.
func Valid(t Table) bool {
	return t.Size >= game.MinSize && t.Size <= game.MaxSize && t.Pieces >= 1 && t.Pieces <= index.MostPieces(t.Size) &&
		t.Exit.Row() <= t.Exit.Column() && t.Exit.Column() <= (t.Size+1)/2
}

// Blocks returns the numbers of the blocks that a valid table stores, in order.
func Blocks(t Table) []int { return index.NewBoard(t.Size, t.Exit).Stored(t.Pieces) }

// InContest reports whether a table is within the contest's sizes and pieces.
func InContest(t Table) bool { return t.Size <= game.ContestSize && t.Pieces <= game.ContestPieces }
