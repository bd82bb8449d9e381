package solver

import (
	"math/bits"

	"github.com/exitgrid/exitgrid/game"
)

// A key packs a position's cells, the smallest piece lowest, under a 1 that gives
// their number. It is never 0.
type key uint64

const (
	cellBits = 6
	keyBits  = 1 + cellBits*game.MaxOnBoard
	won      = key(1)

	mostMoves = 4 * game.MaxOnBoard
)

func keyOf(p game.Position) key {
	k := won
	for i := p.Pieces() - 1; i >= 0; i-- {
		k = k<<cellBits | key(p.Cell(i))
	}
	return k
}

func (k key) smallest() game.Cell { return game.Cell(k & (1<<cellBits - 1)) }
func (k key) rest() key           { return k >> cellBits }

// cells returns the set of the pieces' cells.
func (k key) cells() (set uint64) {
	for ; k != won; k = k.rest() {
		set |= 1 << k.smallest()
	}
	return set
}

// unlabelled returns the one key of all that differ only in the order of the larger pieces.
func (k key) unlabelled() key {
	sorted := won
	for set := k.rest().cells(); set != 0; set &= set - 1 {
		sorted = sorted<<cellBits | key(bits.TrailingZeros64(set))
	}
	return sorted<<cellBits | key(k.smallest())
}

// A node is a position with its key. Its pieces' numbers have no gaps.
type node struct {
	game.Position
	key key
}

// A child is the node after a move.
type child struct {
	node
	piece     uint8 // its number
	direction game.Direction
	cost      uint8 // 1 for a detour, else 0
}

func (c *child) move() game.Move { return game.Move{Piece: int(c.piece), Direction: c.direction} }

// A moveSet has a bit for each piece and direction.
type moveSet uint64

func only(piece uint8, d game.Direction) moveSet { return 1 << ((4*piece + uint8(d)) & 63) }
func everyMoveOf(piece uint8) moveSet            { return 0b1111 << (4 * piece & 63) }

// A board is a size and an exit, with what follows from them.
type board struct {
	size int
	exit game.Cell
	// away has, for each cell, a bit for each direction that is a detour.
	away [64]uint8
	// toward has, for each cell, the cells beside it that are nearer the exit.
	toward [64]uint64
}

// offsets is what each direction adds to a cell.
var offsets = [...]int64{game.Up: -8, game.Down: 8, game.Left: -1, game.Right: 1}

func (b *board) setBoard(size int, exit game.Cell) {
	if b.size = size; b.exit == exit && b.away[exit] != 0 {
		return
	}
	b.exit = exit
	for c := range game.Cell(64) {
		rows, columns := c.Row()-exit.Row(), c.Column()-exit.Column()
		b.away[c], b.toward[c] = 0, 0
		for d, nearer := range [...]bool{game.Up: rows > 0, game.Down: rows < 0, game.Left: columns > 0, game.Right: columns < 0} {
			if nearer {
				b.toward[c] |= 1 << (int64(c) + offsets[d])
			} else {
				b.away[c] |= 1 << d
			}
		}
	}
}

// node returns the position of a key, with its pieces numbered from 1.
func (b *board) node(k key) node {
	cells := make([]game.Cell, 0, game.MaxOnBoard)
	for rest := k; rest != won; rest = rest.rest() {
		cells = append(cells, rest.smallest())
	}
	p, _ := game.NewPosition(b.size, b.exit, cells...) // every key was a position's
	return node{p, k}
}

// children returns the children by all moves but some, in the order of game.Position.Moves,
// and which of those left out are legal.
func (b *board) children(at node, but moveSet, buffer *[mostMoves]child) (children []child, skipped moveSet) {
	n, first := 0, at.Label(0)
	for move, next := range at.Moves() {
		piece, d := uint8(move.Piece), move.Direction&3
		if bit := only(piece, d); but&bit != 0 {
			skipped |= bit
			continue
		}
		k, cost := b.after(at.key, move.Piece-first, d)
		buffer[n] = child{node{next, k}, piece, d, cost}
		n++
	}
	return buffer[:n], skipped
}

// after returns the key after a legal move of the i-th smallest piece, and the move's cost.
func (b *board) after(k key, i int, d game.Direction) (key, uint8) {
	shift := cellBits * uint(i) & 63
	next := k + key(offsets[d&3]<<shift)
	if next.smallest() == b.exit {
		next = next.rest()
	}
	return next, b.away[(k>>shift).smallest()] >> (d & 3) & 1
}

// byCost holds the keys after a position's moves, for a search that needs no more of them.
type byCost struct {
	keys [2][mostMoves]key
	n    [2]int
}

// of returns those of one cost, in the order of game.Position.Moves.
func (c *byCost) of(cost uint8) []key { return c.keys[cost][:c.n[cost]] }

// sort fills a byCost. Which moves are detours is too random to branch on.
func (b *board) sort(at key, into *byCost) {
	into.n = [2]int{}
	for move := range b.node(at).Moves() {
		k, cost := b.after(at, move.Piece-1, move.Direction)
		into.keys[cost][into.n[cost]] = k
		into.n[cost]++
	}
}

// settled lets the smallest piece walk out for as long as it can do so with no detour
// and no help. That changes nothing in the detours needed: the walk takes none, and
// taking a piece off never adds one.
func (b *board) settled(at node) node {
	for at.key != won && b.isOpen(at.key) {
		at = node{at.Without(0), at.key.rest()}
	}
	return at
}

// isOpen reports whether the smallest piece has a straight way out.
func (b *board) isOpen(k key) bool {
	others := k.rest().cells()
	free := ^(others | game.Beside(others))
	if free>>(b.exit&63)&1 == 0 {
		return false
	}
	for front := uint64(1) << k.smallest(); front != 0; {
		var next uint64
		for ; front != 0; front &= front - 1 {
			next |= b.toward[bits.TrailingZeros64(front)&63]
		}
		if front = next & free; front>>(b.exit&63)&1 != 0 {
			return true
		}
	}
	return false
}
