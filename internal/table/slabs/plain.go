package slabs

import (
	"encoding/binary"

	"github.com/exitgrid/exitgrid/internal/table/coding"
	"github.com/exitgrid/exitgrid/internal/table/index"
)

// kernels are the reader's hot loops. Each has a version in plain Go, below, and
// one in assembly that gives the same bytes.
type kernels struct {
	// predict writes the most detours of each placement with one piece taken off.
	predict func(p *prediction, into *Sheet)
	// raise adds a detour to the marked cells of some words, where they can be won.
	raise   func(sheet *Sheet, words index.Set, marks *[index.SetCells]index.Set)
	between func(word, least, most *Word) index.Set
}

var plain = kernels{predictGo, raiseGo, betweenGo}

type prediction struct {
	words  index.Set
	base   *Word                      // the detours with only one of pieces 1 and 2, by its cell
	others [index.MaxOuter + 1]*Sheet // and without each of the larger pieces
	count  int                        // of others
	next   [index.MaxOuter + 1]*Sheet // what others are likely to be the next time
}

// larger is the greater of each pair of eight bytes. Only Illegal has its top bit
// set, and all the others too, so that bit can be taken apart.
func larger(a, b uint64) uint64 { return coding.Larger(a&^coding.TopBits, b) | (a|b)&coding.TopBits }

func predictGo(p *prediction, into *Sheet) {
	for word := range p.words.All() {
		alone, at := uint64(p.base[word])*coding.EveryByte, int(word)*WordBytes
		for row := 0; row < WordBytes; row += 8 {
			most := larger(alone, binary.LittleEndian.Uint64(p.base[row:]))
			for _, other := range p.others[:p.count] {
				most = larger(most, binary.LittleEndian.Uint64(other[at+row:]))
			}
			binary.LittleEndian.PutUint64(into[at+row:], most)
		}
	}
}

func raiseGo(sheet *Sheet, words index.Set, marks *[index.SetCells]index.Set) {
	for word := range words.All() {
		detours := WordOf(sheet, word)
		for c := range marks[word].All() {
			if detours[c] < coding.NoWin {
				detours[c]++
			}
		}
	}
}

func betweenGo(word, least, most *Word) (cells index.Set) {
	for c, detours := range word {
		if least[c] <= detours && detours <= most[c] {
			cells |= 1 << c
		}
	}
	return cells
}
