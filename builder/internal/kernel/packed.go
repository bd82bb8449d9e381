package kernel

import (
	"encoding/binary"

	"github.com/exitgrid/exitgrid/builder/internal/region"
	"github.com/exitgrid/exitgrid/game"
	"github.com/exitgrid/exitgrid/internal/table/index"
)

// A sweep mostly waits for its sources to come from memory. So on a board of up to six
// rows, a sheet's bits lie packed: six words to a row, and six bytes to a word. That is
// 216 bytes, where six rows of Bits take 384.
//
//	Bits     aaaaaa.. bbbbbb.. cccccc.. dddddd.. eeeeee.. ffffff.. ........ ........
//	packed   aaaaaabbbbbbccccccddddddeeeeeeffffff
//
// Up to five rows, they are packed by fives, which is just under two cache lines.
const (
	packedSide = 6
	packedRow  = packedSide * packedSide
	tightSide  = 5
	tightRow   = tightSide * tightSide
)

// sideOf returns the rows, the words in each and the bytes in each of those, of a sheet's bits.
func sideOf(size int) int {
	switch {
	case size <= tightSide:
		return tightSide
	case size <= packedSide:
		return packedSide
	}
	return game.MaxSize
}

// BitsLen returns how many words of memory a sheet's bits take, with room for the last store to spill over.
func BitsLen(size int) int {
	side := sideOf(size)
	return (side*side*side - side + 15) / 8
}

// Word returns one of the words of a sheet whose bits are at the front of some memory.
func (b *Board) Word(sheet []index.Set, word game.Cell) index.Set {
	return index.Set(binary.LittleEndian.Uint64(b.from(sheet, word))) & (1<<(8*b.side) - 1)
}

// AddToWord adds some cells to such a word.
func (b *Board) AddToWord(sheet []index.Set, word game.Cell, cells index.Set) {
	bytes := b.from(sheet, word)
	binary.LittleEndian.PutUint64(bytes, binary.LittleEndian.Uint64(bytes)|uint64(cells))
}

// AppendWord is AddToWord where no later word has any cells. It need not wait for what is there.
func (b *Board) AppendWord(sheet []index.Set, word game.Cell, cells index.Set) {
	binary.LittleEndian.PutUint64(b.from(sheet, word), uint64(cells))
}

func (b *Board) from(sheet []index.Set, word game.Cell) []byte {
	return region.BytesOf(sheet)[index.Ordinal(b.side, word)*b.side:]
}
