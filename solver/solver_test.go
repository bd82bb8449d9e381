package solver_test

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"testing"

	"github.com/exitgrid/exitgrid/game"
	"github.com/exitgrid/exitgrid/internal/dev/fixture"
	"github.com/exitgrid/exitgrid/solver"
)

func TestKnownAnswersAndTheTablesOwnLines(t *testing.T) {
	db := fixture.Open(t, fixture.Build(t))
	var s solver.Solver
	for _, c := range fixture.Answers(t, "contest") {
		distance, line, err := s.Line(t.Context(), c.Position)
		if _, want, _ := db.Line(c.Position); err != nil || distance != c.Distance || !slices.Equal(line, want) {
			t.Fatalf("%v is %d by %v, %v; want %d by %v", c.Position, distance, line, err, c.Distance, want)
		}
	}
	for _, c := range fixture.Answers(t, "beyond") {
		if c.Position.Size() <= 4 {
			_, line, err := s.Line(t.Context(), c.Position)
			fixture.Check(t, err)
			fixture.Replays(t, c, line)
		}
	}
}

func TestASearchCutShortIsAnErrorAndNotUnsolvable(t *testing.T) {
	hard := fixture.Position(t, "x6o5oo/4o3ooo/o2oooo/oooooo/oooooo/ooooo1")
	s := solver.Solver{MaxMemory: 1 << 20}
	if distance, err := s.Distance(t.Context(), hard); !errors.Is(err, solver.ErrMemory) || distance == game.Unsolvable {
		t.Errorf("within 1 MiB: %d, %v", distance, err)
	}
	cancelled, cancel := context.WithCancel(t.Context())
	cancel()
	if _, _, err := s.Line(cancelled, hard); !errors.Is(err, context.Canceled) {
		t.Errorf("cancelled: %v", err)
	}
	if _, err := s.Distance(t.Context(), game.Position{}); !errors.Is(err, game.ErrInvalid) {
		t.Errorf("the zero Position: %v", err)
	}
	if distance, err := s.Distance(t.Context(), fixture.Position(t, "(7)oo/ooo/oo4")); distance != 8 || err != nil {
		t.Errorf("afterwards: %d, %v", distance, err)
	}
}

func ExampleSolver() {
	var s solver.Solver
	for _, text := range []string{"x2o/ooo/oo1", "xo1/o2o/3oo"} {
		p, _ := game.ParsePosition(text)
		fmt.Println(s.Line(context.Background(), p))
	}
	// Output:
	// 7 [1L 1L 1U 2R 1U 2L 2L] <nil>
	// -1 [] <nil>
}

func BenchmarkTheContestsCases(b *testing.B) {
	cases := fixture.Answers(b, "contest")
	var s solver.Solver
	for b.Loop() {
		for _, c := range cases {
			if distance, err := s.Distance(b.Context(), c.Position); distance != c.Distance || err != nil {
				b.Fatalf("%v is %d, %v", c.Position, distance, err)
			}
		}
	}
}
