// Package solvers is the pool of solvers that every command and request searches with.
//
// Each job has a solver, and an equal share of one limit on memory. A search takes the largest
// solver that is idle. If it outgrows that, it is run again in a larger one, and at last alone
// in the memory of all the jobs. So neither their number nor other searches change an outcome.
//
// A long search may recruit the jobs that are idle as threads. They leave it when they are wanted.
//
// A pool may also have spares, each an eighth the size of the last. They serve while every job
// is taken, and a long search soon outgrows them, so a short one never waits for it to end.
package solvers

import (
	"cmp"
	"context"
	"errors"
	"runtime/debug"
	"slices"
	"sync"

	"github.com/exitgrid/exitgrid/game"
	"github.com/exitgrid/exitgrid/guided"
	"github.com/exitgrid/exitgrid/query"
	"github.com/exitgrid/exitgrid/solver"
)

// Memory is the bytes of one solver, or of a whole pool.
type Memory struct{ Bound, Search int64 }

func (m Memory) share(among int) Memory {
	return Memory{max(m.Bound/int64(among), 1), max(m.Search/int64(among), 1)}
}

// A Solver is lent to one search at a time. It comes with no Bound and no Progress.
type Solver struct {
	solver.Solver
	boundBytes int64
	db         *query.DB                         // that the bounds read
	maxPieces  int                               // of the bound in use
	bounds     [game.MaxOnBoard + 1]solver.Bound // by the most pieces of their tables
	recruit    func()
}

// Recruit is for Progress to call. It has the idle jobs help a guided search that has proved long,
// whose figures then vary from run to run.
func (s *Solver) Recruit(stats solver.Stats) {
	const long = 8192 // positions, or about a hundredth of a second
	if stats.Expanded >= long && s.Bound != nil {
		s.recruit()
	}
}

// Guide gives the solver the bound of a database's tables of at most so many pieces.
func (s *Solver) Guide(db *query.DB, maxPieces int) {
	if s.db != db {
		s.db = db
		clear(s.bounds[:])
	}
	if s.bounds[maxPieces] == nil {
		s.bounds[maxPieces] = guided.Bound(db, maxPieces, s.boundBytes)
	}
	s.Bound, s.maxPieces = s.bounds[maxPieces], maxPieces
}

// A seat is the place of one solver. The pool's mutex guards all but the solver and wasHelped.
type seat struct {
	solver    Solver
	wasHelped bool // in its last search
	memory    Memory
	isBusy    bool
	start     game.Position // of the game that its notes are of
	played    int           // when it last began on that game; 0 with NoGame
	recall    func()        // ends its help to another's search; nil unless it is helping
}

// NoGame is the start of a search that has no use for what earlier ones have proved.
var NoGame game.Position

// A Pool is safe for many goroutines.
type Pool struct {
	jobs, spares []*seat // the spares from large to small
	whole        Memory  // of all the jobs

	mutex    sync.Mutex
	freed    chan struct{} // is closed when a seat may have come free; nil while no one waits
	isClosed bool          // the jobs are kept for work that runs alone
	waiting  int           // for a seat
	clock    int
}

// New returns a pool of so many jobs, which share some memory.
func New(jobs int, memory Memory) *Pool {
	p := &Pool{whole: memory.share(1)}
	for range jobs {
		p.jobs = append(p.jobs, &seat{memory: memory.share(jobs)})
	}
	return p
}

const (
	spareRatio = 8
	// leastSpare is outgrown in some hundredths of a second.
	leastSpare = 256 << 10
)

// NewWithSpares is New for searches that must not hold each other up.
func NewWithSpares(jobs int, memory Memory) *Pool {
	// All the spares together take less than a seventh of one job's share.
	kept := memory.share((spareRatio-1)*jobs + 1)
	p := New(jobs, Memory{memory.Bound - kept.Bound, memory.Search - kept.Search})
	for spare := p.jobs[0].memory.share(spareRatio); spare.Search >= leastSpare; spare = spare.share(spareRatio) {
		p.spares = append(p.spares, &seat{memory: spare})
	}
	return p
}

// Jobs returns how many long searches can run at a time.
func (p *Pool) Jobs() int { return len(p.jobs) }

// Idle returns how many of the jobs have no search of their own.
func (p *Pool) Idle() (jobs int) {
	p.mutex.Lock()
	defer p.mutex.Unlock()
	for _, s := range p.jobs {
		if (!s.isBusy || s.recall != nil) && !p.isClosed {
			jobs++
		}
	}
	return jobs
}

