package api

import (
	"context"

	"github.com/exitgrid/exitgrid/game"
	"github.com/exitgrid/exitgrid/guided"
	"github.com/exitgrid/exitgrid/query"
	"github.com/exitgrid/exitgrid/solver"
	"github.com/exitgrid/exitgrid/store"
)

// Solvers are the guided searches that requests take turns at. A board always goes to the
// same one, where what the earlier moves of its game have proved is still at hand.
type Solvers []*job

type job struct {
	lock       chan struct{} // is held while the rest is used
	solver     solver.Solver
	bound      solver.Bound
	db         *query.DB // that the bound reads
	boundBytes int64
}

// NewSolvers returns so many solvers, each with some memory for its bound and for its search.
func NewSolvers(count int, boundBytes, searchBytes int64) Solvers {
	all := make(Solvers, count)
	for i := range all {
		all[i] = &job{lock: make(chan struct{}, 1), solver: solver.Solver{MaxMemory: searchBytes}, boundBytes: boundBytes}
	}
	return all
}

// guideFor returns the largest table that a search needs.
func guideFor(size, pieces int, exit game.Cell) store.Table {
	return store.TableFor(size, min(pieces, guided.Pieces), exit)
}

// use waits for a board's solver, and hands it over with nothing set but its bound and memory.
func (all Solvers) use(ctx context.Context, db *query.DB, guide store.Table, use func(*solver.Solver) error) error {
	j := all[(guide.Size+guide.Exit.Row()+guide.Exit.Column())%len(all)]
	select {
	case j.lock <- struct{}{}:
		defer func() { <-j.lock }()
	case <-ctx.Done():
		return ctx.Err()
	}
	if j.db != db {
		// Larger tables are left out, so that the work of a search depends only on its position.
		j.db, j.bound = db, guided.Bound(db, guided.Pieces, j.boundBytes)
	}
	j.solver.Bound, j.solver.Progress, j.solver.Remember = j.bound, nil, false
	return use(&j.solver)
}
