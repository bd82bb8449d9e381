// Package index says where each position lies in a table.
//
// A table is in lexicographic order of its pieces' cells, the largest piece
// first. That nests it, by how many of the smallest pieces are still free:
//
//	word    every cell of piece 1; in the search, a bit for each
//	sheet   a word for each cell of piece 2
//	slab    a sheet for each cell of piece 3
//	block   a few slabs in a row: what is stored under one key
//
// On 4×4 with four pieces, where - is a cell that a larger piece denies:
//
//	  a slab       one of its sheets    one of that sheet's words
//	. . - 4          . . - 4                  1 1 - 4
//	. . . -          - . . -                  - 1 - -
//	. . . .          3 - . .                  3 - 2 -
//	. . . .          - . . .                  - 1 - 1
//	13 sheets         9 words                 5 placements
//
// The pieces above 3 are the outer pieces, and their cells name the slab. A
// table of one or two pieces is filled out with ghosts, which stand on the exit
// and block nothing, so that it too is a slab of sheets of words.
//
// Symmetry is used twice. Only one exit of each class has tables. And where a
// symmetry leaves that exit in place, only the slabs with the largest piece on
// the first of its images are kept.
package index

import (
	"iter"
	"math/bits"
	"math/rand/v2"

	"github.com/exitgrid/exitgrid/game"
)

const (
	cellBits = 6
	// SetCells is how many cells a Set has room for, and so the length of any array by cell.
	SetCells = 1 << cellBits

	// This does not compile unless the largest board fills a Set, eight cells to a row.
	_ = uint(SetCells-game.MaxSize*game.MaxSize) + uint(game.MaxSize-8)
)

// A Set holds cells, a bit for each.
type Set uint64

// Only returns the set of one cell.
func Only(c game.Cell) Set { return 1 << (c % SetCells) }

// Has reports whether the set holds a cell.
func (s Set) Has(c game.Cell) bool { return s&Only(c) != 0 }

// Len returns the number of cells.
func (s Set) Len() int { return bits.OnesCount64(uint64(s)) }

// Rank returns how many of the cells come before c.
func (s Set) Rank(c game.Cell) int { return (s & (Only(c) - 1)).Len() }

// First returns the first cell of a set that is not empty.
func (s Set) First() game.Cell { return game.Cell(bits.TrailingZeros64(uint64(s)) & (SetCells - 1)) }

// Nth returns the cell of rank n.
func (s Set) Nth(n int) game.Cell {
	for range n {
		s &= s - 1
	}
	return s.First()
}

// All yields the cells in reading order.
func (s Set) All() iter.Seq[game.Cell] {
	return func(yield func(game.Cell) bool) {
		for rest := s; rest != 0; rest &= rest - 1 {
			if !yield(rest.First()) {
				return
			}
		}
	}
}

// Cells returns every cell of a board.
func Cells(size int) Set {
	return (1<<size - 1) * (0x0101010101010101 >> (64 - 8*size))
}

// Beside returns the cells that share an edge with any of s, on the largest board.
func (s Set) Beside() Set { return Set(game.Beside(uint64(s))) }

// Apart returns s without a piece's cell and those beside it.
func (s Set) Apart(c game.Cell) Set { return s &^ (Only(c) | Only(c).Beside()) }

// Scatter adds cells at random to some that are apart, until there are n. It gives up at the
// first that is denied or touches another, which keeps all placements equally likely.
func Scatter(r *rand.Rand, size int, cells []game.Cell, n int, denied Set) (_ []game.Cell, ok bool) {
	free := ^denied
	for _, c := range cells {
		free = free.Apart(c)
	}
	for len(cells) < n {
		c := game.At(1+r.IntN(size), 1+r.IntN(size))
		if !free.Has(c) {
			return nil, false
		}
		cells, free = append(cells, c), free.Apart(c)
	}
	return cells, true
}

// Class returns the exit that stands for all the images of an exit: the first of them.
func Class(size int, exit game.Cell) game.Cell {
	first := exit
	for s := range game.Symmetries {
		first = min(first, s.Cell(exit, size))
	}
	return first
}

// Exits returns the exit of each class, in reading order.
func Exits(size int) []game.Cell {
	var exits []game.Cell
	for row := 1; row <= (size+1)/2; row++ {
		for column := row; column <= (size+1)/2; column++ {
			exits = append(exits, game.At(row, column))
		}
	}
	return exits
}

// A Board is a size with an exit.
type Board struct {
	Size  int
	Exit  game.Cell
	Cells Set
	// Fold holds, by the largest piece's cell, the transform to the image that the tables
	// keep. It takes the exit to its Class, and then that cell to the first that it can.
	Fold [SetCells]*Transform
	// Kept holds the cells that Fold leads to, and Images counts those that lead to each.
	// So both are as seen with the exit on its Class.
	Kept   Set
	Images [SetCells]uint8
}

// NewBoard returns the board of a size and an exit.
func NewBoard(size int, exit game.Cell) *Board {
	b := &Board{Size: size, Exit: exit, Cells: Cells(size)}
	class := Class(size, exit)
	for s := range game.Symmetries {
		if t := &transforms()[size][s]; t.Cell(exit) == class {
			for c := range b.Cells.All() {
				if b.Fold[c] == nil || t.Cell(c) < b.Fold[c].Cell(c) {
					b.Fold[c] = t
				}
			}
		}
	}
	for c := range b.Cells.All() {
		kept := b.Fold[c].Cell(c)
		b.Kept |= Only(kept)
		b.Images[kept]++
	}
	return b
}

// Ordinal returns a cell's place in reading order, from 0 to size²-1.
func Ordinal(size int, c game.Cell) int { return int(c>>3)*size + int(c&7) }
