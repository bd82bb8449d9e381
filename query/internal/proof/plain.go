package proof

import (
	"encoding/binary"

	"github.com/exitgrid/exitgrid/internal/table/coding"
	"github.com/exitgrid/exitgrid/internal/table/index"
	"github.com/exitgrid/exitgrid/internal/table/slabs"
)

// kernels are the proof's hot loops. Each has a version in plain Go, below, and one
// in assembly that gives the same results.
type kernels struct {
	// lower brings some words of best down to those of moved plus a cost. Best is at most
	// NoWin, and a cost is 0, 1 or Illegal.
	lower func(best, moved *slabs.Sheet, words index.Set, costs *slabs.Word)
	// cross is lower for a move toward the exit. It returns the words in which a placement of moved
	// holds more than one above held, though the move can be taken back.
	cross func(best, moved, held *slabs.Sheet, words index.Set) index.Set
	// settle returns the words in which a legal placement of held differs from best,
	// and sets the others of best back to NoWin.
	settle func(best, held *slabs.Sheet, words index.Set) index.Set
	// pack appends the positions of some words. Both streams must have room for a
	// word more than they gain.
	pack func(p *packing, words index.Set)
}

var plain = kernels{lowerGo, crossGo, settleGo, packGo}

// noDistance stands for "unsolvable" among distances.
const noDistance = 255

type packing struct {
	sheet  *slabs.Sheet
	steps  *slabs.Word // from each cell to the exit
	larger int         // the Manhattan sum of the pieces above 2
	exit   index.Set

	distances, detours []byte
}

// lowerGo takes eight bytes at a time, each with its top bit spare.
func lowerGo(best, moved *slabs.Sheet, words index.Set, costs *slabs.Word) {
	load := binary.LittleEndian.Uint64
	for word := range words.All() {
		to, from := slabs.WordOf(best, word), slabs.WordOf(moved, word)
		for row := 0; row < slabs.WordBytes; row += 8 {
			sum := load(from[row:])&^coding.TopBits + load(costs[row:])&^coding.TopBits
			over := sum & coding.TopBits
			sum = (sum | (over - over>>7)) &^ coding.TopBits
			// The lesser of two bytes is what is left of their sum without the greater.
			old := load(to[row:])
			binary.LittleEndian.PutUint64(to[row:], old+sum-coding.Larger(old, sum))
		}
	}
}

func crossGo(best, moved, held *slabs.Sheet, words index.Set) (wrong index.Set) {
	lowerGo(best, moved, words, new(slabs.Word))
	for word := range words.All() {
		if firstTooHigh(slabs.WordOf(moved, word), slabs.WordOf(held, word)) >= 0 {
			wrong |= index.Only(word)
		}
	}
	return wrong
}

// firstTooHigh returns the first cell at which a legal placement is more than one above another, or -1.
func firstTooHigh(word, other *slabs.Word) int {
	for c, detours := range word {
		if detours != slabs.Illegal && int(detours) > int(other[c])+1 {
			return c
		}
	}
	return -1
}

func settleGo(best, held *slabs.Sheet, words index.Set) (wrong index.Set) {
	for word := range words.All() {
		should := slabs.WordOf(best, word)
		for c, detours := range slabs.WordOf(held, word) {
			if detours != should[c] && detours != slabs.Illegal {
				wrong |= index.Only(word)
			}
		}
		if !wrong.Has(word) {
			for c := range should {
				should[c] = coding.NoWin
			}
		}
	}
	return wrong
}

func packGo(p *packing, words index.Set) {
	for word := range words.All() {
		for c, detours := range slabs.WordOf(p.sheet, word) {
			if detours != slabs.Illegal && p.exit != 1<<c {
				distance := p.larger + int(p.steps[word]) + int(p.steps[c]) + 2*int(detours)
				p.distances, p.detours = append(p.distances, byte(min(distance, noDistance))), append(p.detours, detours)
			}
		}
	}
}
