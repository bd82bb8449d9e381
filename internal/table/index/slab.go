package index

import (
	"iter"

	"github.com/exitgrid/exitgrid/game"
)

// MaxPieces is the most pieces of any table. It is the tables' limit, not the
// game's, and every array and mask of theirs is derived from it.
const MaxPieces = 6

// MostPieces returns the most pieces that a size has tables for.
func MostPieces(int) int { return MaxPieces }

// SlabPieces is how many of the smallest pieces vary within a slab.
const SlabPieces = 3

// MaxOuter is the most outer pieces that a table has.
const MaxOuter = MaxPieces - SlabPieces

// Outer returns the number of outer pieces in a table.
func Outer(pieces int) int { return max(pieces-SlabPieces, 0) }

// A Slab is one placement of the outer pieces.
type Slab struct {
	Free   Set                 // the cells left for the other pieces
	Number uint32              // the outer pieces' ordinals, as digits in base size²
	Outer  [MaxOuter]game.Cell // the largest piece first
	// Weight is how many slabs this one stands for; 0 if it is not kept.
	Weight uint8
}

// SlabNumber returns the number of the slab with the outer pieces on these cells.
func SlabNumber(size int, outer []game.Cell) int {
	number := 0
	for _, c := range outer {
		number = number*size*size + Ordinal(size, c)
	}
	return number
}

// SlabNumbers returns the bound on a table's slab numbers.
func SlabNumbers(size, pieces int) int {
	numbers := 1
	for range Outer(pieces) {
		numbers *= size * size
	}
	return numbers
}

// BlockShift turns a slab's number into its block's. A block of a few kilobytes
// wastes little of its pages and is still quick to fetch.
func BlockShift(size, pieces int) uint {
	switch {
	case pieces <= SlabPieces:
		return 0
	case size <= 6:
		return 3
	}
	return 1
}

// Slabs returns a table's slabs in order, kept or not.
func (b *Board) Slabs(pieces int) []Slab {
	slabs := []Slab{{Free: b.Cells, Weight: 1}}
	for depth := range Outer(pieces) {
		longer := make([]Slab, 0, len(slabs)*b.Cells.Len())
		for _, s := range slabs {
			for c := range s.Free.All() {
				next := s
				next.Free, next.Outer[depth] = s.Free.Apart(c), c
				next.Number = uint32(SlabNumber(b.Size, next.Outer[:depth+1]))
				next.Weight = b.Images[next.Outer[0]]
				longer = append(longer, next)
			}
		}
		slabs = longer
	}
	return slabs
}

// A Block is the slabs that share a block number.
type Block struct {
	Number int
	First  int // the index of Slabs[0] among the table's slabs
	Slabs  []Slab
}

// Kept reports whether the block is stored, which it is if any of its slabs is kept.
func (b Block) Kept() bool {
	for _, s := range b.Slabs {
		if s.Weight > 0 {
			return true
		}
	}
	return false
}

// Group returns a table's slabs as blocks, kept or not.
func (b *Board) Group(pieces int, slabs []Slab) []Block {
	var blocks []Block
	shift := BlockShift(b.Size, pieces)
	for first, end := 0, 0; first < len(slabs); first = end {
		number := slabs[first].Number >> shift
		for end < len(slabs) && slabs[end].Number>>shift == number {
			end++
		}
		blocks = append(blocks, Block{int(number), first, slabs[first:end]})
	}
	return blocks
}

// Blocks returns the blocks that a table stores, in order.
func (b *Board) Blocks(pieces int) []Block {
	all := b.Group(pieces, b.Slabs(pieces))
	kept := all[:0]
	for _, block := range all {
		if block.Kept() {
			kept = append(kept, block)
		}
	}
	return kept
}

// Positions yields a slab's positions in order.
func (b *Board) Positions(pieces int, s Slab) iter.Seq[game.Position] {
	return func(yield func(game.Position) bool) {
		var cells [MaxPieces]game.Cell
		for i := range Outer(pieces) {
			cells[pieces-1-i] = s.Outer[i]
		}
		var place func(i int, free Set) bool
		place = func(i int, free Set) bool {
			for c := range free.All() {
				cells[i] = c
				if i > 0 {
					if !place(i-1, free.Apart(c)) {
						return false
					}
				} else if c != b.Exit {
					// The cells are apart and on the board, so this cannot fail.
					if p, _ := game.NewPosition(b.Size, b.Exit, cells[:pieces]...); !yield(p) {
						return false
					}
				}
			}
			return true
		}
		place(min(pieces, SlabPieces)-1, s.Free)
	}
}
