package solver_test

import (
	"errors"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/exitgrid/exitgrid/game"
	"github.com/exitgrid/exitgrid/internal/dev/fixture"
	"github.com/exitgrid/exitgrid/solver"
)

func TestRememberingChangesNoAnswerOfAGame(t *testing.T) {
	db := fixture.Open(t, fixture.Build(t))
	random, errCut := rand.New(rand.NewPCG(3, 4)), errors.New("cut short")
	calls := 0
	s := solver.Solver{Remember: true, Bound: func(p game.Position, _ int) (int, error) {
		if calls--; calls == 0 {
			return 0, errCut
		}
		distance, err := db.Distance(p)
		return max(p.Detours(distance)-random.IntN(4), 0), err
	}}
	for _, c := range someAnswers(t) {
		p := c.Position
		for range 6 {
			calls = 1 + random.IntN(100)
			if _, _, err := s.BestMoves(t.Context(), p); err != nil && !errors.Is(err, errCut) {
				t.Fatal(err)
			}
			calls = 0
			distance, line, err := s.Line(t.Context(), p)
			if want, wantLine, _ := db.Line(p); err != nil || distance != want || !slices.Equal(line, wantLine) {
				t.Fatalf("from %v, %v is %d by %v, %v; want %d by %v", c.Position, p, distance, line, err, want, wantLine)
			}
			if options, _ := db.Options(p); len(options) > 0 {
				p = options[random.IntN(len(options))].Position
			}
		}
	}
}

func TestWhatIsRememberedIsNotSearchedAgain(t *testing.T) {
	s := solver.Solver{Remember: true, Bound: knowsNothing}
	for _, text := range []string{"x3oo/4ooo/ooo2/oo1o", "xoo1/oo2o/o3oo/4ooo"} {
		p := fixture.Position(t, text)
		first, err := s.Distance(t.Context(), p)
		fixture.Check(t, err)
		work := s.Stats().Expanded
		if again, err := s.Distance(t.Context(), p); err != nil || again != first || work == 0 || s.Stats().Expanded != 0 {
			t.Errorf("%v is %d after %d positions, and then %d, %v after %d", p, first, work, again, err, s.Stats().Expanded)
		}
	}
}

func TestOldNotesMakeRoomForASearch(t *testing.T) {
	s := solver.Solver{Remember: true, Bound: knowsNothing, MaxMemory: 1 << 18}
	forgetful, expanded := solver.Solver{Bound: s.Bound, MaxMemory: s.MaxMemory}, int64(0)
	for _, c := range fixture.Answers(t, "contest") {
		if p := c.Position.Canonical(); p.Size() == 6 && p.Exit() == game.At(1, 1) {
			_, errAlone := forgetful.Distance(t.Context(), p)
			distance, err := s.Distance(t.Context(), p)
			if expanded += s.Stats().Expanded; errAlone == nil && (err != nil || distance != c.Distance) {
				t.Fatalf("%v is %d, %v; want %d", p, distance, err, c.Distance)
			}
		}
	}
	if expanded < s.MaxMemory/8 {
		t.Errorf("%d positions would not have filled the memory", expanded)
	}
}
