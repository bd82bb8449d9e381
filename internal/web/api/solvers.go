package api

import (
	"context"
	"slices"
	"sync"

	"github.com/exitgrid/exitgrid/game"
	"github.com/exitgrid/exitgrid/guided"
	"github.com/exitgrid/exitgrid/query"
	"github.com/exitgrid/exitgrid/solver"
)

// Solvers are the guided searches that requests share. A game goes back to the solver that
// last had it, where what its earlier moves have proved is still at hand.
type Solvers struct {
	boundBytes int64
	mutex      sync.Mutex // guards all, and each one's start
	all        []*slot    // the one longest unused comes first
}

// A slot holds one solver.
type slot struct {
	start game.Position // of the game that it last had

	busy   chan struct{} // is held while the rest is used
	solver solver.Solver
	bound  solver.Bound
	db     *query.DB // that the bound reads
}

// NewSolvers returns so many solvers, each with some memory for its bound and for its search.
func NewSolvers(count int, boundBytes, searchBytes int64) *Solvers {
	s := &Solvers{boundBytes: boundBytes}
	for range count {
		s.all = append(s.all, &slot{busy: make(chan struct{}, 1), solver: solver.Solver{MaxMemory: searchBytes}})
	}
	return s
}

// noGame is the start of work that has no use for an earlier search.
var noGame game.Position

// assign returns the slot of a game, else an idle one, else the one longest unassigned.
func (s *Solvers) assign(start game.Position) *slot {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	i := slices.IndexFunc(s.all, func(at *slot) bool { return at.start == start })
	if i < 0 || start == noGame {
		i = max(0, slices.IndexFunc(s.all, func(at *slot) bool { return len(at.busy) == 0 }))
	}
	assigned := s.all[i]
	assigned.start, s.all = start, append(slices.Delete(s.all, i, i+1), assigned)
	return assigned
}

// use waits for a solver for the game from some start, and hands it over.
func (s *Solvers) use(ctx context.Context, db *query.DB, start game.Position, use func(*solver.Solver) error) error {
	at := s.assign(start)
	select {
	case at.busy <- struct{}{}:
		defer func() { <-at.busy }()
	case <-ctx.Done():
		return ctx.Err()
	}
	if at.db != db {
		// Larger tables are left out, so that the work of a search depends only on its position.
		at.db, at.bound = db, guided.Bound(db, guided.Pieces, s.boundBytes)
	}
	at.solver.Bound, at.solver.Progress, at.solver.Remember = at.bound, nil, start != noGame
	return use(&at.solver)
}
