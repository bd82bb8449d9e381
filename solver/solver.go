// Package solver finds a position's distance by search. It shares only the rules with
// the tables, so it is an independent witness to them.
//
// Every move changes the pieces' Manhattan sum by one, so a distance is that sum plus
// two for each detour, and a search need only count detours. The zero [Solver] knows
// nothing more, and is A*. Given a [Bound], it deepens: it proves that so many detours
// are too few, then allows one more. Package guided makes a Bound from the tables.
package solver

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/exitgrid/exitgrid/game"
)

// DefaultMaxMemory is a Solver's limit unless it is given another.
const DefaultMaxMemory = 1 << 30

// ErrMemory is matched by the error for a search that needs more than its limit.
var ErrMemory = errors.New("the search needs more memory than it is allowed")

// A Bound returns a number of detours that no win from p can do with fewer than, or
// game.Unsolvable if it knows that there is no win. So long as it never says too many,
// answers are exact: it need not be consistent, nor say the same twice. Its error ends
// the search.
//
// The search gains most from a result above allowed, so a Bound may stop once it has
// one. The first call of each search allows math.MaxInt. The pieces of p are in their
// order, but may have been renumbered.
type Bound func(p game.Position, allowed int) (detours int, err error)

// Stats are the figures of one search. Its bounds are in moves.
type Stats struct {
	Expanded   int64 // the positions whose moves were made, each as often as they were
	FirstBound int   // what was known of the distance before any search, or game.Unsolvable
	LowerBound int   // no win is shorter; once the distance is known, it is that
	Elapsed    time.Duration
}

// A Solver keeps its memory from one position to the next. But for Help it is for one
// goroutine, and its zero value is ready to use.
type Solver struct {
	// MaxMemory bounds the search, in bytes; 0 means DefaultMaxMemory.
	MaxMemory int64
	// Bound, if not nil, guides the search.
	Bound Bound
	// Progress, if not nil, is called many times a second during a long search.
	Progress func(Stats)
	// Remember has a search with a Bound start from what those before it proved, even if they
	// were cut short, while the size and exit stay the same. It suits the positions of one
	// game. It changes no answer, but Stats then depend on the earlier searches.
	Remember bool

	run     run
	plain   plainSearch
	bounded boundedSearch
}

// A search is one of the two ways to answer. Its other methods follow detours, and
// build on what that has learnt.
type search interface {
	// detours returns the fewest that win from the start, or game.Unsolvable.
	detours() (int, error)
	// line returns the first best line, given the fewest detours.
	line(detours int) ([]game.Move, error)
}

// Distance returns the fewest moves that win, or game.Unsolvable once that is proved.
// A search that is cut short is an error, and Stats tells how far it got.
func (s *Solver) Distance(ctx context.Context, p game.Position) (int, error) {
	distance, _, err := s.solve(ctx, p, s.chosen(), nil)
	return distance, err
}

// Line returns the distance and a best line: at each step, the first best move in
// the order of game.Position.Moves. The line is empty if there is no win.
func (s *Solver) Line(ctx context.Context, p game.Position) (distance int, line []game.Move, err error) {
	return s.solve(ctx, p, s.chosen(), s.chosen().line)
}

// BestMoves returns the distance and every move that begins a best line, in the order
// of game.Position.Moves. Any other move can be taken back, so it adds one to the distance.
// It deepens even without a Bound.
func (s *Solver) BestMoves(ctx context.Context, p game.Position) (distance int, best []game.Move, err error) {
	return s.solve(ctx, p, &s.bounded, s.bounded.bestMoves)
}

// Stats returns the figures of the last search.
func (s *Solver) Stats() Stats { return s.run.stats }

func (s *Solver) chosen() search {
	if s.Bound == nil {
		return &s.plain
	}
	return &s.bounded
}

// solve returns the distance and, unless findMoves is nil, the moves that it finds.
func (s *Solver) solve(ctx context.Context, p game.Position, by search, findMoves func(detours int) ([]game.Move, error)) (int, []game.Move, error) {
	s.run.stats = Stats{}
	if p.Size() == 0 {
		return 0, nil, fmt.Errorf("%w: the zero Position has no board", game.ErrInvalid)
	}
	remembers := s.Remember && by == &s.bounded && s.run.hasNotesFor(p, s.maxMemory())
	s.run.hasNotes = remembers
	distance, moves, err := s.attempt(ctx, p, by, findMoves)
	if errors.Is(err, ErrMemory) {
		s.run.hasNotes = false // they may be half moved to new pages
		if remembers {
			return s.solve(ctx, p, by, findMoves) // with the memory that the old notes took
		}
	}
	return distance, moves, err
}

func (s *Solver) maxMemory() int64 { return cmp.Or(s.MaxMemory, DefaultMaxMemory) }

func (s *Solver) attempt(ctx context.Context, p game.Position, by search, findMoves func(detours int) ([]game.Move, error)) (int, []game.Move, error) {
	r := &s.run
	r.begin(ctx, p, s.maxMemory(), s.Progress)
	defer r.end()
	s.plain.run, s.bounded.run, s.bounded.reach.run = r, r, r
	s.bounded.own.boundedSearch, s.bounded.own.bound = &s.bounded, s.Bound
	if err := ctx.Err(); err != nil {
		return 0, nil, err
	}
	detours, err := by.detours()
	if err != nil {
		return 0, nil, err
	}
	r.proved(detours)
	if findMoves == nil || r.stats.LowerBound <= 0 {
		return r.stats.LowerBound, []game.Move{}, nil
	}
	moves, err := findMoves(detours)
	if err != nil {
		return 0, nil, err
	}
	for i := range moves {
		moves[i].Piece = p.Label(moves[i].Piece - 1) // the search numbers the pieces from 1
	}
	return r.stats.LowerBound, moves, nil
}
