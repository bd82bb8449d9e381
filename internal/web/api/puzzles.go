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
func puzzles(ctx context.Context, r Request) (any, error) {
	db, tables, err := r.survey(ctx, "count", "seed")
	if err != nil {
		return nil, err
	}
	count, err := r.number("count", upTo(maxPuzzles), defaultPuzzles)
	if err != nil {
		return nil, err
	}
	seed, err := r.seed()
	if err != nil {
		return nil, err
	}
	entries, err := db.Entries(tables)
	if err != nil {
		return nil, err
	}
	var s selection
	rng, most := seeded(seed), query.ByDetours.Most(entries...)
	// The hardest are the rarest, so each number of detours makes up what those above it lack.
	// A start with none is a plain walk, and comes only when the others have run out.
	for detours := most; detours > 0 && err == nil; detours-- {
		err = s.fill(ctx, db, tables, rng, query.Only(query.ByDetours, detours), order{count: count * (most - detours + 1) / most})
	}
	for i := 1; i <= most+1 && err == nil; i++ {
		err = s.fill(ctx, db, tables, rng, query.Only(query.ByDetours, i%(most+1)), order{count: count})
	}
	if err != nil {
		return nil, err
	}
	list, err := s.answered(db)
	return map[string]any{"puzzles": list}, err
}

// A selection is some starts, no two of them images of each other.
type selection struct {
	cases   []query.Case
	classes []game.Position
}

// add takes a start unless an image of it is there.
func (s *selection) add(c query.Case) {
	if class := c.Position.Canonical(); !slices.Contains(s.classes, class) {
		s.cases, s.classes = append(s.cases, c), append(s.classes, class)
	}
}

// fill adds starts that a filter takes, until the selection meets an order or they run out.
func (s *selection) fill(ctx context.Context, db *query.DB, tables []store.Table, rng *rand.Rand, f query.Filter, o order) (err error) {
	var drawn []query.Case
	take := func(isStale func(game.Position) bool) {
		for _, c := range drawn {
			if len(s.cases) < o.count && !isStale(c.Position) {
				s.add(c)
			}
		}
	}
	// The first draw nearly always does, and reads the fewest tables. The second is so large
	// that it holds enough, however many are seen or are images of each other.
	for _, n := range []int{o.count - len(s.cases), int(game.Symmetries) * (len(o.seenClasses) + o.count)} {
		if len(s.cases) >= o.count {
			return nil
		}
		if drawn, err = db.QuickSample(ctx, rng, tables, f, n); err != nil {
			return err
		}
		rng.Shuffle(len(drawn), func(i, j int) { drawn[i], drawn[j] = drawn[j], drawn[i] }) // they come table by table
		take(func(p game.Position) bool { return o.seenClasses[p.Canonical()] })
	}
	take(func(p game.Position) bool { return o.seen[p] })
	return nil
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
