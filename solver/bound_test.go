package solver_test

import (
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"runtime"
	"slices"
	"testing"

	"github.com/exitgrid/exitgrid/game"
	"github.com/exitgrid/exitgrid/internal/dev/fixture"
	"github.com/exitgrid/exitgrid/query"
	"github.com/exitgrid/exitgrid/solver"
)

func knowsNothing(game.Position, int) (int, error) { return 0, nil }

// someAnswers is a third of the contest's.
func someAnswers(t *testing.T) (cases []query.Case) {
	for three := range slices.Chunk(fixture.Answers(t, "contest"), 3) {
		cases = append(cases, three[0])
	}
	return cases
}

func TestAnyLowerBoundGivesTheTablesOwnAnswers(t *testing.T) {
	db := fixture.Open(t, fixture.Build(t))
	random := rand.New(rand.NewPCG(1, 2))
	perfect := func(p game.Position, _ int) (int, error) {
		distance, err := db.Distance(p)
		return p.Detours(distance), err
	}
	bounds := map[string]solver.Bound{
		"none": knowsNothing, "perfect": perfect,
		"below nothing": func(game.Position, int) (int, error) { return -7, nil },
		"fickle": func(p game.Position, allowed int) (int, error) {
			detours, err := perfect(p, allowed)
			return []int{0, 0, detours, max(detours-1, 0)}[random.IntN(4)], err
		},
	}
	for name, bound := range bounds {
		s := solver.Solver{Bound: bound}
		for _, c := range someAnswers(t) {
			distance, line, err := s.Line(t.Context(), c.Position)
			if _, want, _ := db.Line(c.Position); err != nil || distance != c.Distance || !slices.Equal(line, want) {
				t.Fatalf("%s: %v is %d by %v, %v; want %d by %v", name, c.Position, distance, line, err, c.Distance, want)
			}
		}
	}
}

func TestBestMovesAreTheTablesOwn(t *testing.T) {
	db := fixture.Open(t, fixture.Build(t))
	positions := []game.Position{fixture.Position(t, "(7)oo/ooo/oo4"), fixture.Position(t, "xo/oo")}
	for _, c := range someAnswers(t) {
		positions = append(positions, c.Position)
	}
	var s solver.Solver
	for _, p := range positions {
		distance, best, err := s.BestMoves(t.Context(), p)
		fixture.Check(t, err)
		options, err := db.Options(p)
		fixture.Check(t, err)
		for _, o := range options {
			want := distance + 1
			if slices.Contains(best, o.Move) {
				want = distance - 1
			} else if distance == game.Unsolvable {
				want = distance
			}
			if o.Distance != want {
				t.Fatalf("%v is %d with the best moves %v, but %v leads to %d", p, distance, best, o.Move, o.Distance)
			}
		}
	}
}

func TestNoWinIsProvedWithoutTheBoundsHelp(t *testing.T) {
	s := solver.Solver{Bound: knowsNothing, MaxMemory: 8 << 20}
	for _, text := range []string{
		"xo1/o2o/3oo",
		"xooooo4/ooooo5o/oooo6oo/ooo7ooo/oo8oooo/o9oooo1/3oooo2o", // a wall across the board
		"1oooooo2/oxoooo3o/ooooo4oo/oooo5ooo/ooo6oooo/oo7ooooo/o8oooooo/9ooooooo",
	} {
		if distance, err := s.Distance(t.Context(), fixture.Position(t, text)); distance != game.Unsolvable || err != nil {
			t.Errorf("%s is %d, %v", text, distance, err)
		}
	}
}

func TestABoundThatFailsIsAnError(t *testing.T) {
	p, broken := fixture.Position(t, "x2o/ooo/oo1"), errors.New("broken")
	afterTheStart := func(detours int, err error) solver.Bound {
		return func(q game.Position, _ int) (int, error) {
			if q == p {
				return 0, nil
			}
			return detours, err
		}
	}
	s := solver.Solver{Bound: afterTheStart(0, broken)}
	if _, err := s.Distance(t.Context(), p); !errors.Is(err, broken) {
		t.Errorf("with its own error: %v", err)
	}
	s.Bound = afterTheStart(game.Unsolvable, nil)
	if distance, err := s.Distance(t.Context(), p); err == nil {
		t.Errorf("with every move ruled out: %d", distance)
	}
}

func TestASearchCutShortKeepsToItsLimitAndTellsItsBounds(t *testing.T) {
	const limit, distance = 1 << 20, 81
	hard := fixture.Position(t, "x9o4o/7o6o1/o5o8o/3o2oo/ooooo")
	for _, bound := range []solver.Bound{nil, knowsNothing} {
		var reports []solver.Stats
		s := solver.Solver{Bound: bound, MaxMemory: limit, Progress: func(now solver.Stats) { reports = append(reports[:0], now) }}
		var before, after runtime.MemStats
		runtime.ReadMemStats(&before)
		_, err := s.Distance(t.Context(), hard)
		runtime.ReadMemStats(&after)
		// The path's own records are not counted; they do not grow with the search.
		if taken := after.TotalAlloc - before.TotalAlloc; !errors.Is(err, solver.ErrMemory) || taken > limit+limit/8 {
			t.Errorf("it took %d bytes, and ended with %v", taken, err)
		}
		stats := s.Stats()
		if stats.FirstBound != hard.Manhattan() || stats.LowerBound <= stats.FirstBound || stats.LowerBound > distance ||
			len(reports) == 0 || reports[0].Expanded > stats.Expanded {
			t.Errorf("its figures are %+v, after %+v", stats, reports)
		}

		ctx, cancel := context.WithCancel(t.Context())
		s.Progress = func(solver.Stats) { cancel() }
		if _, _, err := s.Line(ctx, hard); !errors.Is(err, context.Canceled) || s.Stats().Expanded >= stats.Expanded {
			t.Errorf("cancelled: %v, %+v", err, s.Stats())
		}
	}
}

// This bound knows one thing: while the smallest piece is on the board, any other on or
// beside the exit must make way for it.
func ExampleBound() {
	makeWay := func(p game.Position, _ int) (detours int, err error) {
		for i := 1; i < p.Pieces(); i++ {
			detours += max(2-p.Cell(i).Steps(p.Exit()), 0)
		}
		return detours, nil
	}
	p, _ := game.ParsePosition("x3oo/2ooo/oooo/ooo1")
	s := solver.Solver{Bound: makeWay}
	distance, err := s.Distance(context.Background(), p)
	fmt.Println(distance, err, "from", s.Stats().FirstBound)
	// Output:
	// 14 <nil> from 12
}
