package guided_test

import (
	"errors"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/exitgrid/exitgrid/game"
	"github.com/exitgrid/exitgrid/guided"
	"github.com/exitgrid/exitgrid/internal/dev/fixture"
	"github.com/exitgrid/exitgrid/solver"
	"github.com/exitgrid/exitgrid/store"
)

// randomPosition may put a piece on the exit, which may be any cell.
func randomPosition(random *rand.Rand, size, pieces int) game.Position {
	cell := func() game.Cell { return game.At(1+random.IntN(size), 1+random.IntN(size)) }
	cells := make([]game.Cell, pieces)
	for {
		for i := range cells {
			cells[i] = cell()
		}
		if p, err := game.NewPosition(size, cell(), cells...); err == nil {
			return p
		}
	}
}

// wander makes a random move, if there is one.
func wander(random *rand.Rand, p game.Position) game.Position {
	chosen, n := p, 0
	for _, next := range p.Moves() {
		if n++; random.IntN(n) == 0 {
			chosen = next
		}
	}
	return chosen
}

func TestTheBoundNeverExceedsTheDistance(t *testing.T) {
	db := fixture.Open(t, fixture.Build(t, store.Tables(4, 5, 6)...))
	random := rand.New(rand.NewPCG(3, 4))
	for most := range 7 {
		bound, positive := guided.Bound(db, most, 0), 0
		for range 60 {
			// A walk, so that splits take turns as they do in a search.
			p, allowed := randomPosition(random, 4+random.IntN(2), 4+random.IntN(3)), math.MaxInt
			for range 50 {
				distance, err := db.Distance(p)
				fixture.Check(t, err)
				got, err := bound(p, allowed)
				fixture.Check(t, err)
				// As unsigned numbers, Unsolvable is the most of all.
				if want := p.Detours(distance); uint(got) > uint(want) || p.Pieces() <= most && got != want {
					t.Fatalf("with tables of %d pieces, %v is given %d detours; it needs %d", most, p, got, want)
				}
				if got > 0 {
					positive++
				}
				p, allowed = wander(random, p), random.IntN(8)
			}
		}
		if (positive > 0) != (most > 1) {
			t.Errorf("with tables of %d pieces, %d bounds are above 0", most, positive)
		}
	}
}

func TestSmallerTablesGiveTheLargerOnesLines(t *testing.T) {
	db := fixture.Open(t, fixture.Build(t, store.Tables(4, 5, 6)...))
	random := rand.New(rand.NewPCG(5, 6))
	for _, most := range []int{2, 3, 5, game.MaxOnBoard} {
		s := solver.Solver{Bound: guided.Bound(db, most, 0)}
		for range 40 {
			p := randomPosition(random, 4+random.IntN(2), 6)
			distance, line, err := s.Line(t.Context(), p)
			if want, wantLine, _ := db.Line(p); err != nil || distance != want || !slices.Equal(line, wantLine) {
				t.Fatalf("with tables of %d pieces, %v is %d by %v, %v; want %d by %v", most, p, distance, line, err, want, wantLine)
			}
		}
	}
}

// With no memory every group is looked up, and with plenty the tables are unpacked.
func TestFiguresDependOnNeitherMemoryNorEarlierSearches(t *testing.T) {
	p, other := fixture.Position(t, "6x5o7/o4ooo/ooo8o/2o3o1/ooooo"), fixture.Position(t, "5o6x7/o4ooo/ooo8o/2o3o1/ooooo")
	db := fixture.Open(t, fixture.Build(t, store.TableFor(5, guided.Pieces, p.Exit())))
	figures := func(s *solver.Solver, p game.Position) solver.Stats {
		_, err := s.Distance(t.Context(), p)
		fixture.Check(t, err)
		stats := s.Stats()
		stats.Elapsed = 0
		return stats
	}
	want := figures(&solver.Solver{Bound: guided.Bound(db, guided.Pieces, 1<<20)}, p)
	s := &solver.Solver{Bound: guided.Bound(db, guided.Pieces, 0)}
	figures(s, other)
	for range 2 {
		if got := figures(s, p); got != want || got.LowerBound != 56 || got.FirstBound != 40 {
			t.Errorf("the figures are %+v, and were %+v", got, want)
		}
	}
}

func TestABoardWithNoTableIsAnError(t *testing.T) {
	db := fixture.Open(t, fixture.Build(t, store.Tables(3, 3, 2)...))
	s := solver.Solver{Bound: guided.Bound(db, game.MaxOnBoard, 1)}
	if _, err := s.Distance(t.Context(), fixture.Position(t, "x2oo/oooo/oooo/ooo1")); !errors.Is(err, store.ErrNoTable) {
		t.Errorf("on 4×4: %v", err)
	}
	if distance, err := s.Distance(t.Context(), fixture.Position(t, "x2o/ooo/oo1")); distance != 7 || err != nil {
		t.Errorf("afterwards: %d, %v", distance, err)
	}
	if _, err := s.Bound(game.Position{}, 0); !errors.Is(err, game.ErrInvalid) {
		t.Errorf("the zero Position: %v", err)
	}
}
