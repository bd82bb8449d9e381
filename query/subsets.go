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
	detours []byte                  // as slabs.Reader.Unpack writes them
	weights [game.ContestPieces]int // of each piece's ordinal in an index to detours; 0 past the base's pieces
	// on and above list the subsets of the first n pieces at index n, each after its own subsets.
	on, above [index.MaxPieces + 1][]subset
}

func newBase(size, pieces int, detours []byte) *base {
	f := &base{detours: detours}
	for i := range pieces {
		f.weights[i] = index.Numbers(size, i)
	}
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
	reads  [mostReads]read
	left   int // how many of the reads are still to be made
}

func (c *class) detoursOfMany(cells *pieceCells, pieces int) (uint8, error) {
	var l lookup
	if err := l.begin(c, cells, pieces); err != nil {
		return 0, err
	}
	l.dropUnmarked()
	return l.detours(), nil
}

func (l *lookup) begin(c *class, cells *pieceCells, pieces int) error {
	l.base, l.pieces = c.baseFor(pieces), pieces
	var ordinals [index.MaxPieces]int
	for i, cell := range cells[:pieces] {
		ordinals[i] = c.ordinal(cell)
	}
	weights, on := l.base.weights, l.base.on[pieces]
	for i := range on {
		m := &on[i].members
		at := ordinals[m[0]%index.MaxPieces] + ordinals[m[1]%index.MaxPieces]*weights[1] +
			ordinals[m[2]%index.MaxPieces]*weights[2] + ordinals[m[3]%index.MaxPieces]*weights[3]
		l.onBase[i] = int32(at)
		prefetch.From(&l.base.detours[at], 1)
	}
	l.left = len(l.base.above[pieces])
	return c.locate(l.reads[:l.left], l.base, cells, pieces)
}

func (l *lookup) prefetch(depth int) {
	for i := range l.reads[:l.left] {
		r := &l.reads[i]
		r.block.Prefetch(depth, int(r.place), r.sheet, r.word)
	}
}

// dropUnmarked drops the reads of words whose residuals are all 0, as most are. Which they
// are is too random to branch on.
func (l *lookup) dropUnmarked() {
	kept := 0
	for i := range l.reads[:l.left] {
		r := &l.reads[i]
		marked := r.block.Marks(int(r.place), r.sheet, r.word)
		l.reads[kept] = *r
		kept += marked
	}
	l.left = kept
}

func (l *lookup) detours() uint8 {
	above, pieces := l.base.above[l.pieces], l.pieces
	var detours [allSubsets]uint8
	for i := range l.base.on[pieces] {
		detours[l.base.on[pieces][i].set] = l.base.detours[l.onBase[i]]
	}
	for i := range l.reads[:l.left] {
		r := &l.reads[i]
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
			r := &reads[i] // Assigning a literal would store it byte by byte, and stall to copy it whole.
			r.block, r.place, r.subset = block, uint8(place), s.set
			r.sheet, r.word, r.cell = image[s.members[2]%index.MaxPieces], image[s.members[1]%index.MaxPieces], image[s.members[0]%index.MaxPieces]
		}
	}
	return nil
}
