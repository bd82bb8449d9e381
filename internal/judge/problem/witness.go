package problem

import (
	"cmp"
	"context"
	"slices"

	"github.com/exitgrid/exitgrid/game"
	"github.com/exitgrid/exitgrid/internal/judge/suite"
	"github.com/exitgrid/exitgrid/query"
)

const (
	witnessesEach = 5    // cases that are wanted for each mistake
	candidates    = 4000 // strong cases that are tried
	proofBudget   = 200  // positions that are searched for one case and mistake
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

// A step is a move as a mistake sees it.
type step struct {
	from  game.Position
	piece int // from 0, the smallest
	to    game.Cell
}

func (s step) isDetour() bool {
	return s.to.Steps(s.from.Exit()) > s.from.Cell(s.piece).Steps(s.from.Exit())
}

func stepOf(from game.Position, o query.Option) step {
	s := step{from: from, to: from.Exit()}
	for from.Label(s.piece) != o.Move.Piece {
		s.piece++
	}
	if o.Position.Pieces() == from.Pieces() {
		s.to = o.Position.Cell(s.piece)
	}
	return s
}

// needs returns the test of whether every shortest win has a step of some kind. A
// solution that rules such steps out then gives a longer answer, or none.
func needs(kind func(step) bool) func(*query.DB, query.Case) (bool, error) {
	return func(db *query.DB, start query.Case) (bool, error) {
		seen := map[game.Position]bool{}
		for open := []query.Case{start}; len(open) > 0; {
			c := open[len(open)-1]
			open = open[:len(open)-1]
			if c.Distance <= 0 || len(seen) > proofBudget {
				return false, nil
			}
			if seen[c.Position] {
				continue
			}
			seen[c.Position] = true
			options, err := db.Options(c.Position)
			if err != nil {
				return false, err
			}
			for _, o := range options {
				if o.Distance == c.Distance-1 && !kind(stepOf(c.Position, o)) {
					open = append(open, query.Case{Position: o.Position, Distance: o.Distance})
				}
			}
		}
		return true, nil
	}
}

// gainsByLeavingUnchecked reports whether the smallest piece is one step from the
// exit, and would shorten the win by taking that step whatever is in the way.
func gainsByLeavingUnchecked(db *query.DB, c query.Case) (bool, error) {
	p := c.Position
	if p.Cell(0).Steps(p.Exit()) != 1 {
		return false, nil
	}
	rest, err := db.Distance(p.Without(0))
	return rest >= 0 && (c.Distance == game.Unsolvable || 1+rest < c.Distance), err
}
