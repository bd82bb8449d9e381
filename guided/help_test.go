package guided_test

import (
	"context"
	"errors"
	"slices"
	"sync"
	"sync/atomic"
	"testing"

	"github.com/exitgrid/exitgrid/game"
	"github.com/exitgrid/exitgrid/guided"
	"github.com/exitgrid/exitgrid/internal/dev/fixture"
	"github.com/exitgrid/exitgrid/query"
	"github.com/exitgrid/exitgrid/solver"
	"github.com/exitgrid/exitgrid/store"
)

// helped returns a solver with so many helpers, whose bounds go through a function. Tables of
// three pieces make long searches of small boards.
func helped(t *testing.T, db *query.DB, helpers int, asked func() error) *solver.Solver {
	s := &solver.Solver{Bound: guided.Bound(db, 3, 0)}
	ctx, stop := context.WithCancel(t.Context())
	var helping sync.WaitGroup
	t.Cleanup(func() { stop(); helping.Wait() })
	for range helpers {
		bound := guided.Bound(db, 3, 0)
		helping.Go(func() {
			s.Help(ctx, func(p game.Position, allowed int) (int, error) {
				if err := asked(); err != nil {
					return 0, err
				}
				return bound(p, allowed)
			})
		})
	}
	return s
}

func hardestOfSix(t *testing.T) (db *query.DB, cases []query.Case) {
	table := store.TableFor(5, 6, game.At(1, 2))
	db = fixture.Open(t, fixture.Build(t, table))
	for c, err := range db.Hardest(t.Context(), []store.Table{table}, query.ByDetours) {
		fixture.Check(t, err)
		if cases = append(cases, c); len(cases) == 4 {
			break
		}
	}
	return db, cases
}

func TestHelpersChangeNoAnswer(t *testing.T) {
	db, cases := hardestOfSix(t)
	for i, helpers := range []int{1, 2, 7, 40} {
		var asked atomic.Int64
		s, p := helped(t, db, helpers, func() error { asked.Add(1); return nil }), cases[i].Position
		s.Remember = i%2 == 1
		distance, line, err := s.Line(t.Context(), p)
		if want, wantLine, _ := db.Line(p); err != nil || distance != want || !slices.Equal(line, wantLine) {
			t.Errorf("with %d helpers, %v is %d by %v, %v; want %d by %v", helpers, p, distance, line, err, want, wantLine)
		}
		_, best, err := s.BestMoves(t.Context(), p)
		options, _ := db.Options(p)
		options = slices.DeleteFunc(options, func(o query.Option) bool { return o.Distance > distance })
		if err != nil || !slices.EqualFunc(best, options, func(m game.Move, o query.Option) bool { return m == o.Move }) {
			t.Errorf("with %d helpers, %v has the best moves %v, %v; want %v", helpers, p, best, err, options)
		}
		if asked.Load() == 0 {
			t.Errorf("none of %d helpers took part", helpers)
		}
	}
}

func TestAHelpedSearchEndsWithAnyThreadsError(t *testing.T) {
	db, cases := hardestOfSix(t)
	unreadable := errors.New("unreadable")
	if _, err := helped(t, db, 2, func() error { return unreadable }).Distance(t.Context(), cases[0].Position); !errors.Is(err, unreadable) {
		t.Errorf("after a helper's error: %v", err)
	}

	ctx, interrupt := context.WithCancel(t.Context())
	s := helped(t, db, 2, func() error { interrupt(); return nil })
	if _, err := s.Distance(ctx, cases[0].Position); !errors.Is(err, context.Canceled) {
		t.Errorf("after an interruption: %v", err)
	}
	s.MaxMemory = 256 << 10
	if _, err := s.Distance(t.Context(), cases[0].Position); !errors.Is(err, solver.ErrMemory) {
		t.Errorf("with little memory: %v", err)
	}
	s.MaxMemory = 0
	if distance, err := s.Distance(t.Context(), cases[0].Position); distance != cases[0].Distance || err != nil {
		t.Errorf("afterwards: %d, %v", distance, err)
	}
}
