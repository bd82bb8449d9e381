package answer

import (
	"context"
	"errors"
	"fmt"
	"runtime/debug"
	"sync"
	"time"

	"github.com/exitgrid/exitgrid/game"
	"github.com/exitgrid/exitgrid/guided"
	"github.com/exitgrid/exitgrid/internal/app/oracle"
	"github.com/exitgrid/exitgrid/internal/app/report"
	"github.com/exitgrid/exitgrid/internal/app/terminal"
	"github.com/exitgrid/exitgrid/internal/system/budget"
	"github.com/exitgrid/exitgrid/query"
	"github.com/exitgrid/exitgrid/solver"
	"github.com/exitgrid/exitgrid/store"
)

// A team is a solver for each job, with equal shares of one limit on the process's memory.
// A search that outgrows its share is run again alone, so the number of jobs changes no outcome.
type team struct {
	source  *Source
	status  terminal.Status
	budget  budget.Searches
	members []member
	// maxPieces is the most pieces of any table that guides a search.
	maxPieces int
	// memory is read-locked by each search, and locked by work that needs all the memory.
	memory sync.RWMutex

	supplying sync.Mutex
	supplied  map[store.Table]bool
}

type member struct {
	solver.Solver
	db *query.DB // the database that the solver's Bound reads
}

// newTeam returns a team of so many jobs, or as many as the memory is enough for. It limits
// the memory of the process, which has only one team.
func newTeam(s *Source, jobs int) *team {
	shares := budget.ForSearches(s.maxMemory(), s.Guided)
	s.Tables.LimitMemory(shares.Limits)
	return &team{
		source: s, status: terminal.Status{Log: s.Log}, budget: shares,
		members: make([]member, min(jobs, shares.Jobs)), maxPieces: game.MaxOnBoard, supplied: map[store.Table]bool{},
	}
}

// run calls search with a job's solver, made ready for p and all that follows from it.
// It may call it again, so search must not have acted on a failed attempt. The figures
// are those of the attempt that got furthest.
func (t *team) run(ctx context.Context, job int, p game.Position, search func(*solver.Solver) error) (stats solver.Stats, err error) {
	if err := t.supply(ctx, p); err != nil {
		return stats, err
	}
	t.memory.RLock()
	stats, err = t.members[job].run(ctx, t, len(t.members), p, search)
	t.memory.RUnlock()
	if len(t.members) > 1 && errors.Is(err, solver.ErrMemory) {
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
func (t *team) alone(work func()) {
	t.memory.Lock()
	defer t.memory.Unlock()
	clear(t.members)
	debug.FreeOSMemory()
	work()
	debug.FreeOSMemory()
}

// supply sees that the database has the tables to guide a search from p.
func (t *team) supply(ctx context.Context, p game.Position) (err error) {
	if !t.source.Guided {
		return nil
	}
	wanted := oracle.GuideFor(p.Size(), p.Pieces(), p.Exit())
	t.supplying.Lock()
	defer t.supplying.Unlock()
	if t.supplied[wanted] {
		return nil
	}
	supply := func() { _, err = t.source.Tables.Supply(ctx, wanted) }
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
func (t *team) mayBuild(ctx context.Context, wanted store.Table) bool {
	if !t.source.Tables.IsDefault || len(t.supplied) == 0 {
		return t.source.Tables.IsDefault
	}
	db, err := t.source.Tables.Open(ctx) // any error recurs in Supply
	return err != nil || !db.Has(wanted)
}

func (m *member) run(ctx context.Context, t *team, sharers int, p game.Position, search func(*solver.Solver) error) (solver.Stats, error) {
	m.MaxMemory = max(t.budget.Solvers/int64(sharers), 1)
	m.Progress = func(stats solver.Stats) { t.showStatus(p, stats) }
	if t.source.Guided {
		db, err := t.source.Tables.Open(ctx)
		if err != nil {
			return solver.Stats{}, err
		}
		if m.db != db {
			m.db, m.Bound = db, guided.Bound(db, t.maxPieces, max(t.budget.Bounds/int64(sharers), 1))
		}
	}
	err := search(&m.Solver)
	return m.Stats(), err
}

// longSearch is how long a search runs before its status is shown.
const longSearch = 2 * time.Second

func (t *team) showStatus(p game.Position, stats solver.Stats) {
	// A plain search writes nothing to a log file but errors.
	if stats.Elapsed >= longSearch && (t.source.Guided || t.source.Log.IsTerminal()) {
		t.status.Show(func() string {
			return fmt.Sprintf("searching %v: at least %s, %s, %v", p, report.Count(stats.LowerBound, "move"),
				report.Count(stats.Expanded, "position"), stats.Elapsed.Round(time.Second))
		})
	}
}
