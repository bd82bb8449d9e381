// Package bytecount counts the bytes of a stream that lie in a narrow range of values,
// several times faster than a loop over them.
package bytecount

import (
	"bytes"
	"slices"

	"github.com/exitgrid/exitgrid/internal/table/processor"
)

// Append appends how often first, first+1, ... occur in a stream, for as many values as
// it takes in one pass: at least one.
func Append(counts []int, stream []byte, first byte) []int {
	if !useAVX2 {
		return append(counts, bytes.Count(stream, []byte{first}))
	}
	const vector = 32
	var sums [8]int
	whole := len(stream) / vector * vector
	for part := range slices.Chunk(stream[:whole], 255*vector) { // A byte of count holds no more.
		var some [len(sums)]uint16
		eightAVX2(part, first, &some)
		for i, n := range some {
			sums[i] += int(n)
		}
	}
	for _, value := range stream[whole:] {
		if i := value - first; int(i) < len(sums) {
			sums[i]++
		}
	}
	return append(counts, sums[:]...)
}

var useAVX2 = processor.UseAVX2()
