// Package search runs the commands' searches, plain or guided, several at a time, within
// one limit on the memory of the whole process.
package search

import (
	"cmp"
	"context"
	"errors"
	"runtime/debug"
	"sync"

	"github.com/exitgrid/exitgrid/game"
	"github.com/exitgrid/exitgrid/guided"
	"github.com/exitgrid/exitgrid/internal/app/database"
	"github.com/exitgrid/exitgrid/internal/system/budget"
	"github.com/exitgrid/exitgrid/query"
	"github.com/exitgrid/exitgrid/solver"
	"github.com/exitgrid/exitgrid/store"
)

// Options say how a Team searches.
type Options struct {
	Tables    *database.Handle // nil for plain search
	Jobs      int
	MaxMemory int64 // 0 means solver.DefaultMaxMemory
	// Progress is called by any job, many times a second during a long search.
	Progress func(game.Position, solver.Stats)
}

// A Team is a solver for each job, with equal shares of the memory. A search that
// outgrows its share is run again alone, so the number of jobs changes no outcome.
type Team struct {
	Options
	budget  budget.Searches
	members []member
	// memory is read-locked by each search, and locked by work that needs all the memory.
	memory sync.RWMutex

	supplying sync.Mutex
	supplied  map[store.Table]bool
}

type member struct {
	solver.Solver
	db *query.DB // the database that the solver's Bound reads
}

// NewTeam returns a team, and sets the garbage collector's limit. A process has one.
func NewTeam(o Options) *Team {
	o.MaxMemory = cmp.Or(o.MaxMemory, solver.DefaultMaxMemory)
	t := &Team{Options: o, budget: budget.ForSearches(o.MaxMemory, o.Tables != nil), members: make([]member, o.Jobs), supplied: map[store.Table]bool{}}
	if t.Tables != nil {
		t.Tables.MaxMemory, t.Tables.CacheMemory = t.budget.Process, t.budget.Lookups
	}
	debug.SetMemoryLimit(min(t.budget.Heap, debug.SetMemoryLimit(-1)))
	return t
}

// Run calls search with a job's solver, made ready for p and all that follows from it.
// It may call it again, so search must not have acted on a failed attempt. The figures
// are those of the attempt that got furthest.
func (t *Team) Run(ctx context.Context, job int, p game.Position, search func(*solver.Solver) error) (stats solver.Stats, err error) {
	if err := t.supply(ctx, p); err != nil {
		return stats, err
	}
	t.memory.RLock()
	stats, err = t.members[job].run(ctx, t, t.Jobs, p, search)
	t.memory.RUnlock()
	if t.Jobs > 1 && errors.Is(err, solver.ErrMemory) {
		t.alone(func() {
			first := stats
			if stats, err = new(member).run(ctx, t, 1, p, search); err != nil && stats.LowerBound < first.LowerBound {
				stats = first
			}
		})
	}
	return stats, err
}

// alone does some work while no search runs or holds any memory.
func (t *Team) alone(work func()) {
	t.memory.Lock()
	defer t.memory.Unlock()
	clear(t.members)
	debug.FreeOSMemory()
	work()
	debug.FreeOSMemory()
}

// supply sees that the database has the tables to guide a search from p.
func (t *Team) supply(ctx context.Context, p game.Position) (err error) {
	if t.Tables == nil {
		return nil
	}
	wanted := store.TableFor(p.Size(), min(max(p.Pieces(), 1), guided.Pieces), p.Exit())
	t.supplying.Lock()
	defer t.supplying.Unlock()
	if t.supplied[wanted] {
		return nil
	}
	supply := func() { _, err = t.Tables.Supply(ctx, []store.Table{wanted}) }
	if t.mayBuild(ctx, wanted) {
		t.alone(supply)
	} else {
		supply()
	}
	t.supplied[wanted] = err == nil
	return err
}

// mayBuild reports whether supplying a table may start a build. It leaves the database's
// first opening to Supply, so that there is only one build.
func (t *Team) mayBuild(ctx context.Context, wanted store.Table) bool {
	if !t.Tables.IsDefault || len(t.supplied) == 0 {
		return t.Tables.IsDefault
	}
	db, err := t.Tables.Open(ctx)
	return err != nil || db.Require(wanted) != nil
}

func (m *member) run(ctx context.Context, t *Team, sharers int, p game.Position, search func(*solver.Solver) error) (solver.Stats, error) {
	m.MaxMemory = max(t.budget.Solvers/int64(sharers), 1)
	m.Progress = func(stats solver.Stats) { t.Progress(p, stats) }
	if t.Tables == nil {
		err := search(&m.Solver)
		return m.Stats(), err
	}
	err := t.Tables.Use(ctx, func(db *query.DB) error {
		if m.db != db {
			m.db, m.Bound = db, guided.Bound(db, game.MaxOnBoard, max(t.budget.Bounds/int64(sharers), 1))
		}
		return search(&m.Solver)
	})
	return m.Stats(), err
}
