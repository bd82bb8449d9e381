package suite

import (
	"cmp"
	"context"
	"fmt"
	"iter"
	"math/rand/v2"
	"slices"

	"github.com/exitgrid/exitgrid/query"
)

// A TooFewError says that there are not so many distinct starts.
type TooFewError struct {
	Wanted int
	Have   int64
}

func (e *TooFewError) Error() string {
	switch e.Have {
	case 0:
		return "no start meets the filter"
	case 1:
		return fmt.Sprintf("only 1 start meets the filter, and %d are wanted", e.Wanted)
	}
	return fmt.Sprintf("only %d starts meet the filter, and %d are wanted", e.Have, e.Wanted)
}

// First returns up to n cases of a sequence, for n > 0.
func First(n int, all iter.Seq2[query.Case, error]) (cases []query.Case, _ error) {
	for c, err := range all {
		if err != nil {
			return nil, err
		}
		if cases = append(cases, c); len(cases) == n {
			break
		}
	}
	return cases, nil
}

// mostDistinct is the most cases of several files that are kept distinct, since each
// one has to be remembered.
const mostDistinct = 200_000

// Files yields n files of r.Count cases, each shuffled. The first does not depend on n.
// Strong files are cut from one stream, so each finds what those before it could not.
// When that runs out or grows long, another begins. An error is the last thing yielded.
func Files(ctx context.Context, db *query.DB, r Request, n int) iter.Seq2[[]query.Case, error] {
	return func(yield func([]query.Case, error) bool) {
		seeds := Seeded(r.Seed)
		for r, left := r, n; left > 0; r.Seed = seeds.Uint64() {
			cases, err := chooseFiles(ctx, db, r, left)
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

// chooseFiles returns the cases of one to n whole files, from one stream.
func chooseFiles(ctx context.Context, db *query.DB, r Request, n int) (cases []query.Case, _ error) {
	entries, err := db.Entries(r.Tables)
	if err != nil || r.Count <= 0 {
		return nil, err
	}
	random := Seeded(r.Seed)
	switch have := r.Filter.Count(entries...); {
	case have < int64(r.Count) && !r.NoTwins:
		// The catalogue does not count twins, so without them only the stream's end tells.
		return nil, &TooFewError{r.Count, have}
	case r.Uniform && !r.NoTwins:
		// One draw is distinct already, and a large one has no memory to spare.
		cases, err = db.Sample(ctx, random, r.Tables, r.Filter, r.Count)
		Shuffle(random, cases)
		return cases, err
	case r.Uniform:
		cases, err = First(r.Count, Stream(ctx, db, r))
	default:
		cases, err = First(r.Count*max(1, min(n, mostDistinct/r.Count)), Stream(ctx, db, r))
	}
	if err != nil || len(cases) < r.Count {
		return nil, cmp.Or[error](err, &TooFewError{r.Count, int64(len(cases))})
	}
	cases = cases[:len(cases)-len(cases)%r.Count]
	for file := range slices.Chunk(cases, r.Count) {
		ShuffleFile(random, file)
	}
	return cases, nil
}

// ShuffleFile shuffles strong cases in short runs, so that most near twins stay
// neighbours: a solution may remember only the case before.
func ShuffleFile(r *rand.Rand, cases []query.Case) {
	const run = 4
	r.Shuffle(len(cases)/run, func(i, j int) {
		for k := range run {
			cases[run*i+k], cases[run*j+k] = cases[run*j+k], cases[run*i+k]
		}
	})
}

// SortByDifficulty puts the fewest detours first, and among equals the shortest.
// Unsolvable cases come last, since only a full search shows what they are.
func SortByDifficulty(cases []query.Case) {
	slices.SortStableFunc(cases, func(a, b query.Case) int {
		// As an unsigned number, -1 is the greatest.
		return cmp.Or(cmp.Compare(uint(a.Detours()), uint(b.Detours())), a.Distance-b.Distance)
	})
}
