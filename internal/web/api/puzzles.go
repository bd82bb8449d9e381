package api

import (
	"cmp"
	"context"
	"math/rand/v2"
	"slices"

	"github.com/exitgrid/exitgrid/game"
	"github.com/exitgrid/exitgrid/internal/app/oracle"
	"github.com/exitgrid/exitgrid/query"
	"github.com/exitgrid/exitgrid/store"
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
func puzzles(ctx context.Context, s survey) (any, error) {
	count, err := s.number("count", upTo(maxPuzzles), defaultPuzzles)
	if err != nil {
		return nil, err
	}
	seed, err := s.seed()
	if err != nil {
		return nil, err
	}
	h := spreader{survey: s, rng: seeded(seed), held: map[int]int{}}
	if err := h.spread(ctx, count); err != nil {
		return nil, err
	}
	list, err := h.answered(s.db)
	return map[string]any{"puzzles": list}, err
}

// A selection is some starts, no two of them images of each other.
type selection struct {
	cases   []query.Case
	classes []game.Position
}

// add takes a start unless an image of it is there, and reports whether it did.
func (s *selection) add(c query.Case) bool {
	class := c.Position.Canonical()
	if slices.Contains(s.classes, class) {
		return false
	}
	s.cases, s.classes = append(s.cases, c), append(s.classes, class)
	return true
}

// answered returns the starts from easy to hard, each with a best line.
func (s *selection) answered(by oracle.Oracle) (list []puzzle, err error) {
	list = make([]puzzle, len(s.cases))
	for i, c := range s.cases {
		list[i].rated = rate(c)
		if _, list[i].Moves, err = by.Line(c.Position); err != nil {
			return nil, err
		}
	}
	slices.SortStableFunc(list, func(a, b puzzle) int { return cmp.Or(a.Detours-b.Detours, a.Distance-b.Distance) })
	return list, nil
}

// drawShuffled returns some distinct starts that a filter takes, with no order of tables.
func drawShuffled(ctx context.Context, db *query.DB, rng *rand.Rand, tables []store.Table, f query.Filter, n int) ([]query.Case, error) {
	drawn, err := db.QuickSample(ctx, rng, tables, f, n)
	rng.Shuffle(len(drawn), func(i, j int) { drawn[i], drawn[j] = drawn[j], drawn[i] })
	return drawn, err
}

// A spreader selects starts of every number of detours.
type spreader struct {
	survey
	selection
	rng  *rand.Rand
	held map[int]int // how many cases have each number of detours
}

// spread draws count starts, or all that there are, evenly over the numbers of
// detours. A start with none is a plain walk, and comes only when others run out.
func (h *spreader) spread(ctx context.Context, count int) error {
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
func (h *spreader) fill(ctx context.Context, detours, total int) error {
	if len(h.cases) >= total {
		return nil
	}
	// This many starts hold enough new ones, however many are images of each other.
	enough := int(game.Symmetries) * (h.held[detours] + total - len(h.cases))
	drawn, err := drawShuffled(ctx, h.db, h.rng, h.tables, query.Only(query.ByDetours, detours), enough)
	for _, c := range drawn {
		if len(h.cases) < total && h.add(c) {
			h.held[detours]++
		}
	}
	return err
}
