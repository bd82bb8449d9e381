package suite

import (
	"slices"

	"github.com/exitgrid/exitgrid/game"
	"github.com/exitgrid/exitgrid/internal/app/starts"
	"github.com/exitgrid/exitgrid/query"
)

// A WrongRule is a mistake about which moves are legal. It sets one of its fields.
// Pieces still slide as they should, so the Manhattan sum still bounds a win.
type WrongRule struct {
	Forbids func(Step) bool              // a legal step
	ignores func(s Step, other int) bool // another piece that the step ends beside
	leaves  func(Step) bool              // on reaching the exit, in place of the smallest piece
}

// These wrong rules are also those of solutions in the problem package.
var (
	CornersTouch = WrongRule{Forbids: func(s Step) bool {
		return s.meets(func(rows, columns int) bool { return rows*rows == 1 && columns*columns == 1 })
	}}
	ExitIsPrivate        = WrongRule{Forbids: func(s Step) bool { return s.piece > 0 && s.to == s.exit }}
	SmallestGoesStraight = WrongRule{Forbids: func(s Step) bool { return s.piece == 0 && s.IsDetour() }}
	LeavesUnchecked      = WrongRule{ignores: func(s Step, _ int) bool { return s.piece == 0 && s.to == s.exit }}
)

// wrongRules are the misreadings of the statement that every file has cases for.
var wrongRules = []WrongRule{
	CornersTouch, ExitIsPrivate, SmallestGoesStraight, LeavesUnchecked,
	{Forbids: func(s Step) bool { return s.piece > 0 }}, // Only the smallest piece moves.
	{Forbids: func(s Step) bool { // The end of a row touches the start of the next.
		return s.meets(func(rows, columns int) bool { gap := rows*s.size + columns; return gap*gap == 1 })
	}},
	{ignores: func(s Step, _ int) bool { return s.to == s.exit }},                            // Entering the exit is not checked.
	{ignores: func(s Step, other int) bool { return s.cells[other] == s.exit }},              // A piece on the exit blocks nothing.
	{ignores: func(s Step, other int) bool { return other > s.piece }},                       // Only smaller pieces block.
	{ignores: func(s Step, other int) bool { return other < s.piece }},                       // Only larger pieces block.
	{ignores: func(s Step, other int) bool { return max(other-s.piece, s.piece-other) > 1 }}, // Only the next numbers block.
	{leaves: func(Step) bool { return true }},                                                // Any piece leaves.
	{leaves: func(s Step) bool { return s.piece == s.pieces-1 }},                             // The largest leaves first.
}

// A placement is like a game.Position, but it need not obey the rules.
type placement struct {
	cells  [game.MaxOnBoard]game.Cell
	pieces int
}

// offsets are the rows and columns that each direction adds to a cell.
var offsets = [...][2]int{{-1, 0}, {1, 0}, {0, -1}, {0, 1}}

// A Step is a move that a wrong rule is asked about.
type Step struct {
	placement // before the move
	size      int
	piece     int // 0 is the smallest
	exit, to  game.Cell
}

// StepsLeft returns how far from the exit the step ends.
func (s Step) StepsLeft() int { return s.to.Steps(s.exit) }

// IsDetour reports whether the step leads away from the exit.
func (s Step) IsDetour() bool { return s.StepsLeft() > s.cells[s.piece].Steps(s.exit) }

// meets reports whether the step ends at an offset from another piece that counts as touching.
func (s Step) meets(touches func(rows, columns int) bool) bool {
	for i, other := range s.cells[:s.pieces] {
		if i != s.piece && touches(s.to.Row()-other.Row(), s.to.Column()-other.Column()) {
			return true
		}
	}
	return false
}

// play returns the placement after a step, and whether the rule allows the step.
func (r WrongRule) play(s Step) (next placement, allowed bool) {
	if !s.to.On(s.size) || r.Forbids != nil && r.Forbids(s) {
		return next, false
	}
	for i, other := range s.cells[:s.pieces] {
		if other == s.to || i != s.piece && other.Steps(s.to) == 1 && (r.ignores == nil || !r.ignores(s, i)) {
			return next, false
		}
	}
	next = s.placement
	next.cells[s.piece] = s.to
	if s.to == s.exit && (r.leaves == nil && s.piece == 0 || r.leaves != nil && r.leaves(s)) {
		next.pieces = len(slices.Delete(next.cells[:s.pieces], s.piece, s.piece+1))
	}
	return next, true
}

// searchLimit is the most positions that are searched for one case and rule.
const searchLimit = 4_000

// Changes reports whether the rule is proved to give a case another answer.
// It says no if the proof would take too long.
func (r WrongRule) Changes(db *query.DB, c query.Case) (bool, error) {
	changes, _, err := r.search(db, c, searchLimit)
	return changes, err
}

// search is a breadth-first search by detours, under the wrong rule.
func (r WrongRule) search(db *query.DB, c query.Case, limit int) (changes bool, searched int, _ error) {
	size, exit, solvable := c.Position.Size(), c.Position.Exit(), c.Distance != game.Unsolvable
	if r.Forbids != nil && !solvable {
		return false, 0, nil
	}
	start := placement{pieces: c.Position.Pieces()}
	copy(start.cells[:], starts.Cells(c.Position))
	seen := map[placement]bool{}
	now, later := []placement{start}, []placement(nil)
	for detours := 0; len(now) > 0 && (!solvable || detours <= c.Detours()); detours, now, later = detours+1, later, now {
		for len(now) > 0 {
			at := now[len(now)-1]
			if now = now[:len(now)-1]; seen[at] {
				continue
			}
			if seen[at] = true; at.pieces == 0 || len(seen) > limit {
				return at.pieces == 0 && detours != c.Detours(), len(seen), nil
			}
			// Fewer moves make no win shorter, so then only the tables' best lines need a search.
			if r.Forbids != nil {
				known, err := Answered(db, size, exit, at.cells[:at.pieces])
				if err != nil {
					return false, len(seen), err
				} else if detours+known.Detours() > c.Detours() {
					continue
				}
			}
			for piece, from := range at.cells[:at.pieces] {
				for _, offset := range offsets {
					s := Step{at, size, piece, exit, game.At(from.Row()+offset[0], from.Column()+offset[1])}
					if next, allowed := r.play(s); allowed && s.IsDetour() {
						later = append(later, next)
					} else if allowed {
						now = append(now, next)
					}
				}
			}
		}
	}
	return solvable, len(seen), nil
}
