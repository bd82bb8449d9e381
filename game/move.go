package game

import (
	"fmt"
	"iter"
	"math/bits"
	"strconv"
	"strings"

	"github.com/exitgrid/exitgrid/internal/text"
)

// A Direction is one of the four ways that a piece slides.
type Direction uint8

// The directions, in the order that moves are listed.
const (
	Up Direction = iota
	Down
	Left
	Right
)

const directionLetters = "UDLR"

// String returns the direction's initial.
func (d Direction) String() string {
	if d > Right {
		return "?"
	}
	return directionLetters[d : d+1]
}

// step returns the cell next to c, and whether it is on the board.
func (c Cell) step(d Direction, size int) (Cell, bool) {
	if d > Right {
		return c, false
	}
	to := c + offsets[d]
	return to, to.On(size) && c.Steps(to) == 1 // a step off one side wraps round to the other
}

// A Move slides one piece one cell. It is written as in "2R".
type Move struct {
	Piece     int // the piece's label
	Direction Direction
}

// ParseMove reads a move such as "2R", in either case and either width.
func ParseMove(written string) (Move, error) {
	s := strings.ToUpper(text.Plain(written))
	if len(s) == 2 && '1' <= s[0] && s[0] <= '0'+MaxOnBoard {
		if d := strings.IndexByte(directionLetters, s[1]); d >= 0 {
			return Move{int(s[0] - '0'), Direction(d)}, nil
		}
	}
	return Move{}, fmt.Errorf("%s is not a move: write the piece and one of U, D, L, R, as in 2R", text.Quote(written))
}

// String returns the move as in "2R".
func (m Move) String() string { return strconv.Itoa(m.Piece) + m.Direction.String() }

// AppendText appends the move as String writes it. It never fails.
func (m Move) AppendText(text []byte) ([]byte, error) {
	return append(strconv.AppendInt(text, int64(m.Piece), 10), m.Direction.String()...), nil
}

// MarshalText writes the move as String does.
func (m Move) MarshalText() ([]byte, error) { return m.AppendText(nil) }

// UnmarshalText reads a move as ParseMove does.
func (m *Move) UnmarshalText(text []byte) (err error) {
	*m, err = ParseMove(string(text))
	return err
}

// A MoveError says why a move is illegal.
type MoveError struct {
	Position Position
	Move     Move
	Blocker  int // the label of the piece in the way, or 0 if that is not the cause
}

func (e *MoveError) Error() string {
	p := e.Position
	i, found := p.indexOf(e.Move.Piece)
	if !found {
		return fmt.Sprintf("there is no piece %d on the board", e.Move.Piece)
	}
	j, blocked := p.indexOf(e.Blocker)
	if !blocked {
		return fmt.Sprintf("piece %d would slide off the board", e.Move.Piece)
	}
	to, _ := p.Cell(i).step(e.Move.Direction, p.Size())
	return fmt.Sprintf("piece %d on %v would be adjacent to piece %d on %v", e.Move.Piece, to, e.Blocker, p.Cell(j))
}

func (p Position) indexOf(label int) (i int, found bool) {
	if label < 1 || p.labels>>label&1 == 0 {
		return 0, false
	}
	return bits.OnesCount16(p.labels & (1<<label - 1)), true
}

// Play returns the position after a move, or a *MoveError.
func (p Position) Play(m Move) (Position, error) {
	i, found := p.indexOf(m.Piece)
	to, onBoard := p.Cell(i).step(m.Direction, p.Size())
	if !found || !onBoard {
		return Position{}, &MoveError{p, m, 0}
	}
	if j := p.blocker(i, to); j >= 0 {
		return Position{}, &MoveError{p, m, p.Label(j)}
	}
	return p.moved(i, to), nil
}

// Moves yields each legal move with the position after it: the smallest piece
// first, and for each piece Up, Down, Left, Right.
func (p Position) Moves() iter.Seq2[Move, Position] {
	return func(yield func(Move, Position) bool) {
		// A piece denies each cell beside it, so another piece is in the way
		// exactly where a cell is denied twice.
		var once, twice uint64
		for i := range p.Pieces() {
			halo := p.Cell(i).halo()
			twice |= once & halo
			once |= halo
		}
		// Which moves are legal is too random to branch on, so they are gathered first,
		// four bits to a piece, from the cells that can be left in each direction.
		free := (1<<(p.size&15) - 1) * (uint64(firstColumn) >> ((64 - 8*p.size) & 63)) &^ twice
		up, down, left, right := free<<8, free>>8, free<<1&^firstColumn, free>>1&^lastColumn
		var legal, labelOf uint64
		for i, labels := 0, p.labels; labels != 0; i, labels = i+1, labels&(labels-1) {
			c, nibble := p.Cell(i), 4*uint(i)&63
			legal |= (up>>c&1<<Up | down>>c&1<<Down | left>>c&1<<Left | right>>c&1<<Right) << nibble
			labelOf |= uint64(bits.TrailingZeros16(labels)) << nibble
		}
		for ; legal != 0; legal &= legal - 1 {
			bit := bits.TrailingZeros64(legal) & 63
			i, d := bit/4, Direction(bit%4)
			if !yield(Move{int(labelOf >> (bit &^ 3) & 15), d}, p.moved(i, p.Cell(i)+offsets[d])) {
				return
			}
		}
	}
}

// offsets is what each direction adds to a cell, modulo 256.
var offsets = [...]Cell{Up: 256 - 8, Down: 8, Left: 256 - 1, Right: 1}

func (p Position) moved(i int, to Cell) Position {
	if i == 0 && to == p.exit {
		p.cells >>= cellBits
		p.labels &= p.labels - 1
		return p
	}
	p.cells ^= uint64(p.Cell(i)^to) << (cellBits * uint(i) & 63)
	return p
}
