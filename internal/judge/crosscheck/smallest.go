package crosscheck

import (
	"cmp"
	"context"
	"math"

	"github.com/exitgrid/exitgrid/game"
	"github.com/exitgrid/exitgrid/internal/app/scope"
	"github.com/exitgrid/exitgrid/internal/app/starts"
	"github.com/exitgrid/exitgrid/internal/judge/suite"
	"github.com/exitgrid/exitgrid/query"
	"github.com/exitgrid/exitgrid/store"
)

// trySmaller tries the shapes below that of the one failing case, since small steps
// may not lead from it to a smaller one. It returns the least that it could not clear.
func (s *shrinker) trySmaller(ctx context.Context, pieces int) (untried starts.Shape) {
	cleared := map[starts.Shape]bool{}
	db, err := s.reference.Database(ctx)
	s.err = cmp.Or(s.err, err)
	// A few files of each come first, or a slow solution would spend all on the least.
	for _, files := range []int{5, math.MaxInt} {
		for shape := range s.smaller(pieces) {
			cleared[shape] = cleared[shape] || s.tryShape(ctx, db, shape, files)
		}
	}
	for shape := range s.smaller(pieces) {
		if !cleared[shape] {
			return shape
		}
	}
	return starts.Shape{}
}

// smaller yields the shapes below the best failure's, the least first, as that shrinks.
func (s *shrinker) smaller(pieces int) func(func(starts.Shape) bool) {
	return func(yield func(starts.Shape) bool) {
		for size := game.MinSize; size <= game.MaxSize; size++ {
			for n := 1; n <= min(pieces, scope.MostApart(size)); n++ {
				if shape := (starts.Shape{Size: size, Pieces: n}); shape.Compare(starts.ShapeOf(s.best.Cases[0].Position)) >= 0 || !yield(shape) {
					return
				}
			}
		}
	}
}

// tryShape runs at most so many files of a shape, the most telling first, and
// reports whether every start passed. One that fails alone becomes the best.
func (s *shrinker) tryShape(ctx context.Context, db *query.DB, shape starts.Shape, files int) bool {
	if s.err != nil || shape.Pieces > store.MostPieces(shape.Size) {
		return false
	}
	entries, missing := db.Entries(shape.Tables())
	if missing != nil {
		return false
	}
	plan := Plan{Files: inFiles(suite.Stream(ctx, db, suite.Request{Tables: shape.Tables()}))}
	left, failed := query.Filter{}.Count(entries...), (*Trial)(nil)
	s.err = s.Run(ctx, plan, func(t Trial) bool {
		if t.Verdict != Accepted {
			failed = &t
			return false
		}
		files, left = files-1, left-int64(len(t.Cases))
		return files > 0
	})
	if failed != nil {
		other := shrinker{Judge: s.Judge, reference: s.reference, best: *failed}
		if other.shrink(ctx) == OneCase {
			s.best = other.best
		}
		s.err = other.err
	}
	return left == 0
}
