package answer

import (
	"context"
	"slices"

	"github.com/exitgrid/exitgrid/game"
	"github.com/exitgrid/exitgrid/internal/app/terminal"
	"github.com/exitgrid/exitgrid/internal/system/interrupt"
	"github.com/exitgrid/exitgrid/query"
	"github.com/exitgrid/exitgrid/solver"
)

// An Oracle gives exact answers as a *query.DB does: by lookup, or by guided search.
type Oracle interface {
	Distance(p game.Position) (int, error)
	Line(p game.Position) (distance int, line []game.Move, err error)
	Options(p game.Position) ([]query.Option, error)
}

// Consult calls use with an oracle that answers p and all that follows from it: the
// tables, or with Guided a search. It may call it again, as database.Handle.Use does.
func (s *Source) Consult(ctx context.Context, p game.Position, use func(Oracle) error) error {
	if !s.Guided {
		return s.withTable(s.Tables.Use(ctx, func(db *query.DB) error { return use(db) }), p, "add --guided")
	}
	if s.team == nil {
		s.team = newTeam(s, 1)
	}
	ctx, stop := interrupt.Context(ctx)
	defer stop()
	return s.consultSearch(ctx, 0, p, use)
}

func (s *Source) consultSearch(ctx context.Context, job int, p game.Position, use func(Oracle) error) error {
	o := &searchOracle{ctx: ctx, log: s.Log, known: map[game.Position]int{}}
	stats, err := s.team.run(ctx, job, p, func(by *solver.Solver) error {
		o.solver = by
		return use(o)
	})
	return s.withBound(err, o.last, stats)
}

type searchOracle struct {
	ctx    context.Context
	solver *solver.Solver
	log    *terminal.Log
	known  map[game.Position]int // spares the search of a position that was an option
	last   game.Position         // the one that an error is about
}

func (o *searchOracle) searched(p game.Position) {
	o.last = p
	o.log.ClearStatus()
}

func (o *searchOracle) Distance(p game.Position) (int, error) {
	if distance, ok := o.known[p]; ok {
		return distance, nil
	}
	defer o.searched(p)
	return o.solver.Distance(o.ctx, p)
}

func (o *searchOracle) Line(p game.Position) (int, []game.Move, error) {
	defer o.searched(p)
	return o.solver.Line(o.ctx, p)
}

func (o *searchOracle) Options(p game.Position) ([]query.Option, error) {
	defer o.searched(p)
	distance, bestMoves, err := o.solver.BestMoves(o.ctx, p)
	if err != nil {
		return nil, err
	}
	best, others := []query.Option{}, []query.Option{}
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
