// Package solver finds a position's distance by search, with no database. It shares
// only the rules with the tables, so it is an independent witness to them.
//
// It is A* with the Manhattan sum. Every move changes that sum by one, so the
// estimate stays the same on a move toward the exit and grows by two on a detour.
// The priority queue is therefore two buckets: this many detours, and one more.
// A position's detours are made only when the next bucket gets to it, so most
// never are.
package solver

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/exitgrid/exitgrid/game"
)

// DefaultMaxMemory is a Solver's limit unless it is given another.
const DefaultMaxMemory = 1 << 30

// ErrMemory is matched by the error for a search that needs more than its limit.
var ErrMemory = errors.New("the search needs more memory than it is allowed")

// A Solver keeps its memory from one position to the next. It is for one goroutine,
// and its zero value is ready to use.
type Solver struct {
	// MaxMemory bounds the search, in bytes; 0 means DefaultMaxMemory.
	MaxMemory int64

	seen seen
	// now holds the positions to move toward the exit from. This bucket's positions
	// go on to later; before holds the last bucket's, whose detours are yet to be made.
	now, later, before []game.Position
}

// checkEvery is how many positions are expanded between looks at the context and the limit.
const checkEvery = 256

// Distance returns the fewest moves that win, or game.Unsolvable once every
// reachable position has been tried. A search that is cut short is an error.
func (s *Solver) Distance(ctx context.Context, p game.Position) (int, error) {
	if p.Size() == 0 {
		return 0, fmt.Errorf("%w: the zero Position has no board", game.ErrInvalid)
	}
	s.seen.reset()
	s.seen.add(p, 0)
	s.now, s.later, s.before = append(s.now[:0], p), s.later[:0], s.before[:0]
	for detours, expanded := 0, 0; ; expanded++ {
		if expanded%checkEvery == 0 {
			if err := s.check(ctx); err != nil {
				return 0, err
			}
		}
		// Stacks go deep first, so the last bucket is seldom searched through.
		switch {
		case len(s.now) > 0:
			at := pop(&s.now)
			if at.Won() {
				return p.Manhattan() + 2*detours, nil
			}
			s.later = append(s.later, at)
			s.expand(at, detours, false)
		case len(s.before) > 0:
			s.expand(pop(&s.before), detours, true)
		case len(s.later) > 0:
			s.before, s.later, detours = s.later, s.before, detours+1
		default:
			return game.Unsolvable, nil
		}
	}
}

func pop(stack *[]game.Position) game.Position {
	last := len(*stack) - 1
	top := (*stack)[last]
	*stack = (*stack)[:last]
	return top
}

// expand makes a position's detours, or else its other moves. The smallest piece's
// go on top: getting it out leaves fewer ways to go wrong.
func (s *Solver) expand(at game.Position, detours int, away bool) {
	wanted, bottom := towardExit(at), len(s.now)
	if away {
		wanted = ^wanted
	}
	for move, next := range at.Moves() {
		if wanted.has(move) && s.seen.add(next, detours) {
			s.now = append(s.now, next)
		}
	}
	slices.Reverse(s.now[bottom:])
}

// A moveSet has a bit for each piece and direction.
type moveSet uint64

func (m moveSet) has(move game.Move) bool {
	return m>>(uint(4*move.Piece+int(move.Direction))&63)&1 != 0
}

func towardExit(p game.Position) (moves moveSet) {
	exit := p.Exit()
	negative := func(n int) moveSet { return moveSet(n) >> 63 }
	for i := range p.Pieces() {
		rows, columns := p.Cell(i).Row()-exit.Row(), p.Cell(i).Column()-exit.Column()
		ways := negative(-rows)<<game.Up | negative(rows)<<game.Down | negative(-columns)<<game.Left | negative(columns)<<game.Right
		moves |= ways << (4 * p.Label(i))
	}
	return moves
}

// check counts the room that the search may take next, so it stops short of the limit.
func (s *Solver) check(ctx context.Context) error {
	limit := s.MaxMemory
	if limit == 0 {
		limit = DefaultMaxMemory
	}
	// The buckets are counted twice, for their copies as they grow.
	const positionBytes = 16
	buckets := int64(2 * positionBytes * (len(s.now) + len(s.later) + len(s.before)))
	if buckets+s.seen.bytesToGrow() > limit {
		return fmt.Errorf("%w (%d bytes)", ErrMemory, limit)
	}
	return ctx.Err()
}

// Line returns the distance and a best line: at each step, the first best move in
// the order of game.Position.Moves. The line is empty if there is no win.
func (s *Solver) Line(ctx context.Context, p game.Position) (distance int, line []game.Move, err error) {
	if distance, err = s.Distance(ctx, p); err != nil {
		return 0, nil, err
	}
	line = make([]game.Move, 0, max(distance, 0))
	if distance <= 0 {
		return distance, line, nil
	}
	// Depth first, within the detours now known to be enough. What the search has
	// learnt stays: no best line takes more detours to a position than it did.
	allowed, expanded := p.Detours(distance), 0
	var follow func(at game.Position, detours int) bool
	follow = func(at game.Position, detours int) bool {
		if !s.seen.follow(at, detours) {
			return false
		}
		if expanded++; expanded%checkEvery == 0 {
			err = s.check(ctx)
		}
		toward := towardExit(at)
		for move, next := range at.Moves() {
			after := detours
			if !toward.has(move) {
				after++
			}
			if err != nil || after > allowed {
				continue
			}
			if line = append(line, move); next.Won() || follow(next, after) {
				return true
			}
			line = line[:len(line)-1]
		}
		return false
	}
	if follow(p, 0); err != nil {
		return 0, nil, err
	}
	return distance, line, nil
}
