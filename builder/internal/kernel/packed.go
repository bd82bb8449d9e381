package kernel

import (
	"encoding/binary"

	"github.com/exitgrid/exitgrid/builder/internal/region"
	"github.com/exitgrid/exitgrid/internal/table/index"
)

// A sweep mostly waits for its sources to come from memory. So on a board of up to six
// rows, a sheet's bits lie packed: six words to a row, and six bytes to a word. That is
// 216 bytes, where six rows of Bits take 384.
//
//	Bits     aaaaaa.. bbbbbb.. cccccc.. dddddd.. eeeeee.. ffffff.. ........ ........
//	packed   aaaaaabbbbbbccccccddddddeeeeeeffffff
const (
	packedSide = 6
	packedRow  = packedSide * packedSide
	// packedWords has room for the last store to spill over.
	packedWords = packedSide*packedRow/8 + 1
)

// BitsLen returns how many words of memory a sheet's bits take.
func BitsLen(size int) int {
	if size <= packedSide {
		return packedWords
	}
	return len(Bits{})
}

// Unpack reads a sheet's bits from the front of some memory. It leaves alone the words
// of cells that a packed sheet does not have.
func (b *Board) Unpack(from []index.Set, sheet *Bits) {
	if b.size > packedSide {
		*sheet = Bits(from)
		return
	}
	const word = 1<<(8*packedSide) - 1
	packed := region.BytesOf(from[:packedWords])
	for row := range packedSide {
		in, out := (*[packedRow + 2]byte)(packed[row*packedRow:]), (*[packedSide]index.Set)(sheet[8*row:])
		at := func(column int) index.Set {
			return index.Set(binary.LittleEndian.Uint64(in[packedSide*column:])) & word
		}
		out[0], out[1], out[2], out[3], out[4], out[5] = at(0), at(1), at(2), at(3), at(4), at(5)
	}
}

// Pack writes a sheet's bits to the front of some memory.
func (b *Board) Pack(sheet *Bits, to []index.Set) {
	if b.size > packedSide {
		*(*Bits)(to) = *sheet
		return
	}
	packed := region.BytesOf(to[:packedWords])
	for row := range packedSide {
		in, out := (*[packedSide]index.Set)(sheet[8*row:]), (*[packedRow + 2]byte)(packed[row*packedRow:])
		for column, word := range in {
			binary.LittleEndian.PutUint64(out[packedSide*column:], uint64(word))
		}
	}
}
