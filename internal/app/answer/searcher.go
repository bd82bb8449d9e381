package answer

import (
	"context"
	"errors"
	"fmt"
	"iter"
	"math"
	"slices"
	"sync"
	"time"

	"github.com/exitgrid/exitgrid/game"
	"github.com/exitgrid/exitgrid/guided"
	"github.com/exitgrid/exitgrid/internal/app/oracle"
	"github.com/exitgrid/exitgrid/internal/app/report"
	"github.com/exitgrid/exitgrid/internal/app/solvers"
	"github.com/exitgrid/exitgrid/internal/app/terminal"
	"github.com/exitgrid/exitgrid/internal/system/budget"
	"github.com/exitgrid/exitgrid/internal/system/inorder"
	"github.com/exitgrid/exitgrid/query"
	"github.com/exitgrid/exitgrid/solver"
	"github.com/exitgrid/exitgrid/store"
)

// A Searcher is a command's pool of solvers, with the tables that guide them and a status line.
// It is safe for many goroutines.
type Searcher struct {
	*Source
	pool   *solvers.Pool
	status terminal.Status
	// maxPieces is the most pieces of any table that guides a search.
	maxPieces int

	supplying sync.Mutex // guards the rest
	db        *query.DB  // nil until the first guided search
	supplied  map[store.Table]bool
}

// newSearcher returns a searcher of so many jobs, or as many as the memory is enough for. It
// limits the memory of the process, which has only one.
func (s *Source) newSearcher(jobs, maxPieces int) *Searcher {
	shares := budget.ForSearches(s.maxMemory(), s.Guided)
	s.Tables.LimitMemory(shares.Limits)
	pool := solvers.New(min(jobs, shares.Jobs), solvers.Memory{Bound: shares.Bounds, Search: shares.Solvers})
	return &Searcher{Source: s, pool: pool, status: terminal.Status{Log: s.Log}, maxPieces: maxPieces, supplied: map[store.Table]bool{}}
}

// Searcher returns a guided searcher, for the commands that make and judge test data. It uses
// no table of more than guided.Pieces, so that the work of a search does not depend on what
// else the database holds.
func (s *Source) Searcher(jobs int) *Searcher {
	source := *s
	source.Guided = true
	return source.newSearcher(jobs, guided.Pieces)
}

// Jobs returns how many searches can run at a time.
func (s *Searcher) Jobs() int { return s.pool.Jobs() }

// Database returns the database as it is now. A later search may add tables that it lacks.
func (s *Searcher) Database(ctx context.Context) (*query.DB, error) { return s.Tables.Open(ctx) }

// A manner is how a search uses the pool.
type manner int

const (
	counted manner = iota // on one thread, so that its figures are the same every time
	helped                // by the idle jobs
	inAGame               // helped, and with what was proved for the positions before
)

// run is solvers.Pool.Run, with the solver made ready for p and all that follows from it.
func (s *Searcher) run(ctx context.Context, p game.Position, how manner, search func(*solver.Solver) error) (solver.Stats, error) {
	db, err := s.guide(ctx, p)
	if err != nil {
		return solver.Stats{}, err
	}
	start := solvers.NoGame
	if how == inAGame {
		start = p
	}
	return s.pool.Run(ctx, start, func(by *solvers.Solver) error {
		if db != nil {
			by.Guide(db, s.maxPieces)
		}
		by.Progress = func(stats solver.Stats) {
			if s.showStatus(p, stats); how != counted {
				by.Recruit(stats)
			}
		}
		return search(&by.Solver)
	})
}

// guide returns a database with the tables that guide a search from p, or nil for a plain search.
func (s *Searcher) guide(ctx context.Context, p game.Position) (*query.DB, error) {
	if !s.Guided {
		return nil, nil
	}
	wanted := oracle.GuideFor(p.Size(), p.Pieces(), p.Exit())
	s.supplying.Lock()
	defer s.supplying.Unlock()
	supply := func() error {
		db, err := s.Tables.Supply(ctx, wanted)
		if err == nil {
			s.db, s.supplied[wanted] = db, true
		}
		return err
	}
	var err error
	switch {
	case s.supplied[wanted]:
	case s.Tables.IsDefault && s.db != nil && !s.db.Has(wanted):
		err = s.pool.Alone(ctx, supply) // a build may take all the memory
	default:
		err = supply()
	}
	return s.db, err
}

