package coding

import (
	"math/bits"

	"github.com/exitgrid/exitgrid/game"
	"github.com/exitgrid/exitgrid/internal/table/index"
)

// neighbours holds one layer of the words around the one being coded.
type neighbours struct {
	sheet, word game.Cell
	open        index.Set // this word's layer below, within which its cells lie

	moved     [4]index.Set // the words a move away: piece 2 left and up, then piece 3 left and up
	movedOpen [4]index.Set // and their layers below
	upRight   index.Set    // piece 2 one cell up and to the right
	before    index.Set    // the same word of the slab before
	twin      index.Set    // pieces 2 and 3 swapped; empty if that word is yet to come

	// Each trend predicts the word from three others, as the fourth corner of a square of
	// two moves: what one move changed on the far side, it will change on this side too.
	trends    [7]index.Set
	predicted index.Set // by a vote of the trends

	byCell [4][8]index.Set // the room for ofCells
}

func majority(a, b, c index.Set) index.Set { return a&b | c&(a|b) }

func (m *model) look(n *neighbours, below *grid, l *layer, sheet, word game.Cell) {
	at, now := m.at(sheet, word), l.now
	left2, up2, left3, up3 := at-1, at-m.row, at-m.sheets, at-m.row*m.sheets
	a, b, c, d := now[left2], now[up2], now[left3], now[up3]
	n.moved, n.movedOpen = [...]index.Set{a, b, c, d}, [...]index.Set{below[left2], below[up2], below[left3], below[up3]}
	n.sheet, n.word, n.open = sheet, word, below[at]
	n.upRight, n.before, n.twin = now[up2+1], l.before[at], now[m.at(word, sheet)]
	t := &n.trends
	t[0], t[1], t[2] = majority(a, c, ^now[left3-1]), majority(b, d, ^now[up3-m.row]), majority(b, c, ^now[left3-m.row])
	t[3], t[4] = majority(a, d, ^now[up3-1]), majority(a, b, ^now[up2-1])
	t[5], t[6] = majority(n.before, b, ^l.before[up2]), majority(n.before, d, ^l.before[up3])
	n.predicted = majority(t[0], t[1], majority(t[2], t[3], t[4]))
}

// ofWord returns the contexts of the decisions about the layer as a whole.
func (n *neighbours) ofWord(where uint16) [wordContexts]uint16 {
	some := func(s index.Set) uint16 { return bit(s&n.open != 0) }
	agrees := func(s index.Set) uint16 { return bit((s^n.predicted)&n.open == 0) }
	t, order := &n.trends, where&3
	return [...]uint16{
		where,
		some(n.moved[0]) | some(n.moved[1])<<1 | some(n.moved[2])<<2 | some(n.moved[3])<<3 |
			some(n.movedOpen[0])<<4 | some(n.movedOpen[1])<<5 | some(n.movedOpen[2])<<6 | some(n.movedOpen[3])<<7 |
			some(n.upRight)<<8 | some(t[0])<<9 | some(t[1])<<10,
		order | some(n.twin)<<2 | some(n.before)<<6 | some(t[5])<<7 | some(t[6])<<8 | some(n.predicted)<<9 | agrees(n.twin)<<10,
		agrees(n.moved[0]) | agrees(n.moved[1])<<1 | agrees(n.moved[2])<<2 | agrees(n.moved[3])<<3 |
			agrees(t[0])<<4 | agrees(t[1])<<5 | agrees(t[4])<<6 | agrees(t[5])<<7 |
			uint16(min(bits.Len(uint((n.predicted&n.open).Len())), 7))<<8,
	}
}

// twoApart holds, for each cell, those that are two steps from it, and itself.
var twoApart = func() (all [index.SetCells]index.Set) {
	for c := range game.Cell(index.SetCells) {
		all[c] = index.Only(c).Beside().Beside()
	}
	return all
}()

// ofCells returns four bytes of context for each cell: byte r of [i][c] is the i-th of the
// cell in row r and column c. Each byte has a bit from each of eight sets.
func (n *neighbours) ofCells() *[4][8]index.Set {
	all := func(holds bool) index.Set { return -index.Set(bit(holds)) }
	moved, open, t, p, to := &n.moved, &n.movedOpen, &n.trends, n.predicted&n.open, &n.byCell
	transpose(&to[0], moved[0], moved[1], moved[2], moved[3], open[0], open[1], open[2], open[3])
	transpose(&to[1], n.twin, n.twin<<8, all(n.twin&n.open == 0), n.upRight, moved[0]<<1, moved[1]<<8,
		twoApart[n.word%index.SetCells], twoApart[n.sheet%index.SetCells])
	transpose(&to[2], p, p<<1, p<<8, p>>1, p>>8, n.open<<1, n.open<<8, all(p == 0))
	transpose(&to[3], t[0], t[1], t[2], t[3], t[4], t[5], t[6], n.before)
	return to
}

// transpose exchanges, in every row, bit c of set i with bit i of set c. It swaps squares
// of side 4 across the diagonal, then those of side 2 within them, then single bits.
func transpose(to *[8]index.Set, a, b, c, d, e, f, g, h index.Set) {
	swap := func(x, y index.Set, by uint, mask index.Set) (index.Set, index.Set) {
		differ := (x>>by ^ y) & (mask * EveryByte)
		return x ^ differ<<by, y ^ differ
	}
	a, e = swap(a, e, 4, 0x0f)
	b, f = swap(b, f, 4, 0x0f)
	c, g = swap(c, g, 4, 0x0f)
	d, h = swap(d, h, 4, 0x0f)
	a, c = swap(a, c, 2, 0x33)
	b, d = swap(b, d, 2, 0x33)
	e, g = swap(e, g, 2, 0x33)
	f, h = swap(f, h, 2, 0x33)
	to[0], to[1] = swap(a, b, 1, 0x55)
	to[2], to[3] = swap(c, d, 1, 0x55)
	to[4], to[5] = swap(e, f, 1, 0x55)
	to[6], to[7] = swap(g, h, 1, 0x55)
}