// Run calls search with a solver. It may call it again, so search must not have acted on a
// failed attempt. The figures are those of the attempt that got furthest.
//
// A game, named by its start, goes back to the job that last had it, where what its earlier
// searches have proved is still at hand.
func (p *Pool) Run(ctx context.Context, start game.Position, search func(*Solver) error) (solver.Stats, error) {
	stats, err := p.RunInShare(ctx, start, search)
	if len(p.jobs) == 1 || !errors.Is(err, solver.ErrMemory) {
		return stats, err
	}
	var last solver.Stats
	err = p.Alone(ctx, func() (err error) {
		first := p.jobs[0]
		defer func() { first.solver = Solver{} }()
		// Helpers add a few notes, which may be all that does not fit.
		if last, err = p.run(first, p.whole.Search, true, start, search); first.wasHelped && errors.Is(err, solver.ErrMemory) {
			last, err = p.run(first, p.whole.Search, false, start, search)
		}
		return err
	})
	if err == nil || last.LowerBound >= stats.LowerBound {
		stats = last
	}
	return stats, err
}

// RunInShare is Run for a search that may have no more memory than one job.
func (p *Pool) RunInShare(ctx context.Context, start game.Position, search func(*Solver) error) (stats solver.Stats, err error) {
	for outgrown := int64(0); outgrown < p.jobs[0].memory.Search; {
		var s *seat
		if err := p.await(ctx, func() bool { s = p.take(start, outgrown); return s != nil }); err != nil {
			return stats, err
		}
		if stats, err = p.runAndLeave(s, start, search); !errors.Is(err, solver.ErrMemory) {
			break
		}
		outgrown = s.memory.Search
	}
	return stats, err
}

// runAndLeave frees the seat even if search panics, which a server outlives.
func (p *Pool) runAndLeave(s *seat, start game.Position, search func(*Solver) error) (solver.Stats, error) {
	defer p.free(&s.isBusy)
	return p.run(s, s.memory.Search, slices.Contains(p.jobs, s), start, search)
}

func (p *Pool) run(s *seat, bytes int64, mayRecruit bool, start game.Position, search func(*Solver) error) (solver.Stats, error) {
	by := &s.solver
	by.boundBytes, by.MaxMemory = s.memory.Bound, bytes
	by.Bound, by.Progress, by.Remember = nil, nil, start != NoGame
	var helpers crew
	defer helpers.dismiss()
	by.recruit = func() {
		if mayRecruit {
			p.recruit(s, bytes > s.memory.Search, &helpers)
		}
	}
	err := search(by)
	s.wasHelped = len(helpers.recalls) > 0
	return by.Stats(), err
}

// Alone does some work while no job searches or holds any memory.
func (p *Pool) Alone(ctx context.Context, work func() error) error {
	if err := p.await(ctx, func() bool { return claim(&p.isClosed) }); err != nil {
		return err
	}
	defer p.free(&p.isClosed)
	allAreIdle := func() bool {
		p.recallHelpers()
		return !slices.ContainsFunc(p.jobs, func(s *seat) bool { return s.isBusy })
	}
	if err := p.await(ctx, allAreIdle); err != nil {
		return err
	}
	for _, s := range p.jobs {
		s.solver = Solver{}
	}
	debug.FreeOSMemory()
	defer debug.FreeOSMemory()
	return work()
}

// take claims the best seat that is larger than one outgrown, or returns nil to wait.
func (p *Pool) take(start game.Position, outgrown int64) *seat {
	if job := p.jobFor(start); job != nil && !p.isClosed {
		if !claim(&job.isBusy) {
			// It is helping another, or the search before is proving what this one needs.
			if job.recall != nil {
				job.recall()
			}
			return nil
		}
		if job.start, job.played = start, 0; start != NoGame {
			p.clock++
			job.played = p.clock
		}
		return job
	}
	for _, s := range p.spares {
		if s.memory.Search > outgrown && claim(&s.isBusy) {
			return s
		}
	}
	return nil
}

// jobFor returns a game's own job, else the idle one whose notes are the oldest, else one that
// is only helping, else nil.
func (p *Pool) jobFor(start game.Position) *seat {
	var oldest, helping *seat
	for _, s := range p.jobs {
		if s.start == start && start != NoGame {
			return s
		}
		if !s.isBusy && (oldest == nil || s.played < oldest.played) {
			oldest = s
		}
		if s.recall != nil {
			helping = s
		}
	}
	return cmp.Or(oldest, helping)
}

// claim sets a flag, and reports whether it was clear.
func claim(flag *bool) bool {
	wasClear := !*flag
	*flag = true
	return wasClear
}

// free clears a flag that was claimed, and wakes those who wait.
func (p *Pool) free(flag *bool) {
	p.mutex.Lock()
	defer p.mutex.Unlock()
	if *flag = false; p.freed != nil {
		close(p.freed)
		p.freed = nil
	}
}

// await returns once try, which it calls under the mutex, has succeeded.
func (p *Pool) await(ctx context.Context, try func() bool) error {
	p.mutex.Lock()
	defer p.mutex.Unlock()
	for !try() {
		if p.freed == nil {
			p.freed = make(chan struct{})
		}
		freed := p.freed
		p.waiting++
		p.mutex.Unlock()
		select {
		case <-freed:
		case <-ctx.Done():
		}
		p.mutex.Lock()
		if p.waiting--; ctx.Err() != nil {
			return ctx.Err()
		}
	}
	return nil
}
