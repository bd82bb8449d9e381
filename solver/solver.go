// Package solver finds a position's distance by search, with no database. It shares
// only the rules with the tables, so it is an independent witness to them.
//
// It is A* with the Manhattan sum. Every move changes that sum by one, so the
// estimate stays the same on a move toward the exit and grows by two on a detour.
// The priority queue is therefore two buckets: this many detours, and one more.
package solver

import (
	"context"
	"errors"
	"fmt"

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

	seen       seen
	now, later []game.Position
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
	s.seen.improve(p, 0)
	s.now, s.later = append(s.now[:0], p), s.later[:0]
	for detours, expanded := 0, 0; len(s.now) > 0; detours++ {
		// A stack goes deep first, so the last bucket is seldom searched through.
		for len(s.now) > 0 {
			at := s.now[len(s.now)-1]
			s.now = s.now[:len(s.now)-1]
			if at.Won() {
				return p.Manhattan() + 2*detours, nil
			}
			if !s.seen.visit(at, detours) {
				continue
			}
			if expanded++; expanded%checkEvery == 1 {
				if err := s.check(ctx); err != nil {
					return 0, err
				}
			}
			s.expand(at, detours)
		}
		s.now, s.later = s.later, s.now
	}
	return game.Unsolvable, nil
}

func (s *Solver) expand(at game.Position, detours int) {
	for move, next := range at.Moves() {
		switch {
		case !isDetour(at, move):
			if s.seen.improve(next, detours) {
				s.now = append(s.now, next)
			}
		case s.seen.improve(next, detours+1):
			s.later = append(s.later, next)
		}
	}
}

func isDetour(p game.Position, move game.Move) bool {
	i := 0
	for p.Label(i) != move.Piece {
		i++
	}
	from, exit := p.Cell(i), p.Exit()
	switch move.Direction {
	case game.Up:
		return from.Row() <= exit.Row()
	case game.Down:
		return from.Row() >= exit.Row()
	case game.Left:
		return from.Column() <= exit.Column()
	}
	return from.Column() >= exit.Column()
}

// check counts the room that the search may take next, so it stops short of the limit.
func (s *Solver) check(ctx context.Context) error {
	limit := s.MaxMemory
	if limit == 0 {
		limit = DefaultMaxMemory
	}
	// The buckets are counted twice, for their copies as they grow.
	const positionBytes = 16
	buckets := int64(2 * positionBytes * (len(s.now) + len(s.later)))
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
	s.seen.unvisit()
	allowed, expanded := (distance-p.Manhattan())/2, 0
	var follow func(at game.Position, detours int) bool
	follow = func(at game.Position, detours int) bool {
		if s.seen.improve(at, detours); !s.seen.visit(at, detours) {
			return false
		}
		if expanded++; expanded%checkEvery == 0 {
			err = s.check(ctx)
		}
		for move, next := range at.Moves() {
			after := detours
			if isDetour(at, move) {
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