// longSearch is how long a search runs before its status is shown.
const longSearch = 2 * time.Second

func (s *Searcher) showStatus(p game.Position, stats solver.Stats) {
	// A plain search writes nothing to a log file but errors.
	if stats.Elapsed >= longSearch && (s.Guided || s.Log.IsTerminal()) {
		s.status.Show(func() string {
			return fmt.Sprintf("searching %v: at least %s, %s, %v", p, report.Count(stats.LowerBound, "move"),
				report.Count(stats.Expanded, "position"), stats.Elapsed.Round(time.Second))
		})
	}
}

// Consult is Source.Consult for any goroutine.
func (s *Searcher) Consult(ctx context.Context, p game.Position, use func(oracle.Oracle) error) error {
	var last game.Position // the one that an error is about
	stats, err := s.run(ctx, p, inAGame, func(by *solver.Solver) error {
		return use(oracle.BySearch(ctx, by, func(searched game.Position) {
			last = searched
			s.Log.ClearStatus()
		}))
	})
	return s.describeSearchError(err, last, stats)
}

// ErrTooHard is the error for a search that passes its limit of work.
var ErrTooHard = errors.New("the search expands more positions than it is allowed")

// Within returns a position's distance, and how many positions were expanded to find it. If
// that would be more than the limit, it returns the limit and ErrTooHard.
func (s *Searcher) Within(ctx context.Context, p game.Position, limit int64) (distance int, expanded int64, err error) {
	limited, stop := context.WithCancel(ctx)
	defer stop()
	stats, err := s.run(limited, p, counted, func(by *solver.Solver) (err error) {
		showStatus := by.Progress
		by.Progress = func(stats solver.Stats) {
			if showStatus(stats); stats.Expanded > limit {
				stop()
			}
		}
		distance, err = by.Distance(limited, p)
		return err
	})
	if stats.Expanded > limit && ctx.Err() == nil {
		return 0, limit, ErrTooHard
	}
	if errors.Is(err, solver.ErrMemory) {
		err = s.describeSearchError(err, p, stats)
	}
	return distance, stats.Expanded, err
}

// Distances returns the distances of some positions, however hard. It shows its progress
// over any that take long.
func (s *Searcher) Distances(ctx context.Context, positions []game.Position) ([]int, error) {
	defer s.Log.ClearStatus()
	progress, began := s.Log.Progress("answering", "case"), time.Now()
	all := func(context.Context) iter.Seq[game.Position] { return slices.Values(positions) }
	search := func(ctx context.Context, p game.Position) step {
		return s.solve(ctx, step{position: p}, helped, false)
	}
	var distances []int
	for r := range inorder.Stream(ctx, s.Jobs(), all, search, func() {}) {
		if r.err != nil {
			return nil, s.describeSearchError(r.err, r.position, r.stats)
		}
		if distances = append(distances, r.distance); len(positions) > 1 && time.Since(began) >= longSearch {
			progress.Update(nil, int64(len(distances)), int64(len(positions)))
		}
	}
	return distances, ctx.Err()
}

// LowerBound returns what the tables alone show of a position's distance, with no search. It
// is game.Unsolvable only if the position is.
func (s *Searcher) LowerBound(ctx context.Context, p game.Position) (distance int, err error) {
	_, err = s.run(ctx, p, counted, func(by *solver.Solver) error {
		detours, err := by.Bound(p, math.MaxInt)
		if distance = p.Manhattan() + 2*detours; detours == game.Unsolvable {
			distance = game.Unsolvable
		}
		return err
	})
	return distance, err
}
