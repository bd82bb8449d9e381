// Package oracle lets a search stand in for the tables.
package oracle

import (
	"context"
	"slices"

	"github.com/exitgrid/exitgrid/game"
	"github.com/exitgrid/exitgrid/guided"
	"github.com/exitgrid/exitgrid/query"
	"github.com/exitgrid/exitgrid/solver"
	"github.com/exitgrid/exitgrid/store"
)

// An Oracle gives exact answers as a *query.DB does: by lookup, or by guided search.
type Oracle interface {
	Distance(p game.Position) (int, error)
	Line(p game.Position) (distance int, line []game.Move, err error)
	Options(p game.Position) ([]query.Option, error)
}

// An Analysis is one position's values.
type Analysis struct {
	Position game.Position  `json:"position"`
	Distance int            `json:"distance"`
	Moves    []game.Move    `json:"moves"` // a best line
	Options  []query.Option `json:"options"`
}

// Analyse returns a position's distance, a best line and the value of each move.
func Analyse(by Oracle, p game.Position) (a Analysis, err error) {
	a.Position = p
	if a.Distance, a.Moves, err = by.Line(p); err == nil {
		a.Options, err = by.Options(p)
	}
	return a, err
}

// GuideFor returns the largest table that a guided search needs.
func GuideFor(size, pieces int, exit game.Cell) store.Table {
	return store.TableFor(size, min(max(pieces, 1), guided.Pieces), exit)
}

// BySearch returns an oracle that asks a solver, and calls after with each position once
// its search has ended.
func BySearch(ctx context.Context, by *solver.Solver, after func(game.Position)) Oracle {
	return &search{ctx, by, after, map[game.Position]int{}}
}

type search struct {
	ctx    context.Context
	solver *solver.Solver
	after  func(game.Position)
	known  map[game.Position]int // spares the search of a position that was asked before, or was an option
}

func (o *search) Distance(p game.Position) (int, error) {
	if distance, ok := o.known[p]; ok {
		return distance, nil
	}
	defer o.after(p)
	distance, err := o.solver.Distance(o.ctx, p)
	if err == nil {
		o.known[p] = distance
	}
	return distance, err
}

func (o *search) Line(p game.Position) (int, []game.Move, error) {
	defer o.after(p)
	return o.solver.Line(o.ctx, p)
}

func (o *search) Options(p game.Position) ([]query.Option, error) {
	defer o.after(p)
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
