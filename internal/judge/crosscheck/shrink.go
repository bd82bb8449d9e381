package crosscheck

import (
	"context"
	"errors"
	"math"
	"slices"
	"time"

	"github.com/exitgrid/exitgrid/query"
)

// A Cause is what shrinking found a failure to depend on.
type Cause int

// The causes.
const (
	OneCase      Cause = iota // it shows by itself
	EarlierCases              // none of the cases can be dropped: state is left over
	SumOfCases                // no one case is slow, but together they are
	Unrepeatable              // the same file passed when it was run again
	OutOfTime                 // shrinking stopped before it knew
)

// A Shrunk is the smallest failing trial found.
type Shrunk struct {
	Trial
	Cause Cause
}

// A shrinker holds the smallest failure so far. After an error, nothing fails.
type shrinker struct {
	solution Solution
	db       *query.DB
	best     Trial
	last     Trial
	err      error
}

// Shrink looks for a smaller input with the same verdict, for at most the given time.
func Shrink(ctx context.Context, db *query.DB, solution Solution, failed Trial, limit time.Duration) (Shrunk, error) {
	limited, cancel := context.WithTimeout(ctx, limit)
	defer cancel()
	s := &shrinker{solution: solution, db: db, best: failed}
	cause := s.shrink(limited)
	switch {
	case !errors.Is(s.err, context.DeadlineExceeded) || ctx.Err() != nil:
		return Shrunk{s.best, cause}, s.err
	case len(s.best.Cases) == 1:
		return Shrunk{s.best, OneCase}, nil
	}
	return Shrunk{s.best, OutOfTime}, nil
}

// fails tries some cases, and keeps them as the best if they fail in the same way.
func (s *shrinker) fails(ctx context.Context, cases []query.Case) bool {
	if s.err == nil {
		s.err = ctx.Err()
	}
	if s.err != nil {
		return false
	}
	if s.last, s.err = s.solution.try(ctx, cases); s.err != nil || s.last.Verdict != s.best.Verdict {
		return false
	}
	s.best = s.last
	return true
}

func (s *shrinker) shrink(ctx context.Context) Cause {
	// The output may point at the case. A program that buffers it points too early.
	cases, suspect := s.best.Cases, min(s.best.Agreed, len(s.best.Cases)-1)
	if len(cases) > 1 && !s.fails(ctx, cases[suspect:suspect+1]) {
		if s.best.Verdict != TimeLimit {
			s.fails(ctx, cases[:suspect+1])
		}
		isSum := s.isolate(ctx)
		if nothingElseFails := len(s.best.Cases) == len(cases); nothingElseFails && !s.fails(ctx, cases) {
			return Unrepeatable
		}
		if isSum {
			return SumOfCases
		}
	}
	for simpler := true; simpler; {
		s.dropCases(ctx)
		simpler = s.simplify(ctx) && len(s.best.Cases) > 1
	}
	if len(s.best.Cases) > 1 {
		return EarlierCases
	}
	return OneCase
}

// isolate looks for a failing run of cases, then for one within it. Passing runs
// are quick and failing ones may take the whole time limit, so it does not halve:
// it has two or three of the latter. It reports a time-out that is only a sum.
func (s *shrinker) isolate(ctx context.Context) (isSum bool) {
	for narrowed, first := true, true; narrowed && len(s.best.Cases) > 1; first = false {
		width := 1
		if first {
			width = int(math.Sqrt(float64(len(s.best.Cases))))
		}
		var spent time.Duration
		parts := 0
		narrowed = false
		for part := range slices.Chunk(s.best.Cases, width) {
			if narrowed = s.fails(ctx, part); narrowed {
				break
			}
			spent, parts = spent+s.last.Time, parts+1
		}
		if !narrowed && s.best.Verdict == TimeLimit && s.err == nil {
			// An empty file shows how much of each run was only starting up.
			idle, _ := s.solution(ctx, nil)
			return spent-time.Duration(parts-1)*idle.Time > s.best.Time/2
		}
	}
	return false
}

// dropCases takes out ever shorter runs of cases, until no single one can go.
func (s *shrinker) dropCases(ctx context.Context) {
	for width := len(s.best.Cases) / 2; width > 0 && s.err == nil; {
		before := len(s.best.Cases)
		for at := 0; at < len(s.best.Cases) && len(s.best.Cases) > width; {
			cases := s.best.Cases
			if !s.fails(ctx, slices.Concat(cases[:at], cases[min(at+width, len(cases)):])) {
				at += width
			}
		}
		if width > 1 || len(s.best.Cases) == before {
			width /= 2
		}
	}
}

// simplify puts simpler starts in place of the cases, and reports whether any failed too.
func (s *shrinker) simplify(ctx context.Context) (changed bool) {
	for i := range s.best.Cases {
		for s.simplifyOnce(ctx, i) {
			changed = true
		}
	}
	return changed
}

func (s *shrinker) simplifyOnce(ctx context.Context, i int) bool {
	for c := range simpler(s.db, s.best.Cases[i].Position) {
		cases := slices.Clone(s.best.Cases)
		cases[i] = c
		if s.fails(ctx, cases) {
			return true
		}
	}
	return false
}
