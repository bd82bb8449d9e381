package suite

import (
	"github.com/exitgrid/exitgrid/game"
	"github.com/exitgrid/exitgrid/query"
)

// A misreading is one way to get a fine point of the rules wrong. None changes how
// a piece slides, so the Manhattan sum still bounds the moves that are left.
type misreading int

const (
	diagonalsTouch       misreading = iota // pieces may not meet at a corner either
	rowEndsTouch                           // the end of a row is adjacent to the start of the next
	exitIsPrivate                          // only the smallest piece may enter the exit
	anyPieceLeaves                         // whichever reaches the exit leaves
	largestLeavesFirst                     // the order is the other way round
	leavingIsUnchecked                     // the smallest enters the exit whatever is beside it
	exitIsUnchecked                        // so does any piece
	exitHides                              // a piece on the exit is adjacent to none
	onlySmallerBlock                       // a piece is checked only against smaller ones
	onlyLargerBlock                        // or only against larger ones
	onlyNextBlock                          // or only against the next in order, either way
	onlySmallestMoves                      // the others wait for their turn
	smallestGoesStraight                   // the smallest never makes a detour
	misreadings                            // their number
)

// A placement is the pieces left on a board that need not obey the rules.
type placement struct {
	cells  [game.MaxOnBoard]game.Cell
	pieces int
}

// changes reports whether the misreading gives a case another answer. It says no
// when it runs out of budget, which counts the positions that it may still search.
func (m misreading) changes(c query.Case, budget *int) bool {
	p := c.Position
	start := placement{pieces: p.Pieces()}
	for i := range p.Pieces() {
		start.cells[i] = p.Cell(i)
	}
	seen := map[placement]bool{}
	now, later := []placement{start}, []placement(nil)
	for detours := 0; len(now) > 0 && (c.Distance == game.Unsolvable || detours <= c.Detours()); detours++ {
		for len(now) > 0 {
			at := now[len(now)-1]
			now = now[:len(now)-1]
			if at.pieces == 0 {
				return detours != c.Detours()
			}
			if seen[at] {
				continue
			}
			if *budget--; *budget < 0 {
				return false
			}
			seen[at] = true
			m.moves(p, at, &now, &later)
		}
		now, later = later, now
	}
	return c.Distance != game.Unsolvable
}

// moves appends the placements one move away, to one list or the other.
func (m misreading) moves(board game.Position, at placement, toward, away *[]placement) {
	exit := board.Exit()
	for i, from := range at.cells[:at.pieces] {
		for _, step := range [...][2]int{{-1, 0}, {1, 0}, {0, -1}, {0, 1}} {
			to := game.At(from.Row()+step[0], from.Column()+step[1])
			isDetour := to.Steps(exit) > from.Steps(exit)
			if !to.On(board.Size()) || m.blocks(board, at, i, to) ||
				m == onlySmallestMoves && i > 0 || m == smallestGoesStraight && i == 0 && isDetour {
				continue
			}
			next := at
			next.cells[i] = to
			if to == exit && (m == anyPieceLeaves || m == largestLeavesFirst && i == at.pieces-1 || m != largestLeavesFirst && i == 0) {
				copy(next.cells[i:], next.cells[i+1:])
				next.pieces--
				next.cells[next.pieces] = 0
			}
			if isDetour {
				*away = append(*away, next)
			} else {
				*toward = append(*toward, next)
			}
		}
	}
}

func (m misreading) blocks(board game.Position, at placement, i int, to game.Cell) bool {
	toExit := to == board.Exit()
	if m == exitIsPrivate && toExit && i > 0 {
		return true
	}
	for j, other := range at.cells[:at.pieces] {
		rows, columns := to.Row()-other.Row(), to.Column()-other.Column()
		touches := to.Steps(other) == 1
		switch m {
		case diagonalsTouch:
			touches = touches || rows*rows == 1 && columns*columns == 1
		case rowEndsTouch:
			gap := rows*board.Size() + columns
			touches = touches || gap*gap == 1
		case leavingIsUnchecked:
			touches = touches && (!toExit || i > 0)
		case exitIsUnchecked:
			touches = touches && !toExit
		case exitHides:
			touches = touches && other != board.Exit()
		case onlySmallerBlock:
			touches = touches && j < i
		case onlyLargerBlock:
			touches = touches && j > i
		case onlyNextBlock:
			touches = touches && (j-i)*(j-i) == 1
		}
		if j != i && (touches || other == to) {
			return true
		}
	}
	return false
}
