package coding

import (
	"math/bits"

	"github.com/exitgrid/exitgrid/internal/table/index"
)

// Patterns, coding 1, is a Block much as it lies in memory. The residuals of a word form
// a pattern, and a block has few distinct patterns, so each is stored once:
//
//	block    = uvarint(patterns) slab... pattern... references
//	slab     = set(its marked sheets), then for each of them set(its marked words)
//	pattern  = set(cells)                  each residual is 1
//	         | 0x00 set(cells) byte...     a residual for each cell
//	set      = a byte with a bit for each row that has cells, then a byte for each such row
//
// There is a slab for every slab number of the block, legal or not. The
// references give each marked word its pattern, in order, in the fewest whole
// bits that hold a pattern's number, low bits first.
//
// For example, one slab whose only residual is 1, with piece 3 on 1,3, piece 2
// on 2,1 and piece 1 on 3,2:
//
//	01      one pattern, so a reference takes no bits
//	01 04   sheets: row 1, column 3
//	02 01   words:  row 2, column 1
//	04 02   cells:  row 3, column 2

// graded begins a pattern that lists its residuals. No pattern's set is empty,
// so none begins with this byte.
const graded = 0x00

func appendSet(text []byte, s index.Set) []byte {
	var coded [9]byte
	n := 1
	for row := 0; s != 0; row, s = row+1, s>>8 {
		coded[n] = byte(s)
		present := min(byte(s), 1)
		coded[0] |= present << (row & 7)
		n += int(present)
	}
	return append(text, coded[:n]...)
}

// readSet returns the set at text[at:] and where it ends, which is past the end
// of the text if the set is cut short.
func readSet(text []byte, at int) (s index.Set, end int) {
	if at >= len(text) || at+bits.OnesCount8(text[at]) >= len(text) {
		return 0, len(text) + 1
	}
	for rows := text[at]; rows != 0; rows &= rows - 1 {
		at++
		s |= index.Set(text[at]) << (8 * bits.TrailingZeros8(rows) & 63)
	}
	return s, at + 1
}

func referenceWidth(patterns int) int { return bits.Len(uint(max(patterns, 1) - 1)) }
