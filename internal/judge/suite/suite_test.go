package suite

import (
	"errors"
	"slices"
	"testing"

	"github.com/exitgrid/exitgrid/game"
	"github.com/exitgrid/exitgrid/internal/dev/fixture"
	"github.com/exitgrid/exitgrid/query"
	"github.com/exitgrid/exitgrid/store"
)

func TestADefaultFileCoversEveryKindOfCase(t *testing.T) {
	db := fixture.Open(t, fixture.Build(t))
	for seed := range uint64(4) {
		request := Request{Tables: db.Tables(), Count: game.ContestCases, Seed: seed}
		cases, err := Choose(t.Context(), db, request)
		fixture.Check(t, err)
		positions, shapes, exits, detours := map[game.Position]bool{}, map[[2]int]bool{}, map[[2]int]bool{}, map[int]bool{}
		for _, c := range cases {
			p := c.Position
			positions[p], shapes[[2]int{p.Size(), p.Pieces()}], detours[c.Detours()] = true, true, true
			if p.Pieces() == 4 || p.Size() == 2 && p.Pieces() == 2 {
				exits[[2]int{p.Size(), int(p.Exit())}] = true
			}
		}
		const allExits = 4 + 9 + 16 + 25 + 36
		if len(positions) != 200 || len(shapes) != 18 || len(exits) != allExits || len(detours) != 9 {
			t.Errorf("seed %d: %d positions, %d shapes, %d exits, %d detour counts", seed, len(positions), len(shapes), len(exits), len(detours))
		}
		if !slices.ContainsFunc(cases, func(c query.Case) bool { return c.Distance == 34 }) {
			t.Errorf("seed %d lacks the longest start", seed)
		}
		for m := range misreadings {
			budget := 10_000_000
			if !slices.ContainsFunc(cases, func(c query.Case) bool { return c.Position.Size() <= 4 && m.changes(c, &budget) }) {
				t.Errorf("seed %d: no small case hinges on misreading %d", seed, m)
			}
		}
		if again, _ := Choose(t.Context(), db, request); !slices.Equal(again, cases) {
			t.Errorf("seed %d gives other cases the second time", seed)
		}
	}
}

// The value past the last misreading changes no rule.
func TestTheRightReadingChangesNothing(t *testing.T) {
	for _, c := range fixture.Answers(t, "contest") {
		if budget := 1_000_000; c.Position.Size() <= 4 && misreadings.changes(c, &budget) {
			t.Fatalf("%v is not %d", c.Position, c.Distance)
		}
	}
}

func TestAFilterCanBeDrawnDryAndNoFurther(t *testing.T) {
	db := fixture.Open(t, fixture.Build(t))
	for _, uniform := range []bool{false, true} {
		for have, r := range map[int]Request{
			96:  {Tables: db.Tables(), Filter: query.Filter{By: query.ByDistance, Min: 34, Max: 40}},
			20:  {Tables: store.Tables(2, 2, 4)},
			576: {Tables: store.Tables(4, 4, 4), Filter: query.Only(query.ByDistance, game.Unsolvable)},
		} {
			r.Count, r.Uniform = have, uniform
			cases, err := Choose(t.Context(), db, r)
			if err != nil || len(cases) != have || slices.ContainsFunc(cases, func(c query.Case) bool { return !r.Filter.Meets(c) }) {
				t.Errorf("%d of %d: %v", len(cases), have, err)
			}
			r.Count++
			_, err = Choose(t.Context(), db, r)
			if few, ok := errors.AsType[*TooFewError](err); !ok || few.Have != int64(have) {
				t.Errorf("one more than %d: %v", have, err)
			}
		}
	}
}
