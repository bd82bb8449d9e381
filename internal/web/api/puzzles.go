package api

import (
	"cmp"
	"context"
	"math/rand/v2"
	"slices"

	"github.com/exitgrid/exitgrid/game"
	"github.com/exitgrid/exitgrid/internal/table/reader"
	"github.com/exitgrid/exitgrid/internal/table/scan"
	"github.com/exitgrid/exitgrid/query"
)

const (
	defaultPuzzles = 12
	maxPuzzles     = 60
)

type puzzle struct {
	rated
	Moves []game.Move `json:"moves"`
}

// puzzles replies with distinct starts from easy to hard, each with its answer.
func puzzles(ctx context.Context, s search) (any, error) {
	count, err := s.number("count", maxPuzzles, defaultPuzzles)
	if err != nil {
		return nil, err
	}
	rng, err := s.random()
	if err != nil {
		return nil, err
	}
	h := selection{search: s, rng: rng, seen: map[game.Position]bool{}, held: map[int]int{}}
	if err := h.spread(ctx, count); err != nil {
		return nil, err
	}
	slices.SortStableFunc(h.cases, func(a, b query.Case) int {
		return cmp.Or(a.Detours()-b.Detours(), a.Distance-b.Distance)
	})
	list := make([]puzzle, len(h.cases))
	for i, c := range h.cases {
		list[i].rated = rate(c)
		if _, list[i].Moves, err = s.db.Line(c.Position); err != nil {
			return nil, err
		}
	}
	return map[string]any{"puzzles": list}, nil
}

// A selection is some starts, no two of them images of each other.
type selection struct {
	search
	rng   *rand.Rand
	cases []query.Case
	seen  map[game.Position]bool
	held  map[int]int // how many cases have each number of detours
}

// spread draws count starts, or all that there are, evenly over the numbers of
// detours. A start with none is a plain walk, and comes only when others run out.
func (h *selection) spread(ctx context.Context, count int) error {
	entries, err := h.db.Entries(h.tables)
	if err != nil {
		return err
	}
	most := query.ByDetours.Most(entries...)
	// The hardest are the rarest, so each level makes up what those above it lack.
	for detours := most; detours > 0 && err == nil; detours-- {
		err = h.fill(ctx, detours, count*(most-detours+1)/most)
	}
	for i := 1; i <= most+1 && err == nil; i++ {
		err = h.fill(ctx, i%(most+1), count)
	}
	return err
}

// fill adds starts of so many detours until the selection has total, or they run out.
func (h *selection) fill(ctx context.Context, detours, total int) error {
	if len(h.cases) >= total {
		return nil
	}
	// This many starts hold enough new ones, however many are images of each other.
	enough := int(game.Symmetries) * (h.held[detours] + total - len(h.cases))
	drawn, err := scan.QuickSample(ctx, (*reader.DB)(h.db), h.rng, h.tables, query.Only(query.ByDetours, detours), enough)
	h.rng.Shuffle(len(drawn), func(i, j int) { drawn[i], drawn[j] = drawn[j], drawn[i] })
	for _, c := range drawn {
		if class := c.Position.Canonical(); !h.seen[class] && len(h.cases) < total {
			h.seen[class], h.cases = true, append(h.cases, c)
			h.held[detours]++
		}
	}
	return err
}
