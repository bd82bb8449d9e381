package suite

import (
	"errors"
	"math"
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
		cases, err := chooseFiles(t.Context(), db, request, 1)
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
		for i, rule := range Misreadings {
			if !slices.ContainsFunc(cases, func(c query.Case) bool { return c.Position.Size() <= 4 && changes(t, db, rule, c) }) {
				t.Errorf("seed %d: no small case hinges on wrong rule %d", seed, i)
			}
		}
		free, twins := 0, 0
		for i, c := range cases {
			if best := bestOptions(t, db, c); len(best) == 1 && !isDetour(c, best[0]) {
				free++
			}
			if i > 0 && differInOnePlace(cases[i-1], c) {
				twins++
			}
		}
		if free < 20 || twins == 0 {
			t.Errorf("seed %d: %d forced free steps, and %d near twins side by side", seed, free, twins)
		}
		if again, _ := chooseFiles(t.Context(), db, request, 1); !slices.Equal(again, cases) {
			t.Errorf("seed %d gives other cases the second time", seed)
		}
	}
}

func changes(t *testing.T, db *query.DB, rule WrongRule, c query.Case) bool {
	changed, _, err := rule.changesWithin(db, c, math.MaxInt)
	fixture.Check(t, err)
	return changed
}

func TestTheRightRulesChangeNothing(t *testing.T) {
	db := fixture.Open(t, fixture.Build(t, store.Tables(2, 4, 4)...))
	forbidsNothing := WrongRule{Forbids: func(Step) bool { return false }}
	for _, c := range fixture.Answers(t, "contest") {
		if c.Position.Size() <= 4 && (changes(t, db, WrongRule{}, c) || changes(t, db, forbidsNothing, c)) {
			t.Fatalf("%v is not %d", c.Position, c.Distance)
		}
	}
}

func TestTheTablesPruneNoWinOfAStricterRule(t *testing.T) {
	db := fixture.Open(t, fixture.Build(t, store.Tables(2, 4, 4)...))
	for i, rule := range Misreadings {
		if rule.Forbids == nil {
			continue
		}
		for _, c := range fixture.Answers(t, "contest") {
			if c.Position.Size() <= 4 && changes(t, db, rule, c) != (plainDistance(rule, c.Position) != c.Distance) {
				t.Fatalf("wrong rule %d is misjudged on %v", i, c.Position)
			}
		}
	}
}

// plainDistance is a breadth-first search by moves, which uses no table.
func plainDistance(rule WrongRule, p game.Position) int {
	start := placementOf(p)
	distances := map[placement]int{start: 0}
	for queue := []placement{start}; len(queue) > 0; queue = queue[1:] {
		at := queue[0]
		if at.pieces == 0 {
			return distances[at]
		}
		for piece, from := range at.cells[:at.pieces] {
			for _, offset := range [][2]int{{-1, 0}, {1, 0}, {0, -1}, {0, 1}} {
				next, allowed := rule.play(Step{at, piece, game.At(from.Row()+offset[0], from.Column()+offset[1])})
				if _, seen := distances[next]; allowed && !seen {
					distances[next], queue = distances[at]+1, append(queue, next)
				}
			}
		}
	}
	return game.Unsolvable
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
			cases, err := chooseFiles(t.Context(), db, r, 1)
			if err != nil || len(cases) != have || slices.ContainsFunc(cases, func(c query.Case) bool { return !r.Filter.Meets(c) }) {
				t.Errorf("%d of %d: %v", len(cases), have, err)
			}
			r.Count++
			_, err = chooseFiles(t.Context(), db, r, 1)
			if few, ok := errors.AsType[*TooFewError](err); !ok || few.Have != int64(have) {
				t.Errorf("one more than %d: %v", have, err)
			}
		}
	}
}

func TestTheStreamEndsWhenEveryStartHasComeOnce(t *testing.T) {
	db := fixture.Open(t, fixture.Build(t, store.Tables(2, 4, 3)...))
	for _, filter := range []query.Filter{
		{}, {By: query.ByDetours, Min: 2, Max: 3}, {By: query.ByDetours, Min: -1, Max: 0}, {By: query.ByDetours, Min: 6, Max: 99},
		{By: query.ByDetours, Min: 40, Max: 50}, {By: query.ByDistance, Min: 9, Max: 10}, {By: query.ByDistance, Min: 5, Max: -7},
	} {
		starts, classes := map[query.Case]bool{}, map[game.Position]bool{}
		for _, table := range db.Tables() {
			for _, table.Exit = range table.Exits() {
				for c, err := range db.Starts(t.Context(), table, filter) {
					fixture.Check(t, err)
					starts[c], classes[c.Position.Canonical()] = true, true
				}
			}
		}
		for _, r := range []Request{{}, {Uniform: true}, {NoTwins: true}, {Uniform: true, NoTwins: true}} {
			r.Tables, r.Filter, r.Count = db.Tables(), filter, len(starts)
			if r.NoTwins {
				r.Count = len(classes)
			}
			seen := map[query.Case]bool{}
			for c, err := range Stream(t.Context(), db, r) {
				if err != nil || !starts[c] || seen[c] {
					t.Fatalf("%+v: %v comes twice or should not come: %v", filter, c, err)
				}
				seen[c] = true
			}
			r.Count++
			_, err := chooseFiles(t.Context(), db, r, 1)
			if few, ok := errors.AsType[*TooFewError](err); !ok || few.Have != int64(r.Count-1) || len(seen) != r.Count-1 {
				t.Errorf("%+v: %d of %d came, and one more gives %v", filter, len(seen), r.Count-1, err)
			}
		}
	}
}
