package suite

import (
	"cmp"
	"context"
	"iter"
	"slices"

	"github.com/exitgrid/exitgrid/query"
)

// longestRun is the most cases of several files that are kept distinct, since each
// one has to be remembered.
const longestRun = 200_000

// Files yields n files of r.Count cases, of which the first is what Choose returns.
// Strong files are cut from one stream, so each finds what those before it could not.
// When that runs out or grows long, another begins. An error is the last thing yielded.
func Files(ctx context.Context, db *query.DB, r Request, n int) iter.Seq2[[]query.Case, error] {
	return func(yield func([]query.Case, error) bool) {
		seeds := Seeded(r.Seed)
		for r, left := r, n; left > 0; r.Seed = seeds.Uint64() {
			cases, err := run(ctx, db, r, left)
			if err != nil {
				yield(nil, err)
				return
			}
			for file := range slices.Chunk(cases, r.Count) {
				if left--; !yield(file, nil) {
					return
				}
			}
		}
	}
}

// run returns the cases of one to n whole files, from one stream.
func run(ctx context.Context, db *query.DB, r Request, n int) (cases []query.Case, _ error) {
	if n = min(n, longestRun/r.Count); n <= 1 || r.Uniform {
		return Choose(ctx, db, r)
	}
	for one, err := range Stream(ctx, db, r) {
		if err != nil {
			return nil, err
		}
		if cases = append(cases, one); len(cases) == n*r.Count {
			break
		}
	}
	if len(cases) < r.Count {
		return nil, &TooFewError{r.Count, int64(len(cases))}
	}
	cases = cases[:len(cases)-len(cases)%r.Count]
	mixer := Seeded(r.Seed)
	for file := range slices.Chunk(cases, r.Count) {
		Mix(mixer, file)
	}
	return cases, nil
}

// SortByDifficulty puts the fewest detours first, and among equals the shortest.
// Unsolvable cases come last, since only a full search shows what they are.
func SortByDifficulty(cases []query.Case) {
	slices.SortStableFunc(cases, func(a, b query.Case) int {
		// As an unsigned number, -1 is the greatest.
		return cmp.Or(cmp.Compare(uint(a.Detours()), uint(b.Detours())), a.Distance-b.Distance)
	})
}
