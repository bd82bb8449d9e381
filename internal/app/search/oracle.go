package search

import (
	"context"
	"slices"

	"github.com/exitgrid/exitgrid/game"
	"github.com/exitgrid/exitgrid/internal/app/database"
	"github.com/exitgrid/exitgrid/query"
	"github.com/exitgrid/exitgrid/solver"
)

// Oracle returns what answers by search as a database does by lookup. It calls
// after at the end of each search.
func Oracle(ctx context.Context, s *solver.Solver, after func(searched game.Position)) database.Oracle {
	return &oracle{ctx, s, after, map[game.Position]int{}}
}

type oracle struct {
	ctx    context.Context
	solver *solver.Solver
	after  func(game.Position)
	// known spares the search of a position that was an option.
	known map[game.Position]int
}

func (o *oracle) Distance(p game.Position) (int, error) {
	if distance, ok := o.known[p]; ok {
		return distance, nil
	}
	defer o.after(p)
	return o.solver.Distance(o.ctx, p)
}

func (o *oracle) Line(p game.Position) (int, []game.Move, error) {
	defer o.after(p)
	return o.solver.Line(o.ctx, p)
}

func (o *oracle) Options(p game.Position) ([]query.Option, error) {
	defer o.after(p)
	distance, bestMoves, err := o.solver.BestMoves(o.ctx, p)
	if err != nil {
		return nil, err
	}
	var best, others []query.Option
	for move, next := range p.Moves() {
		option := query.Option{Move: move, Position: next, Distance: distance}
		if slices.Contains(bestMoves, move) {
			option.Distance--
			best = append(best, option)
		} else {
			if distance != game.Unsolvable {
				option.Distance++
			}
			others = append(others, option)
		}
		o.known[next] = option.Distance
	}
	return append(best, others...), nil
}
