package crosscheck

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/exitgrid/exitgrid/game"
	"github.com/exitgrid/exitgrid/internal/judge/suite"
	"github.com/exitgrid/exitgrid/query"
	"github.com/exitgrid/exitgrid/store"
)

var errNoStart = errors.New("those tables have no start to try")

func planOf(groups ...[]query.Case) (p Plan) {
	for _, cases := range groups {
		p.Cases += int64(len(cases))
	}
	p.Files = func(yield func([]query.Case, error) bool) {
		for _, cases := range groups {
			for file := range slices.Chunk(cases, game.ContestCases) {
				if !yield(file, nil) {
					return
				}
			}
		}
	}
	return p
}

// Strong plans up to count cases of package suite. The smallest boards have the
// first file to themselves, where a fault is quick to show and easy to read.
func Strong(ctx context.Context, db *query.DB, tables []store.Table, count int, seed uint64) (Plan, error) {
	request := suite.Request{Tables: tables, Count: count, Seed: seed}
	cases, err := suite.Choose(ctx, db, request)
	if few, ok := errors.AsType[*suite.TooFewError](err); ok {
		if request.Count = int(few.Have); few.Have == 0 {
			return Plan{}, errNoStart
		}
		cases, err = suite.Choose(ctx, db, request)
	}
	if err != nil {
		return Plan{}, err
	}
	slices.SortStableFunc(cases, func(a, b query.Case) int { return cmp.Compare(a.Position.Size(), b.Position.Size()) })
	split := min(game.ContestCases, len(cases)/5)
	mixer := suite.Seeded(seed)
	suite.Mix(mixer, cases[:split])
	suite.Mix(mixer, cases[split:])
	return planOf(cases[:split], cases[split:]), nil
}

// Every plans every start of some tables, at every exit.
func Every(ctx context.Context, db *query.DB, tables []store.Table) (p Plan, _ error) {
	entries, err := db.Entries(tables)
	if err != nil {
		return Plan{}, err
	}
	if p.Cases = (query.Filter{}).Count(entries...); p.Cases == 0 {
		return Plan{}, errNoStart
	}
	p.Files = func(yield func([]query.Case, error) bool) {
		var file []query.Case
		for _, t := range tables {
			for _, exit := range t.Exits() {
				for c, err := range db.Starts(ctx, store.Table{Size: t.Size, Pieces: t.Pieces, Exit: exit}, query.Filter{}) {
					if file = append(file, c); len(file) < game.ContestCases && err == nil {
						continue
					}
					if !yield(file, err) || err != nil {
						return
					}
					file = nil
				}
			}
		}
		if len(file) > 0 {
			yield(file, nil)
		}
	}
	return p, nil
}

// Given plans the user's own cases, in their order.
func Given(db *query.DB, positions []game.Position) (Plan, error) {
	if len(positions) == 0 {
		return Plan{}, errors.New("the input has no case to try")
	}
	cases := make([]query.Case, len(positions))
	for i, p := range positions {
		if !p.IsStart() {
			return Plan{}, fmt.Errorf("case %d (%v) has a piece on the exit, which a judge file cannot show", i+1, p)
		}
		var err error
		if cases[i], err = answered(db, p.Size(), p.Exit(), cellsOf(p)); err != nil {
			return Plan{}, err
		}
	}
	return planOf(cases), nil
}

func cellsOf(p game.Position) []game.Cell {
	cells := make([]game.Cell, p.Pieces())
	for i := range cells {
		cells[i] = p.Cell(i)
	}
	return cells
}

// answered returns a case with its pieces numbered as a judge file has them.
func answered(db *query.DB, size int, exit game.Cell, cells []game.Cell) (c query.Case, err error) {
	if c.Position, err = game.NewPosition(size, exit, cells...); err == nil {
		c.Distance, err = db.Distance(c.Position)
	}
	return c, err
}
