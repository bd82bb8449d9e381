package query

import (
	"fmt"
	"math/bits"

	"github.com/exitgrid/exitgrid/game"
	"github.com/exitgrid/exitgrid/internal/table/coding"
	"github.com/exitgrid/exitgrid/internal/table/index"
)

var errZeroPosition = fmt.Errorf("%w: the zero Position has no board", game.ErrInvalid)

// Distance returns the fewest moves that win, or game.Unsolvable. Once the blocks
// that it needs are cached, it takes no lock and allocates nothing.
func (db *DB) Distance(p game.Position) (int, error) {
	pieces := p.Pieces()
	if pieces == 0 {
		if p.Size() == 0 {
			return 0, errZeroPosition
		}
		return 0, nil
	}
	var err error
	v := db.views[p.Size()][p.Exit()&63].Load()
	if v == nil || v.pieces < pieces {
		if v, err = db.newView(p.Size(), pieces, p.Exit()); err != nil {
			return 0, err
		}
	}
	var cells [8]game.Cell
	turn, steps := v.turns[p.Cell(pieces-1)&63], 0
	for i := range pieces {
		cells[i&7] = turn[p.Cell(i)&63]
		steps += int(v.steps[cells[i&7]&63])
	}
	var detours uint8
	switch {
	case pieces <= index.SlabPieces:
		at := 0
		for i := pieces - 1; i >= 0; i-- {
			at = at*v.cells + int(v.ordinals[cells[i&7]&63])
		}
		detours = v.small[pieces][at]
	case pieces == 4:
		detours, err = v.detoursOfFour(cells[0], cells[1], cells[2], cells[3])
	default:
		detours, err = v.detoursOfMany(&cells, pieces)
	}
	if err != nil {
		return 0, err
	}
	if detours >= coding.NoWin {
		return game.Unsolvable, nil
	}
	return steps + 2*int(detours), nil
}

// detoursOfFour is detoursOfMany unrolled for the contest's usual case. The
// largest piece is on a kept cell.
func (b *board) detoursOfFour(first, second, third, fourth game.Cell) (uint8, error) {
	n, triples := b.cells, b.small[3]
	o1, o2, o3, o4 := int(b.ordinals[first&63]), int(b.ordinals[second&63]), int(b.ordinals[third&63]), int(b.ordinals[fourth&63])
	predicted := max(triples[(o3*n+o2)*n+o1], triples[(o4*n+o2)*n+o1], triples[(o4*n+o3)*n+o1], triples[(o4*n+o3)*n+o2])
	residual, err := b.residual(4, o4, third, second, first)
	return predicted + residual, err
}

// detoursOfMany works out every subset of three or more pieces, smaller ones first.
func (b *board) detoursOfMany(cells *[8]game.Cell, pieces int) (uint8, error) {
	var detours [1 << index.MaxPieces]uint8
	for _, s := range subsets[:subsetsOf[pieces]] {
		if s.pieces == index.SlabPieces {
			o1, o2, o3 := b.ordinals[cells[s.members[0]&7]&63], b.ordinals[cells[s.members[1]&7]&63], b.ordinals[cells[s.members[2]&7]&63]
			detours[s.set&63] = b.small[3][(int(o3)*b.cells+int(o2))*b.cells+int(o1)]
			continue
		}
		turn := &b.images[b.Fold[cells[s.members[s.pieces-1]&7]&63]&7]
		var turned [8]game.Cell
		var predicted uint8
		for i, member := range s.members[:s.pieces] {
			turned[i] = turn[cells[member&7]&63]
			predicted = max(predicted, detours[s.set&^(1<<(member&7))&63])
		}
		slab := 0
		for i := s.pieces - 1; i >= index.SlabPieces; i-- {
			slab = slab*b.cells + int(b.ordinals[turned[i&7]&63])
		}
		residual, err := b.residual(int(s.pieces), slab, turned[2], turned[1], turned[0])
		if err != nil {
			return 0, err
		}
		detours[s.set&63] = min(predicted+residual, coding.NoWin)
	}
	return detours[1<<pieces-1], nil
}

func (b *board) residual(pieces, slab int, sheet, word, cell game.Cell) (uint8, error) {
	shift := index.BlockShift(b.Size, pieces) & 7
	s := &b.slots[pieces][slab>>shift]
	block := s.Load()
	if block == nil {
		var err error
		if block, err = b.readBlock(pieces, slab>>shift); err != nil {
			return 0, err
		}
		b.cache.put(s, block)
	}
	return block.Residual(slab&(1<<shift-1), sheet, word, cell), nil
}

// A subset is three or more of a position's pieces.
type subset struct {
	set, pieces uint8
	members     [index.MaxPieces]uint8
}

// subsets lists them so that each comes after its own subsets, and so that those
// of the first n pieces are the first subsetsOf[n].
var subsets, subsetsOf = func() (list []subset, ends [index.MaxPieces + 1]int) {
	list = make([]subset, 0, 1<<index.MaxPieces)
	for set := range uint8(1 << index.MaxPieces) {
		s := subset{set: set}
		for rest := set; rest != 0; rest &= rest - 1 {
			s.members[s.pieces] = uint8(bits.TrailingZeros8(rest))
			s.pieces++
		}
		if s.pieces >= index.SlabPieces {
			list = append(list, s)
		}
		ends[bits.Len8(set)] = len(list)
	}
	return list, ends
}()
