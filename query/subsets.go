package query

import (
	"math/bits"

	"github.com/exitgrid/exitgrid/game"
	"github.com/exitgrid/exitgrid/internal/table/coding"
	"github.com/exitgrid/exitgrid/internal/table/index"
)

const (
	allSubsets = 1 << index.MaxPieces
	// usualReads is room for the subsets of more than three pieces out of six.
	usualReads = 22

	// This does not compile if a subset outgrows its byte.
	_ = uint8(allSubsets - 1)
)

// A subset is three or more of a position's pieces, numbered from 0.
type subset struct {
	set, pieces uint8
	inner       [index.SlabPieces]uint8 // the smallest first
	outer       [index.MaxOuter]uint8   // the largest first
}

// triples and larger list the subsets of the first n pieces at index n, each after its own subsets.
var triples, larger = func() (triples, larger [index.MaxPieces + 1][]subset) {
	var lists [2][]subset
	for set := range allSubsets {
		s := subset{set: uint8(set), pieces: uint8(bits.OnesCount(uint(set)))}
		for i, rest := uint8(0), s.set; rest != 0; i, rest = i+1, rest&(rest-1) {
			if member := uint8(bits.TrailingZeros8(rest)); i < index.SlabPieces {
				s.inner[i] = member
			} else {
				s.outer[s.pieces-1-i] = member
			}
		}
		if s.pieces >= index.SlabPieces {
			list := &lists[min(s.pieces-index.SlabPieces, 1)]
			*list = append(*list, s)
		}
		triples[bits.Len8(s.set)], larger[bits.Len8(s.set)] = lists[0], lists[1]
	}
	return triples, larger
}()

// A read is where a subset's residual lies.
type read struct {
	block             *coding.Block
	place             uint8
	sheet, word, cell game.Cell
	subset            uint8
}

// detoursOfMany works out every subset of three or more pieces, smaller ones first. The
// blocks of large tables are seldom in the processor's cache, so it goes in stages, each
// a short loop with no branch on what it reads. The misses of a stage then overlap.
func (c *class) detoursOfMany(cells *pieceCells, pieces int) (uint8, error) {
	if n := len(larger[pieces]); n > usualReads {
		return c.detoursFrom(new([allSubsets]read)[:n], cells, pieces)
	}
	return c.detoursFrom(new([usualReads]read)[:len(larger[pieces])], cells, pieces)
}

func (c *class) detoursFrom(reads []read, cells *pieceCells, pieces int) (uint8, error) {
	if err := c.locate(reads, cells, pieces); err != nil {
		return 0, err
	}
	var marked [allSubsets]uint8
	n := 0
	for i := range reads {
		r := &reads[i]
		marked[n%allSubsets] = uint8(i)
		n += r.block.Marks(int(r.place), r.sheet, r.word)
	}
	var detours [allSubsets]uint8
	for _, i := range marked[:n] {
		r := &reads[i]
		detours[r.subset] = r.block.Residual(int(r.place), r.sheet, r.word, r.cell)
	}
	var ordinals [index.MaxPieces]int
	for i, cell := range cells[:pieces] {
		ordinals[i] = c.ordinal(cell)
	}
	for i := range triples[pieces] {
		s := &triples[pieces][i]
		at := (ordinals[s.inner[2]%index.MaxPieces]*c.cells+ordinals[s.inner[1]%index.MaxPieces])*c.cells + ordinals[s.inner[0]%index.MaxPieces]
		detours[s.set] = c.unpacked[index.SlabPieces][at]
	}
	for i := range larger[pieces] {
		set, predicted := larger[pieces][i].set, uint32(0)
		for rest := set; rest != 0; rest &= rest - 1 {
			predicted = max(predicted, uint32(detours[set^rest&-rest]))
		}
		detours[set] = uint8(min(predicted+uint32(detours[set]), coding.NoWin))
	}
	return detours[1<<pieces-1], nil
}

// locate fills a read for each of the larger subsets.
func (c *class) locate(reads []read, cells *pieceCells, pieces int) error {
	var image pieceCells // folded so that the largest piece of the subsets at hand is on a kept cell
	for largest := index.SlabPieces; largest < pieces; largest++ {
		fold := c.board.Fold[cells[largest]%index.SetCells]
		for i, cell := range cells[:largest+1] {
			image[i] = fold.Cell(cell)
		}
		for i := len(larger[largest]); i < len(larger[largest+1]); i++ {
			s, slab := &larger[pieces][i], 0
			for _, member := range s.outer[:s.pieces-index.SlabPieces] {
				slab = index.WithDigit(c.board.Size, slab, image[member%index.MaxPieces])
			}
			block, place, err := c.find(int(s.pieces), slab)
			if err != nil {
				return err
			}
			reads[i] = read{block, uint8(place), image[s.inner[2]%index.MaxPieces], image[s.inner[1]%index.MaxPieces], image[s.inner[0]%index.MaxPieces], s.set}
		}
	}
	return nil
}
