package problem

import (
	"cmp"
	"context"
	"slices"

	"github.com/exitgrid/exitgrid/internal/judge/suite"
	"github.com/exitgrid/exitgrid/query"
)

const (
	witnessesEach = 5    // cases that are wanted for each mistake
	candidates    = 3000 // strong cases that are tried
)

// witnesses chooses cases that the mistakes get wrong, and notes which mistakes have
// one. The others may be no mistakes in this range, and stay out of the package.
func witnesses(ctx context.Context, m *maker, from tableSet) (cases []query.Case, _ error) {
	tried, err := streamed(suite.Request{}, candidates)(ctx, m, from)
	if err != nil {
		return nil, err
	}
	for _, wrong := range mistakes {
		found := 0
		for _, c := range tried {
			if found == witnessesEach || wrong.onlyMoves && !m.Moves {
				break
			}
			isWrong, err := wrong.wrongOn(m.db, c)
			if err = cmp.Or(err, ctx.Err()); err != nil {
				return nil, err
			}
			if !isWrong {
				continue
			}
			if found++; !slices.Contains(cases, c) {
				cases = append(cases, c)
			}
		}
		if found > 0 {
			m.failed = append(m.failed, wrong)
		}
	}
	return cases, nil
}
