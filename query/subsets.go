package query

import (
	"math/bits"
	"slices"

	"github.com/exitgrid/exitgrid/game"
	"github.com/exitgrid/exitgrid/internal/system/prefetch"
	"github.com/exitgrid/exitgrid/internal/table/coding"
	"github.com/exitgrid/exitgrid/internal/table/index"
)

const (
	allSubsets = 1 << index.MaxPieces
	// Eight pieces have so many subsets of four, and of more than three.
	mostOnBase, mostReads = 70, 163

	// This does not compile if a subset outgrows its byte.
	_ = uint8(allSubsets - 1)
)

// A subset is some of a position's pieces, numbered from 0.
type subset struct {
	set, pieces uint8
	members     [index.MaxPieces]uint8 // the smallest first
}

// A base is the largest table that is held unpacked, from which a lookup works its way up.
type base struct {
	detours []byte // as slabs.Reader.Unpack writes them
	// on and above list the subsets of the first n pieces at index n, each after its own subsets.
	on, above [index.MaxPieces + 1][]subset
}

func newBase(pieces int, detours []byte) *base {
	f := &base{detours: detours}
	var on, above []subset
	for set := range allSubsets {
		s := subset{set: uint8(set)}
		for rest := s.set; rest != 0; rest &= rest - 1 {
			s.members[s.pieces] = uint8(bits.TrailingZeros8(rest))
			s.pieces++
		}
		if int(s.pieces) == pieces {
			on = append(on, s)
		} else if int(s.pieces) > pieces {
			above = append(above, s)
		}
		f.on[bits.Len8(s.set)], f.above[bits.Len8(s.set)] = on, above
	}
	return f
}

// A read is where a subset's residual lies.
type read struct {
	block             *coding.Block
	place             uint8
	sheet, word, cell game.Cell
	subset            uint8
}

// A lookup of more than four pieces works out every subset above the base, smaller ones first.
// Large tables are seldom in the processor's cache, so it goes in stages, each of which asks for
// the memory that the next will read. Several lookups can then wait for it together.
type lookup struct {
	base   *base
	pieces int
	onBase [mostOnBase]int32
	room   [mostReads]read
}

func (l *lookup) reads() []read { return l.room[:len(l.base.above[l.pieces])] }

func (c *class) detoursOfMany(cells *pieceCells, pieces int) (uint8, error) {
	var l lookup
	if err := l.begin(c, cells, pieces); err != nil {
		return 0, err
	}
	return l.detours(), nil
}

func (l *lookup) begin(c *class, cells *pieceCells, pieces int) error {
	l.base, l.pieces = c.baseFor(pieces), pieces
	var ordinals [index.MaxPieces]int
	for i, cell := range cells[:pieces] {
		ordinals[i] = c.ordinal(cell)
	}
	for i := range l.base.on[pieces] {
		s, at := &l.base.on[pieces][i], 0
		for _, member := range slices.Backward(s.members[:s.pieces]) {
			at = at*c.cells + ordinals[member%index.MaxPieces]
		}
		l.onBase[i] = int32(at)
		prefetch.From(&l.base.detours[at], 1)
	}
	return c.locate(l.reads(), l.base, cells, pieces)
}

func (l *lookup) prefetch(depth int) {
	for i := range l.reads() {
		r := &l.room[i]
		r.block.Prefetch(depth, int(r.place), r.sheet, r.word)
	}
}

func (l *lookup) detours() uint8 {
	reads, above, pieces := l.reads(), l.base.above[l.pieces], l.pieces
	var detours, marked [allSubsets]uint8
	for i := range l.base.on[pieces] {
		detours[l.base.on[pieces][i].set] = l.base.detours[l.onBase[i]]
	}
	n := 0
	for i := range reads {
		r := &reads[i]
		marked[n%allSubsets] = uint8(i)
		n += r.block.Marks(int(r.place), r.sheet, r.word)
	}
	for _, i := range marked[:n] {
		r := &reads[i]
		detours[r.subset] = r.block.Residual(int(r.place), r.sheet, r.word, r.cell)
	}
	for i := range above {
		set, predicted := above[i].set, uint32(0)
		for rest := set; rest != 0; rest &= rest - 1 {
			predicted = max(predicted, uint32(detours[set^rest&-rest]))
		}
		detours[set] = uint8(min(predicted+uint32(detours[set]), coding.NoWin))
	}
	return detours[1<<pieces-1]
}

// locate fills a read for each subset above the base.
func (c *class) locate(reads []read, f *base, cells *pieceCells, pieces int) error {
	var image pieceCells // folded so that the largest piece of the subsets at hand is on a kept cell
	for largest := index.SlabPieces; largest < pieces; largest++ {
		fold := c.board.Fold[cells[largest]%index.SetCells]
		for i, cell := range cells[:largest+1] {
			image[i] = fold.Cell(cell)
		}
		for i := len(f.above[largest]); i < len(f.above[largest+1]); i++ {
			s, slab := &f.above[pieces][i], 0
			for _, member := range slices.Backward(s.members[index.SlabPieces:s.pieces]) {
				slab = index.WithDigit(c.board.Size, slab, image[member%index.MaxPieces])
			}
			block, place, err := c.find(int(s.pieces), slab)
			if err != nil {
				return err
			}
			reads[i] = read{block, uint8(place), image[s.members[2]%index.MaxPieces], image[s.members[1]%index.MaxPieces], image[s.members[0]%index.MaxPieces], s.set}
		}
	}
	return nil
}
