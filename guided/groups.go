package guided

import (
	"math/bits"

	"github.com/exitgrid/exitgrid/game"
	"github.com/exitgrid/exitgrid/internal/table/index"
)

// groups reads the detours of the groups of one position at a time.
type groups struct {
	tables
	cells [game.MaxOnBoard]game.Cell
	// The pieces are taken in threes. A group's key is put together from those of its
	// share of each three, which are worked out beforehand.
	shares [game.MaxOnBoard / 3][1 << 3]key
}

// place makes p the position whose groups are read.
func (g *groups) place(p game.Position) {
	for i := range g.cells {
		g.cells[i] = p.Cell(i)
	}
	base := g.powers[1]
	for i := range g.shares {
		s := &g.shares[i]
		a, b, c := g.digits[g.cells[3*i]%index.SetCells], g.digits[g.cells[3*i+1]%index.SetCells], g.digits[g.cells[3*i+2]%index.SetCells]
		s[0b001], s[0b010], s[0b100] = a, b, c
		s[0b011], s[0b101], s[0b110] = b*base+a, c*base+a, c*base+b
		s[0b111] = (c*base+b)*base + a
	}
}

func (g *groups) keyOf(members group) key {
	low, middle, high := members&7, members>>3&7, members>>6&7
	return (g.shares[2][high]*g.room[middle]+g.shares[1][middle])*g.room[low] + g.shares[0][low]
}

// sum adds up a split's detours.
func (g *groups) sum(s *split) (sum int) {
	for _, members := range s.groups[:s.n] {
		sum += int(g.detoursOf(members))
	}
	return sum
}

// detoursOf returns a group's detours.
func (g *groups) detoursOf(members group) uint8 {
	k := g.keyOf(members)
	if k < key(len(g.unpacked)) {
		return g.unpacked[k]
	}
	const golden = 0x9e3779b97f4a7c15
	name := uint64(k)<<boardBits | g.board
	word := &g.cache[name*golden>>g.shift]
	if *word>>detourBits != name {
		detours, err := g.lookUp(members)
		if err != nil {
			g.err = err
		}
		if g.err != nil {
			return noWin
		}
		*word = name<<detourBits | uint64(detours)
	}
	return uint8(*word)
}

// lookUp reads a table. That stores only the excess over the group's subsets, which are
// mostly at hand.
func (g *groups) lookUp(members group) (uint8, error) {
	g.lookups++
	cells := make([]game.Cell, 0, mostInGroup)
	for rest := members; rest != 0; rest &= rest - 1 {
		cells = append(cells, g.cells[bits.TrailingZeros16(uint16(rest))])
	}
	if cells[0] == g.exit { // With the smaller pieces left out, it has left.
		return g.detoursOf(members & (members - 1)), nil
	}
	if len(cells) <= index.SlabPieces {
		return g.lookUpFew(cells)
	}
	residual, err := g.db.Residual(g.size, g.exit, cells)
	var most uint8
	for rest := members; rest != 0; rest &= rest - 1 {
		most = max(most, g.detoursOf(members^rest&-rest))
	}
	return min(most+residual, noWin), err
}

func (g *groups) lookUpFew(cells []game.Cell) (uint8, error) {
	p, err := game.NewPosition(g.size, g.exit, cells...)
	if err != nil {
		return 0, err
	}
	distance, err := g.db.Distance(p)
	if distance == game.Unsolvable {
		return noWin, err
	}
	return uint8(p.Detours(distance)), err
}
