package api

import (
	"context"
	"errors"
	"math"
	"math/rand/v2"

	"github.com/exitgrid/exitgrid/game"
	"github.com/exitgrid/exitgrid/internal/app/oracle"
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
func (o order) climb(ctx context.Context, d deck, l level, rng *rand.Rand) (dealt []puzzle, err error) {
	// Exits in a corner or beside one have the most detours, so only they reach every level.
	guide := oracle.GuideFor(d.shape.Size, d.shape.Pieces, game.At(1, 1+rng.IntN(2)))
	seed := rng.Uint64()
	err = d.Tables.Supply(ctx, []store.Table{guide}, func(db *query.DB) error {
		return d.Solvers.use(ctx, db, noGame, func(by *solver.Solver) (err error) {
			c := climber{by, seeded(seed), d.shape, guide, l}
			var s selection
			for len(s.cases) < o.count {
				d.tell("Searching for puzzle %d of %d", len(s.cases)+1, o.count)
				found, ok, err := c.climb(ctx)
				if err != nil {
					return err
				}
				if ok && !o.seenClasses[found.Position.Canonical()] {
					s.add(found)
				}
			}
			dealt, err = s.answered(oracle.BySearch(ctx, by, func(game.Position) {}))
			return err
		})
	})
	return dealt, err
}

// A climber finds starts of a level: it changes one a little, and keeps the change unless
// its detours are further from the level's.
type climber struct {
	solver *solver.Solver
	rng    *rand.Rand
	shape  starts.Shape
	guide  store.Table
	level  level
}

func (c climber) climb(ctx context.Context) (_ query.Case, ok bool, _ error) {
	at, nearest := c.firstStart(), math.MaxInt
	for next, step := at, 0; step < climbSteps; next, step = starts.Changed(c.rng, at), step+1 {
		distance, miss, err := c.rate(ctx, next)
		if err != nil || miss == 0 {
			return query.Case{Position: next, Distance: distance}, err == nil, err
		}
		if miss <= nearest {
			at, nearest = next, miss
		}
	}
	return query.Case{}, false, nil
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
func (c climber) rate(ctx context.Context, p game.Position) (distance, miss int, err error) {
	bound, estimates := c.solver.Bound, 0
	defer func() { c.solver.Bound = bound }()
	proved := func() int { return p.Detours(c.solver.Stats().LowerBound) }
	c.solver.Bound = func(at game.Position, allowed int) (int, error) {
		if estimates++; estimates > mostEstimates || proved() > c.level.Most {
			return 0, errPassedOver
		}
		return bound(at, allowed)
	}
	distance, err = c.solver.Distance(ctx, p)
	miss = max(c.level.Least-proved(), proved()-c.level.Most, 0)
	switch {
	case errors.Is(err, errPassedOver):
		return 0, miss + 1, nil // so the climb keeps to starts that are quick to answer
	case distance == game.Unsolvable:
		return 0, math.MaxInt, nil
	}
	return distance, miss, err
}
