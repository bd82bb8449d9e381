package answer

import (
	"context"
	"errors"
	"iter"
	"math"
	"slices"
	"time"

	"github.com/exitgrid/exitgrid/game"
	"github.com/exitgrid/exitgrid/guided"
	"github.com/exitgrid/exitgrid/internal/app/oracle"
	"github.com/exitgrid/exitgrid/internal/app/scope"
	"github.com/exitgrid/exitgrid/internal/system/inorder"
	"github.com/exitgrid/exitgrid/query"
	"github.com/exitgrid/exitgrid/solver"
	"github.com/exitgrid/exitgrid/store"
)

// A Searcher answers many positions by guided search, for the commands that make and
// judge test data. It is safe for many goroutines.
type Searcher struct {
	*Source
	idle chan int // the team's jobs that are not in use
}

// Searcher returns a searcher of the source's tables. It uses none of more than guided.Pieces,
// so that the work of a search does not depend on what else the database holds.
func (s *Source) Searcher(jobs int) *Searcher {
	s = &Source{Tables: s.Tables, Log: s.Log, Guided: true, MaxMemory: s.MaxMemory}
	s.team = newTeam(s, jobs)
	s.team.maxPieces = guided.Pieces
	idle := make(chan int, len(s.team.members))
	for job := range s.team.members {
		idle <- job
	}
	return &Searcher{s, idle}
}

// Jobs returns how many searches can run at a time.
func (s *Searcher) Jobs() int { return cap(s.idle) }

// run is team.run for the next job that is idle.
func (s *Searcher) run(ctx context.Context, p game.Position, search func(*solver.Solver) error) (solver.Stats, error) {
	job := <-s.idle
	defer func() { s.idle <- job }()
	return s.team.run(ctx, job, p, search)
}

// Consult is Source.Consult for any goroutine.
func (s *Searcher) Consult(ctx context.Context, p game.Position, use func(oracle.Oracle) error) error {
	job := <-s.idle
	defer func() { s.idle <- job }()
	return s.consultSearch(ctx, job, p, use)
}

// Supply sees that the database can guide every search in a scope, with one build or one
// error that names all the tables that it lacks.
func (s *Searcher) Supply(ctx context.Context, chosen scope.Scope) error {
	_, err := s.Tables.Supply(ctx, store.Tables(chosen.Size.Min, chosen.Size.Max, min(chosen.Pieces.Max, guided.Pieces))...)
	return err
}

// Database returns the database as it is now. A later search may add tables that it lacks.
func (s *Searcher) Database(ctx context.Context) (*query.DB, error) { return s.Tables.Open(ctx) }

// ErrTooHard is the error for a search that passes its limit of work.
var ErrTooHard = errors.New("the search expands more positions than it is allowed")

// Within returns a position's distance, and how many positions were expanded to find it. If
// that would be more than the limit, it returns the limit and ErrTooHard.
func (s *Searcher) Within(ctx context.Context, p game.Position, limit int64) (distance int, expanded int64, err error) {
	limited, stop := context.WithCancel(ctx)
	defer stop()
	stats, err := s.run(limited, p, func(by *solver.Solver) (err error) {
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
	type result struct {
		distance int
		err      error
	}
	all := func(context.Context) iter.Seq[game.Position] { return slices.Values(positions) }
	search := func(ctx context.Context, _ int, p game.Position) (r result) {
		r.distance, _, r.err = s.Within(ctx, p, math.MaxInt64)
		return r
	}
	var distances []int
	for r := range inorder.Stream(ctx, s.Jobs(), all, search, func() {}) {
		if r.err != nil {
			return nil, r.err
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
	_, err = s.run(ctx, p, func(by *solver.Solver) error {
		detours, err := by.Bound(p, math.MaxInt)
		if distance = p.Manhattan() + 2*detours; detours == game.Unsolvable {
			distance = game.Unsolvable
		}
		return err
	})
	return distance, err
}
