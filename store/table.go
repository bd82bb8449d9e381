package store

import (
	"cmp"
	"fmt"

	"github.com/exitgrid/exitgrid/game"
	"github.com/exitgrid/exitgrid/internal/index"
)

// A Table names the distances of one size, number of pieces and class of exits.
type Table struct {
	Size   int
	Pieces int
	Exit   game.Cell // the first of its class in reading order
}

// TableFor returns the table that answers for an exit.
func TableFor(size, pieces int, exit game.Cell) Table {
	first, _ := index.Class(size, exit)
	return Table{size, pieces, first}
}

// Tables returns the tables of a range of sizes with 1 to the given number of
// pieces, in the order of Compare. It leaves out what is past the game's limits.
func Tables(minSize, maxSize, pieces int) []Table {
	var tables []Table
	for size := max(minSize, game.MinSize); size <= min(maxSize, game.MaxSize); size++ {
		for _, exit := range index.Exits(size) {
			for n := 1; n <= min(pieces, game.MaxPieces); n++ {
				tables = append(tables, Table{size, n, exit})
			}
		}
	}
	return tables
}

// Compare orders tables by size, then exit, then pieces: each one comes right
// after the one that it is built from.
func (t Table) Compare(u Table) int {
	return cmp.Or(t.Size-u.Size, int(t.Exit)-int(u.Exit), t.Pieces-u.Pieces)
}

// String describes the table, as in "6×6, 4 pieces, exit 1,2".
func (t Table) String() string {
	noun := "pieces"
	if t.Pieces == 1 {
		noun = "piece"
	}
	return fmt.Sprintf("%d×%d, %d %s, exit %v", t.Size, t.Size, t.Pieces, noun, t.Exit)
}

func (t Table) valid() bool {
	return t.Size >= game.MinSize && t.Size <= game.MaxSize && t.Pieces >= 1 && t.Pieces <= game.MaxPieces &&
		t.Exit.Row() <= t.Exit.Column() && t.Exit.Column() <= (t.Size+1)/2
}

func tableNamed(name []byte) Table {
	return Table{int(name[0]), int(name[3]), game.At(int(name[1]), int(name[2]))}
}

func (t Table) blocks() []index.Block { return index.NewBoard(t.Size, t.Exit).Blocks(t.Pieces) }
