package game

import (
	"errors"
	"fmt"
	"math/bits"

	"github.com/exitgrid/exitgrid/internal/text"
)

// ErrInvalid is matched by every error for a board or a text that is not a
// position. An invalid board is never called unsolvable.
var ErrInvalid = errors.New("invalid position")

type invalidError string

func (e invalidError) Error() string { return string(e) }
func (e invalidError) Unwrap() error { return ErrInvalid }

func invalid(format string, args ...any) error { return invalidError(fmt.Sprintf(format, args...)) }

// A Position is a board with its exit and pieces: no two pieces are adjacent,
// and the smallest is not on the exit. The zero value, of size 0, is no position.
type Position struct {
	cells  uint64 // cellBits a piece, the smallest piece lowest
	labels uint16 // bit n is set while piece n is on the board
	size   uint8
	exit   Cell
}

const (
	cellBits = 6
	cellMask = 1<<cellBits - 1

	// Each of these overflows, and so does not compile, if a Position cannot hold the limits.
	_ = uint(1<<cellBits - MaxSize*MaxSize)
	_ = uint64(1<<(cellBits*MaxOnBoard) - 1)
	_ = uint16(1 << MaxOnBoard)
)

// NewPosition returns the position with piece 1 on the first of the cells,
// piece 2 on the second, and so on.
func NewPosition(size int, exit Cell, cells ...Cell) (Position, error) {
	if err := text.CheckLimits(size, len(cells)); err != nil {
		return Position{}, asInvalid(err)
	}
	if !exit.On(size) {
		return Position{}, invalid("the exit is off the %d×%d board", size, size)
	}
	p := Position{labels: firstLabels(len(cells)), size: uint8(size), exit: exit}
	var denied, clashes uint64
	for i, c := range cells {
		if !c.On(size) {
			return Position{}, invalid("piece %d is off the %d×%d board", i+1, size, size)
		}
		p.cells |= uint64(c) << (cellBits * uint(i) & 63)
		clashes, denied = clashes|denied&c.bit(), denied|c.halo()
	}
	if clashes == 0 && p.Cell(0) != exit {
		return p, nil
	}
	return p.checked()
}

// firstLabels returns the label set 1..pieces.
func firstLabels(pieces int) uint16 { return 2<<pieces - 2 }

// checked returns p if it obeys the rules.
func (p Position) checked() (Position, error) {
	if i, j := p.clash(); i >= 0 {
		if p.Cell(i) == p.Cell(j) {
			return Position{}, invalid("pieces %d and %d are both on %v", p.Label(i), p.Label(j), p.Cell(i))
		}
		return Position{}, invalid("pieces %d and %d are adjacent (%v and %v)", p.Label(i), p.Label(j), p.Cell(i), p.Cell(j))
	}
	if !p.Won() && p.Cell(0) == p.exit {
		return Position{}, invalid("piece %d is the smallest and on the exit, so it has already left", p.Label(0))
	}
	return p, nil
}

// clash returns the indexes i < j of two pieces that are adjacent or on one cell, or -1 twice.
func (p Position) clash() (i, j int) {
	var denied uint64
	for j := range p.Pieces() {
		c := p.Cell(j)
		if denied&c.bit() != 0 {
			return p.blocker(j, c), j
		}
		denied |= c.halo()
	}
	return -1, -1
}

// blocker returns the index of a piece that keeps piece i off a cell, or -1.
// One that stands on the cell itself has no other beside it, so it is the one.
func (p Position) blocker(i int, c Cell) int {
	for j := range p.Pieces() {
		if j != i && p.Cell(j).halo()&c.bit() != 0 {
			return j
		}
	}
	return -1
}

// Size returns the number of rows, which is also that of columns.
func (p Position) Size() int { return int(p.size) }

// Exit returns the exit's cell.
func (p Position) Exit() Cell { return p.exit }

// Pieces returns the number of pieces still on the board.
func (p Position) Pieces() int { return bits.OnesCount16(p.labels) }

// Cell returns where the i-th smallest piece stands, for 0 ≤ i < Pieces().
func (p Position) Cell(i int) Cell { return Cell(p.cells >> (cellBits * uint(i) & 63) & cellMask) }

// Label returns the number on the i-th smallest piece, for 0 ≤ i < Pieces().
// Pieces keep their numbers as others leave.
func (p Position) Label(i int) int {
	labels := p.labels
	for range min(i, MaxOnBoard) {
		labels &= labels - 1
	}
	return bits.TrailingZeros16(labels)
}

// LabelAt returns the number of the piece on a cell, or 0 if there is none.
func (p Position) LabelAt(c Cell) int {
	for i := range p.Pieces() {
		if p.Cell(i) == c {
			return p.Label(i)
		}
	}
	return 0
}

// Won reports whether the board is empty.
func (p Position) Won() bool { return p.labels == 0 }

// IsStart reports whether the exit is free, as it is in a judge file.
func (p Position) IsStart() bool { return p.LabelAt(p.exit) == 0 }

// Manhattan returns the sum of the pieces' Manhattan distances to the exit.
// Every move changes it by one, so a position's distance is this sum plus two
// for each detour, a move away from the exit.
func (p Position) Manhattan() int {
	sum := 0
	for i := range p.Pieces() {
		sum += p.Cell(i).Steps(p.exit)
	}
	return sum
}

// Detours returns how many moves of a win of the given length go away from the
// exit. For Unsolvable it returns Unsolvable.
func (p Position) Detours(distance int) int {
	if distance == Unsolvable {
		return Unsolvable
	}
	return (distance - p.Manhattan()) / 2
}

// Without returns the position with its i-th smallest piece taken off the board.
// The others keep their numbers. If the smallest of them is on the exit, it leaves.
func (p Position) Without(i int) Position {
	if i < 0 || i >= p.Pieces() {
		return p
	}
	smaller := uint64(1)<<(cellBits*i) - 1
	p.labels &^= 1 << p.Label(i)
	p.cells = p.cells&smaller | p.cells>>cellBits&^smaller
	if !p.Won() && p.Cell(0) == p.exit {
		return p.Without(0)
	}
	return p
}
