package crosscheck

import (
	"cmp"
	"context"
	"errors"
	"math"
	"slices"
	"time"

	"github.com/exitgrid/exitgrid/internal/app/starts"
	"github.com/exitgrid/exitgrid/query"
)

// A Shrunk is the smallest failing trial found.
type Shrunk struct {
	Trial
	Cause   Cause
	Silence Silence
	// Untried is the least shape, below that of the one case, of which not every
	// start was seen to pass. If Cause is OneCase and it is zero, none is smaller.
	Untried starts.Shape
	Stopped bool // its time ran out, or the context ended
}

// A shrinker holds the smallest failure so far. After an error, nothing fails.
type shrinker struct {
	Judge
	reference Reference
	best      Trial
	last      Trial
	err       error
}

// Shrink looks for a smaller input that fails, with at most so many pieces, for at
// most the given time. With an error it still returns the best so far.
func (j Judge) Shrink(ctx context.Context, reference Reference, failed Trial, pieces int, limit time.Duration) (Shrunk, error) {
	limited, cancel := context.WithTimeout(ctx, limit)
	defer cancel()
	s := &shrinker{Judge: j, reference: reference, best: failed}
	shrunk := Shrunk{Cause: s.shrink(limited)}
	switch {
	case shrunk.Cause == OneCase:
		shrunk.Untried = s.trySmaller(limited, pieces)
	case shrunk.Cause == Unrepeatable && s.failsOnlySideBySide(limited, failed):
		shrunk.Cause, s.best = SideBySide, failed
	}
	shrunk.Trial, shrunk.Silence = s.best, j.silence(failed, s.best)
	if shrunk.Stopped = s.err != nil; errors.Is(s.err, context.DeadlineExceeded) {
		return shrunk, ctx.Err()
	}
	return shrunk, s.err
}

// run tries a file, and reports whether it could.
func (s *shrinker) run(ctx context.Context, file File) bool {
	if s.err = cmp.Or(s.err, ctx.Err()); s.err == nil {
		s.last, s.err = s.try(ctx, file)
	}
	return s.err == nil
}

// fails tries some cases, and keeps them as the best if they fail in the same way.
func (s *shrinker) fails(ctx context.Context, cases []query.Case) bool {
	if !s.run(ctx, File{Cases: cases}) || s.last.Verdict != s.best.Verdict || s.last.endsBadly() != s.best.endsBadly() {
		return false
	}
	s.best = s.last
	return true
}

// shrink cuts the failure down by small steps.
func (s *shrinker) shrink(ctx context.Context) Cause {
	cause := s.findCause(ctx)
	switch {
	case s.err == nil:
		return cause
	case len(s.best.Cases) == 1 && s.best.Text == nil:
		return OneCase
	}
	return OutOfTime
}

func (s *shrinker) findCause(ctx context.Context) Cause {
	if cause := s.causeBeyondBoards(ctx); cause != "" {
		return cause
	}
	if given := s.best.File; given.Text != nil {
		if !s.passes(ctx, File{Cases: given.Cases}) {
			s.adoptLast()
		} else if s.passes(ctx, given) {
			return Unrepeatable
		} else {
			return Layout
		}
	}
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
		simpler = s.simplify(ctx) && len(s.best.Cases) > 1 || s.oneFailsAlone(ctx)
	}
	return s.diagnose(ctx)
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
			idle, _ := s.Solution(ctx, File{})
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
	for c := range simpler(ctx, s.reference, s.best.Cases[i].Position) {
		cases := slices.Clone(s.best.Cases)
		cases[i] = c
		if s.fails(ctx, cases) {
			return true
		}
	}
	return false
}
