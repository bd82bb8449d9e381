package guided

import (
	"math/bits"

	"github.com/exitgrid/exitgrid/game"
)

// A group is some of a position's pieces: bit i is the i-th smallest.
type group uint16

func (g group) pieces() int { return bits.OnesCount16(uint16(g)) }

// A split is groups that share no piece. A piece alone needs no detour, so it is left out.
type split struct {
	n      uint8
	groups [game.MaxOnBoard / 2]group
	first  int // its sum at the first position of a schedule
}

func (s *split) add(g group) {
	if g.pieces() > 1 {
		s.groups[s.n] = g
		s.n++
	}
}

// listSplits parts the pieces in two in every way that leaves no group above a largest size.
// Where none does, it takes each group of that size, and cuts up the rest in their order.
func listSplits(pieces, largest int) (splits []split) {
	all := group(1)<<pieces - 1
	for size := largest; size == largest || largest < pieces && 2*size >= pieces; size-- {
		for first := group(1); first <= all; first++ {
			// Two halves make the same split either way round.
			if first.pieces() != size || 2*size == pieces && first&1 == 0 {
				continue
			}
			var s split
			s.add(first)
			for rest := all &^ first; rest != 0; {
				after := rest
				for range largest {
					after &= after - 1
				}
				s.add(rest &^ after)
				rest = after
			}
			splits = append(splits, s)
		}
	}
	return splits
}
