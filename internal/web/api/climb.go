package api

import (
	"context"
	"errors"
	"math"
	"math/rand/v2"

	"github.com/exitgrid/exitgrid/game"
	"github.com/exitgrid/exitgrid/internal/app/oracle"
	"github.com/exitgrid/exitgrid/internal/app/solvers"
	"github.com/exitgrid/exitgrid/internal/app/starts"
	"github.com/exitgrid/exitgrid/query"
	"github.com/exitgrid/exitgrid/solver"
	"github.com/exitgrid/exitgrid/store"
)

// Work is counted, and never timed, so that a seed always deals the same puzzles.
const (
	climbSteps    = 200  // before a climb that is stuck starts again
	mostEstimates = 1000 // in the search of one start; a harder one is passed over
)

// climb deals where there is no table to draw from.
func (r Request) climb(ctx context.Context, o order, shape starts.Shape, l level) (dealt []puzzle, err error) {
	rng := seeded(o.seed)
	// Exits in a corner or beside one have the most detours, so only they reach every level.
	guide := oracle.GuideFor(shape.Size, shape.Pieces, game.At(1, 1+rng.IntN(2)))
	seed := rng.Uint64()
	err = r.Tables.Supply(ctx, []store.Table{guide}, func(db *query.DB) error {
		c := climber{r, db, seeded(seed), shape, guide, l}
		var s selection
		for len(s.cases) < o.count {
			r.tell("Searching for puzzle %d of %d", len(s.cases)+1, o.count)
			found, ok, err := c.climb(ctx)
			if err != nil {
				return err
			}
			if ok && !o.seenClasses[found.Position.Canonical()] {
				s.add(found)
			}
		}
		return r.search(ctx, db, solvers.NoGame, func(by *solvers.Solver) (err error) {
			dealt, err = s.answered(oracle.BySearch(ctx, &by.Solver, func(game.Position) {}))
			return err
		})
	})
	return dealt, err
}

// A climber finds starts of a level, by how near their detours are to it.
type climber struct {
	Request
	db    *query.DB
	rng   *rand.Rand
	shape starts.Shape
	guide store.Table
	level level
}

func (c climber) climb(ctx context.Context) (found query.Case, ok bool, err error) {
	hill := starts.NewClimb(c.rng, c.firstStart, math.MinInt)
	for p, step := hill.Next(), 0; step < climbSteps; p, step = hill.Next(), step+1 {
		var miss int
		// Each step takes a solver afresh, so that a long deal keeps none from a short search.
		err = c.search(ctx, c.db, solvers.NoGame, func(by *solvers.Solver) (err error) {
			found.Position = p
			found.Distance, miss, err = c.level.rate(ctx, &by.Solver, p)
			return err
		})
		if err != nil || miss == 0 {
			return found, err == nil, err
		}
		hill.Offer(p, -miss)
	}
	return found, false, nil
}

func (c climber) firstStart() game.Position {
	for {
		var p game.Position
		if c.level.Least == 0 {
			p = starts.Uniform(c.rng, c.shape)
		} else {
			p = c.shape.Knotted(c.rng)
		}
		if oracle.GuideFor(p.Size(), p.Pieces(), p.Exit()) == c.guide {
			return p
		}
	}
}

var errPassedOver = errors.New("the start is passed over")

// rate returns by how many detours a start misses the level, and if by none, its distance.
func (l level) rate(ctx context.Context, by *solver.Solver, p game.Position) (distance, miss int, err error) {
	bound, estimates := by.Bound, 0
	proved := func() int { return p.Detours(by.Stats().LowerBound) }
	by.Bound = func(at game.Position, allowed int) (int, error) {
		if estimates++; estimates > mostEstimates || proved() > l.Most {
			return 0, errPassedOver
		}
		return bound(at, allowed)
	}
	distance, err = by.Distance(ctx, p)
	miss = max(l.Least-proved(), proved()-l.Most, 0)
	switch {
	case errors.Is(err, errPassedOver):
		return 0, miss + 1, nil // so the climb keeps to starts that are quick to answer
	case distance == game.Unsolvable:
		return 0, math.MaxInt, nil
	}
	return distance, miss, err
}
