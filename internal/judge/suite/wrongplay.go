package suite

import (
	"cmp"
	"math"
	"slices"

	"github.com/exitgrid/exitgrid/game"
	"github.com/exitgrid/exitgrid/query"
)

// A placement is like a game.Position, but it need not obey the rules.
type placement struct {
	size, pieces int
	exit         game.Cell
	cells        [game.MaxOnBoard]game.Cell
}

func placementOf(p game.Position) placement {
	at := placement{size: p.Size(), pieces: p.Pieces(), exit: p.Exit()}
	for i := range at.pieces {
		at.cells[i] = p.Cell(i)
	}
	return at
}

// offsets are the rows and columns that each direction adds to a cell.
var offsets = [...][2]int{game.Up: {-1, 0}, game.Down: {1, 0}, game.Left: {0, -1}, game.Right: {0, 1}}

// steps yields every step, even those off the board.
func (at placement) steps(yield func(Step, game.Direction) bool) {
	for piece, from := range at.cells[:at.pieces] {
		for direction, offset := range offsets {
			if !yield(Step{at, piece, game.At(from.Row()+offset[0], from.Column()+offset[1])}, game.Direction(direction)) {
				return
			}
		}
	}
}

// A Step is a move that a wrong rule is asked about.
type Step struct {
	placement     // before the move
	piece     int // 0 is the smallest
	to        game.Cell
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
	changes, _, err := r.changesWithin(db, c, searchLimit)
	return changes, err
}

func (r WrongRule) changesWithin(db *query.DB, c query.Case, limit int) (changes bool, searched int, err error) {
	most := c.Detours()
	switch {
	case most == game.Unsolvable && r.Forbids != nil:
		return false, 0, nil
	case most == game.Unsolvable:
		most = math.MaxInt
	}
	detours, searched := r.search(placementOf(c.Position), most, limit, func(at placement) int {
		// Fewer moves make no win shorter, so then only the tables' best lines need a search.
		if r.Forbids == nil {
			return 0
		}
		known, failed := Answered(db, at.size, at.exit, at.cells[:at.pieces])
		err = cmp.Or(err, failed)
		return known.Detours()
	})
	return err == nil && detours != gaveUp && detours != c.Detours(), searched, err
}

// distance is the answer under the rule, for a board that is small enough to search in full.
func (r WrongRule) distance(at placement) int {
	detours, _ := r.search(at, math.MaxInt, math.MaxInt, func(placement) int { return 0 })
	if detours == game.Unsolvable {
		return game.Unsolvable
	}
	distance := 2 * detours
	for _, c := range at.cells[:at.pieces] {
		distance += c.Steps(at.exit)
	}
	return distance
}

const gaveUp = -2

// search is a breadth-first search by detours, for a win with at most so many. It is told how many
// a placement is known to need, and returns game.Unsolvable if there is none, or gaveUp at its limit.
func (r WrongRule) search(start placement, most, limit int, needs func(placement) int) (detours, searched int) {
	seen := map[[game.MaxOnBoard + 1]game.Cell]bool{}
	now, later := []placement{start}, []placement(nil)
	for ; len(now) > 0 && detours <= most; detours, now, later = detours+1, later, now {
		for len(now) > 0 {
			at := now[len(now)-1]
			key := [game.MaxOnBoard + 1]game.Cell{game.MaxOnBoard: game.Cell(at.pieces)}
			copy(key[:], at.cells[:])
			if now = now[:len(now)-1]; seen[key] {
				continue
			}
			switch seen[key] = true; {
			case at.pieces == 0:
				return detours, len(seen)
			case len(seen) > limit:
				return gaveUp, len(seen)
			case needs(at) > most-detours:
				continue
			}
			for s := range at.steps {
				if next, allowed := r.play(s); allowed && s.IsDetour() {
					later = append(later, next)
				} else if allowed {
					now = append(now, next)
				}
			}
		}
	}
	return game.Unsolvable, len(seen)
}
