package solvers

import (
	"context"
	"errors"
	"slices"
	"testing"
	"testing/synctest"

	"github.com/exitgrid/exitgrid/game"
	"github.com/exitgrid/exitgrid/internal/dev/fixture"
	"github.com/exitgrid/exitgrid/solver"
	"github.com/exitgrid/exitgrid/store"
)

const mebibyte = 1 << 20

// A search stands for one that needs so much memory, and then lasts until it is ended.
type search struct {
	tried  []int64 // the memory of each attempt
	solver *Solver // of the attempt that had enough
	err    error
	end    func()
}

// begin returns once a search has got as far as it can.
func begin(t *testing.T, p *Pool, start game.Position, needs int64) *search {
	ctx, cancel := context.WithCancel(t.Context())
	s := &search{end: func() {
		cancel()
		synctest.Wait()
	}}
	go func() {
		_, s.err = p.Run(ctx, start, func(by *Solver) error {
			if s.tried = append(s.tried, by.MaxMemory); by.MaxMemory < needs {
				return solver.ErrMemory
			}
			s.solver = by
			<-ctx.Done()
			return nil
		})
	}()
	synctest.Wait()
	return s
}

func TestLongSearchesGiveWay(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		p := NewWithSpares(2, Memory{Search: 15 * 64 * mebibyte})
		const share = 7 * 64 * mebibyte
		first, _ := begin(t, p, NoGame, share), begin(t, p, NoGame, share)
		third, middling, short := begin(t, p, NoGame, share), begin(t, p, NoGame, share/8), begin(t, p, NoGame, 1)
		if p.Idle() != 0 || third.solver != nil || middling.solver == nil || short.solver == nil {
			t.Errorf("with %d jobs idle, the searches have tried %v, %v and %v", p.Idle(), third.tried, middling.tried, short.tried)
		}
		if first.end(); !slices.Equal(third.tried, []int64{share / 8, share}) {
			t.Errorf("the third long search has tried %v", third.tried)
		}
		if third.end(); p.Idle() != 1 {
			t.Errorf("%d jobs are idle", p.Idle())
		}
	})
}

func TestTheSolversFitTheMemory(t *testing.T) {
	for jobs := 1; jobs < 10; jobs++ {
		limit, sum := Memory{100 * mebibyte, 700 * mebibyte}, Memory{}
		p := NewWithSpares(jobs, limit)
		for _, s := range slices.Concat(p.jobs, p.spares) {
			sum = Memory{sum.Bound + s.memory.Bound, sum.Search + s.memory.Search}
		}
		if sum.Bound > limit.Bound || sum.Search > limit.Search || sum.Search < limit.Search/100*99 {
			t.Errorf("%d jobs have %v of %v", jobs, sum, limit)
		}
	}
}

func TestASearchThatOutgrowsItsShareRunsAlone(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		p := New(3, Memory{Search: 300})
		small, large := begin(t, p, NoGame, 1), begin(t, p, NoGame, 101)
		later := begin(t, p, NoGame, 1)
		if large.solver != nil || later.solver != nil || p.Idle() != 0 {
			t.Errorf("beside another, the large search has tried %v, and a later one %v", large.tried, later.tried)
		}
		if small.end(); !slices.Equal(large.tried, []int64{100, 300}) || later.solver != nil {
			t.Errorf("alone, the large search has tried %v, and a later one %v", large.tried, later.tried)
		}
		large.end()
		tooLarge := begin(t, p, NoGame, 301)
		if later.end(); later.solver == nil || !errors.Is(tooLarge.err, solver.ErrMemory) {
			t.Errorf("the later search has tried %v, and one too large gives %v", later.tried, tooLarge.err)
		}
	})
}

func TestAWaitEndsWithItsContext(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		p := New(2, Memory{Search: 200})
		begin(t, p, NoGame, 1)
		forAll, forOne := begin(t, p, NoGame, 101), begin(t, p, NoGame, 1)
		forOne.end()
		if forAll.end(); !errors.Is(forAll.err, context.Canceled) || !errors.Is(forOne.err, context.Canceled) || p.Idle() != 1 {
			t.Errorf("they end with %v and %v, and %d jobs are idle", forAll.err, forOne.err, p.Idle())
		}
	})
}

func TestAGameGoesBackToItsNotes(t *testing.T) {
	one, another := fixture.Position(t, "x1/oo"), fixture.Position(t, "xo/o1")
	synctest.Test(t, func(t *testing.T) {
		p := New(2, Memory{Search: 200})
		first, second := begin(t, p, one, 1), begin(t, p, one, 1)
		if first.end(); second.solver != first.solver || !first.solver.Remember {
			t.Error("the game's second search has another solver")
		}
		second.end()
		for _, start := range []game.Position{NoGame, NoGame, another} {
			s := begin(t, p, start, 1)
			if s.end(); s.solver == first.solver {
				t.Errorf("a search from %v takes the game's solver while the other is idle", start)
			}
		}
	})
}

func TestAHelperLeavesWhenItsJobIsWanted(t *testing.T) {
	db := fixture.Open(t, fixture.Build(t, store.Tables(2, 2, 1)...))
	synctest.Test(t, func(t *testing.T) {
		p := New(3, Memory{mebibyte, 3 * mebibyte})
		helping := func() (n int) {
			synctest.Wait()
			p.mutex.Lock()
			defer p.mutex.Unlock()
			for _, s := range p.jobs {
				if s.recall != nil {
					n++
				}
			}
			return n
		}
		recruits := func(s *search, expanded int64) int {
			s.solver.Guide(db, 1)
			s.solver.Recruit(solver.Stats{Expanded: expanded})
			return helping()
		}
		long := begin(t, p, NoGame, 1)
		if short, all := recruits(long, 1), recruits(long, 1e6); short != 0 || all != 2 || p.Idle() != 2 {
			t.Errorf("a short search has %d helpers, and a long one %d", short, all)
		}
		other := begin(t, p, NoGame, 1)
		if other.solver == nil || helping() != 1 {
			t.Errorf("beside another search, %d are helping", helping())
		}
		other.end()
		if long.end(); helping() != 0 {
			t.Errorf("afterwards %d are helping", helping())
		}
		alone := begin(t, p, NoGame, 2*mebibyte)
		if n := recruits(alone, 1e6); n != 2 {
			t.Errorf("a search with all the memory has %d helpers", n)
		}
		alone.end()
	})
}
