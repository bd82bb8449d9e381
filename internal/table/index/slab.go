package index

import (
	"iter"
	"slices"

	"github.com/exitgrid/exitgrid/game"
)

// MaxPieces is the most pieces of any table. It is the tables' limit, not the
// game's, and every array and mask of theirs is derived from it.
const MaxPieces = 8

// This does not compile if a table could hold more than a Position.
const _ = uint(game.MaxOnBoard - MaxPieces)

// MostPieces returns the most pieces that a size has tables for. A table is coded
// against the one before it, held as bytes, which for nine pieces on 5×5 would take 30 GiB.
func MostPieces(size int) int {
	switch {
	case size <= 5:
		return MaxPieces
	case size == 6:
		return MaxPieces - 1
	}
	return game.MaxPieces
}

// SlabPieces is how many of the smallest pieces vary within a slab.
const SlabPieces = 3

// MaxOuter is the most outer pieces that a table has.
const MaxOuter = MaxPieces - SlabPieces

// Nor does this, if a slab's number could overflow.
const _ = uint32(1<<(cellBits*MaxOuter) - 1)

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

// Kept reports whether the table stores the slab, and not only a mirror image of it.
func (s *Slab) Kept() bool { return s.Weight > 0 }

// SlabNumber returns the number of the slab with the outer pieces on these cells.
func SlabNumber(size int, outer []game.Cell) int {
	number := 0
	for _, c := range outer {
		number = WithDigit(size, number, c)
	}
	return number
}

// WithDigit returns a slab's number with the next outer piece added to it.
func WithDigit(size, number int, c game.Cell) int { return number*size*size + Ordinal(size, c) }

// SlabNumbers returns the bound on a table's slab numbers.
func SlabNumbers(size, pieces int) int { return Numbers(size, Outer(pieces)) }

// Numbers returns how many ways there are to give each of some pieces a cell, legal or not.
func Numbers(size, pieces int) int {
	numbers := 1
	for range pieces {
		numbers *= size * size
	}
	return numbers
}

// blockShift turns a slab's number into its block's. A block of a few kilobytes
// wastes little of its pages and is still quick to fetch.
func blockShift(size, pieces int) uint {
	switch {
	case pieces <= SlabPieces:
		return 0
	case size <= 6:
		return 3
	}
	return 1
}

// BlockSlabs returns how many slab numbers a block has.
func BlockSlabs(size, pieces int) int { return 1 << blockShift(size, pieces) }

// InBlock returns the number of a slab's block, and the slab's place in it.
func InBlock(size, pieces, slab int) (block, place int) {
	shift := blockShift(size, pieces)
	return slab >> shift, slab & (1<<shift - 1)
}

// Slabs returns a table's slabs in order, kept or not.
func (b *Board) Slabs(pieces int) []Slab {
	count := 0
	for range b.EachSlab(pieces) {
		count++
	}
	return slices.AppendSeq(make([]Slab, 0, count), b.EachSlab(pieces))
}

// EachSlab yields what Slabs returns.
func (b *Board) EachSlab(pieces int) iter.Seq[Slab] {
	return func(yield func(Slab) bool) { b.extend(Slab{Free: b.Cells, Weight: 1}, 0, Outer(pieces), yield) }
}

// extend yields the slabs whose first outer pieces are placed as in s.
func (b *Board) extend(s Slab, placed, outer int, yield func(Slab) bool) bool {
	if placed == outer {
		return yield(s)
	}
	for rest, next := s.Free, s; rest != 0; rest &= rest - 1 {
		c := rest.First()
		next.Free, next.Outer[placed], next.Number = s.Free.Apart(c), c, uint32(WithDigit(b.Size, int(s.Number), c))
		next.Weight = b.Images[next.Outer[0]]
		if last := placed+1 == outer; last && !yield(next) || !last && !b.extend(next, placed+1, outer, yield) {
			return false
		}
	}
	return true
}

