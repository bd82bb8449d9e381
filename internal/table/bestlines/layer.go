package bestlines

import (
	"math/big"
	"math/bits"
	"slices"
)

// A layer is a record for each position, in order of key: the key, and then the count in
// width words, the lowest first.
type layer struct {
	width int
	words []uint64
}

// reset empties a layer, and makes its counts wide enough for any sum of another's.
func (l *layer) reset(parents *layer) {
	const headroom = 6 // a position has fewer than 64 parents
	l.width, l.words = parents.width, l.words[:0]
	for top := parents.width; top < len(parents.words); top += 1 + parents.width {
		if bits.LeadingZeros64(parents.words[top]) < headroom {
			l.width = parents.width + 1
		}
	}
}

// add adds a position, and returns its count, which is 0.
func (l *layer) add(key uint64) []uint64 {
	l.words = append(append(l.words, key), make([]uint64, l.width)...)
	return l.words[len(l.words)-l.width:]
}

func (l *layer) firstCount() *big.Int {
	count := new(big.Int)
	for _, word := range slices.Backward(l.words[1:][:l.width]) {
		count.Lsh(count, 64).Add(count, new(big.Int).SetUint64(word))
	}
	return count
}

// addTo adds a count to one that is at least as wide.
func addTo(sum, count []uint64) {
	var carry uint64
	for i, word := range count {
		sum[i], carry = bits.Add64(sum[i], word, carry)
	}
	if len(sum) > len(count) {
		sum[len(count)] += carry
	}
}
