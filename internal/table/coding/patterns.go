package coding

import (
	"math/bits"

	"github.com/exitgrid/exitgrid/internal/table/index"
)

// Patterns, coding 1, is a Block much as it lies in memory. The residuals of a word form
// a pattern, and a block has few distinct patterns, so each is stored once. "Blocks" in
// docs/format.md tells its bytes, with a worked example.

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