// Steps returns the Manhattan sum of some pieces.
func (b *Board) Steps(cells []game.Cell) (sum int) {
	for _, c := range cells {
		sum += c.Steps(b.Exit)
	}
	return sum
}

// Position returns the position with pieces 1 to 3 on cell, word and sheet, as far as
// there are so many, and the outer pieces as a slab has them.
func (b *Board) Position(pieces int, s *Slab, cell, word, sheet game.Cell) (game.Position, error) {
	cells := [MaxPieces]game.Cell{cell, word, sheet}
	for i := range Outer(pieces) {
		cells[pieces-1-i] = s.Outer[i]
	}
	return game.NewPosition(b.Size, b.Exit, cells[:pieces]...)
}

// Sheets returns the cells of piece 3 in a slab. A ghost has only the exit.
func (b *Board) Sheets(pieces int, s *Slab) Set {
	if pieces < SlabPieces {
		return Only(b.Exit)
	}
	return s.Free
}

// Words returns the cells of piece 2 in one of a slab's sheets.
func (b *Board) Words(pieces int, s *Slab, sheet game.Cell) Set {
	switch {
	case pieces < 2:
		return Only(b.Exit)
	case pieces == 2:
		return b.Cells
	}
	return s.Free.Apart(sheet)
}

// StartWords returns those of the Words in which no piece above 1 is on the exit.
func (b *Board) StartWords(pieces int, s *Slab, sheet game.Cell) Set {
	words := b.Words(pieces, s, sheet)
	switch {
	case pieces < 2:
		return words
	case pieces > 2 && sheet == b.Exit, slices.Contains(s.Outer[:Outer(pieces)], b.Exit):
		return 0
	}
	return words &^ Only(b.Exit)
}

// A Block is the slabs that share a block number.
type Block struct {
	Number int
	First  int // the index of Slabs[0] among the table's slabs
	Slabs  []Slab
}

// Kept reports whether the block is stored, which it is if any of its slabs is kept.
func (b Block) Kept() bool {
	return slices.ContainsFunc(b.Slabs, func(s Slab) bool { return s.Weight > 0 })
}

// Group returns a table's slabs as blocks, kept or not.
func (b *Board) Group(pieces int, slabs []Slab) []Block {
	var blocks []Block
	shift := blockShift(b.Size, pieces)
	for first, end := 0, 0; first < len(slabs); first = end {
		number := slabs[first].Number >> shift
		for end < len(slabs) && slabs[end].Number>>shift == number {
			end++
		}
		blocks = append(blocks, Block{int(number), first, slabs[first:end]})
	}
	return blocks
}

// Stored returns the numbers of the blocks that a table stores, in order.
func (b *Board) Stored(pieces int) (numbers []int) {
	for s := range b.EachSlab(pieces) {
		if number, _ := InBlock(b.Size, pieces, int(s.Number)); s.Kept() && (numbers == nil || numbers[len(numbers)-1] != number) {
			numbers = append(numbers, number)
		}
	}
	return numbers
}

// AppendKept appends the kept slabs of a block.
func (b *Board) AppendKept(slabs []Slab, pieces, block int) []Slab {
	cells, count := b.Size*b.Size, BlockSlabs(b.Size, pieces)
	for number := block * count; number < min((block+1)*count, SlabNumbers(b.Size, pieces)); number++ {
		s, apart := Slab{Free: b.Cells, Number: uint32(number), Weight: 1}, true
		for i, digits := Outer(pieces)-1, number; i >= 0; i, digits = i-1, digits/cells {
			c := game.At(digits%cells/b.Size+1, digits%b.Size+1)
			apart = apart && s.Free.Has(c)
			s.Outer[i], s.Free, s.Weight = c, s.Free.Apart(c), b.Images[c]
		}
		if apart && s.Kept() {
			slabs = append(slabs, s)
		}
	}
	return slabs
}
