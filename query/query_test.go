package query_test

import (
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"
	"sync"
	"testing"

	"github.com/exitgrid/exitgrid/game"
	"github.com/exitgrid/exitgrid/internal/dev/fixture"
	"github.com/exitgrid/exitgrid/query"
	"github.com/exitgrid/exitgrid/store"
)

func TestKnownAnswersAndTheirLines(t *testing.T) {
	cases := slices.Concat(fixture.Answers(t, "contest"), fixture.Answers(t, "beyond"))
	var tables []store.Table
	for _, c := range cases {
		tables = append(tables, store.TableFor(c.Position.Size(), c.Position.Pieces(), c.Position.Exit()))
	}
	db := fixture.Open(t, fixture.Build(t, tables...))
	if len(cases) != 1315+141 {
		t.Fatalf("there are %d cases", len(cases))
	}
	for _, c := range cases {
		for s := range game.Symmetries {
			if got, err := db.Distance(s.Position(c.Position)); got != c.Distance || err != nil {
				t.Fatalf("%v is %d, %v; want %d", s.Position(c.Position), got, err, c.Distance)
			}
		}
		_, line, err := db.Line(c.Position)
		fixture.Check(t, err)
		fixture.Replays(t, c, line)
	}
}

func TestOptionsAreBestFirstInTheUsersLabels(t *testing.T) {
	db := fixture.Open(t, fixture.Build(t, store.Tables(3, 3, 3)...))
	for text, want := range map[string]string{
		"4oo/ooo/o9x": "[{4R o4o/ooo/o9x 6} {9L 4oo/ooo/9ox 6} {4D ooo/4oo/o9x 8} {9U 4oo/o9o/oox 8} {9R 4oo/ooo/oo(9) 8}]",
		"xo1/o2o/3oo": "[]",
		"xo/oo":       "[]",
	} {
		options, err := db.Options(fixture.Position(t, text))
		if got := fmt.Sprint(options); got != want || err != nil {
			t.Errorf("%s has %s, %v", text, got, err)
		}
	}
}

func TestErrorsAreTyped(t *testing.T) {
	db := fixture.Open(t, fixture.Build(t, store.Tables(3, 3, 2)...))
	if _, err := db.Distance(game.Position{}); !errors.Is(err, game.ErrInvalid) {
		t.Errorf("the zero Position gives %v", err)
	}
	_, err := db.Options(fixture.Position(t, "3oo/o2o/xo1"))
	if e, ok := errors.AsType[*store.Error](err); !ok || !errors.Is(err, store.ErrNoTable) || e.Table != (store.Table{Size: 3, Pieces: 3}) {
		t.Errorf("a missing table gives %v", err)
	}
}

func TestManyGoroutinesShareASmallCache(t *testing.T) {
	const limit = 40 << 10
	db, cases := fixture.Open(t, fixture.Build(t)), fixture.Answers(t, "contest")
	db.SetMaxMemory(3 * limit)
	var readers sync.WaitGroup
	for i := range 8 {
		readers.Go(func() {
			for _, c := range slices.Concat(cases[i*100:], cases) {
				if got, err := db.Distance(c.Position); got != c.Distance || err != nil {
					t.Errorf("%v is %d, %v; want %d", c.Position, got, err, c.Distance)
				}
			}
		})
	}
	readers.Wait()
	if db.CachedBytes() == 0 || db.CachedBytes() > limit {
		t.Errorf("the cache holds %d bytes", db.CachedBytes())
	}
}

func TestALookupAllocatesNothing(t *testing.T) {
	db := fixture.Open(t, fixture.Build(t, store.TableFor(4, 8, game.At(1, 1))))
	for _, text := range []string{"x1oo/oooo/oooo/oooo", "x1o2/3o4o/oooo/oooo", "x1o2/3o4o/o5o6/oooo", "x1o2/3o4o/o5o6/7o8o"} {
		p := fixture.Position(t, text)
		if n := testing.AllocsPerRun(100, func() { _, _ = db.Distance(p) }); n != 0 {
			t.Errorf("%s takes %v allocations", text, n)
		}
	}
}

func BenchmarkDistance(b *testing.B) {
	db, cases := fixture.Open(b, fixture.Build(b)), fixture.Answers(b, "contest")
	for i := 0; b.Loop(); i++ {
		_, _ = db.Distance(cases[i%len(cases)].Position)
	}
}

// So many lookups raise their base, and the batch mixes sizes, exits and numbers of pieces.
func TestALargeBatchGivesWhatTheSlabsHold(t *testing.T) {
	tables := append(store.Tables(3, 4, 6), store.TableFor(5, 5, game.At(2, 2)))
	db := fixture.Open(t, fixture.Build(t, tables...))
	var cases []query.Case
	for _, table := range tables {
		table.Exit = table.Exits()[len(table.Exits())-1]
		n := 0
		for c, err := range db.Positions(t.Context(), table, query.Filter{}) {
			if fixture.Check(t, err); n%23 == 0 {
				cases = append(cases, c)
			}
			n++
		}
	}
	rand.New(rand.NewPCG(1, 2)).Shuffle(len(cases)-1, func(i, j int) { cases[i], cases[j] = cases[j], cases[i] })
	positions, distances := make([]game.Position, len(cases)), make([]int, len(cases))
	for i, c := range cases {
		positions[i] = c.Position
	}
	_, err := db.Distances(positions, distances)
	fixture.Check(t, err)
	for i, c := range cases {
		if alone, _ := db.Distance(c.Position); distances[i] != c.Distance || alone != c.Distance {
			t.Fatalf("%v is %d in a batch and %d alone; want %d", c.Position, distances[i], alone, c.Distance)
		}
	}
}

func TestABatchStopsAtItsFirstError(t *testing.T) {
	table := store.Table{Size: 4, Pieces: 6, Exit: game.At(1, 2)}
	db := fixture.Open(t, fixture.Build(t, table))
	var positions []game.Position
	var want []int
	for _, c := range collect(t, db.Starts(t.Context(), table, query.Filter{}), 3000) {
		positions, want = append(positions, c.Position), append(want, c.Distance)
	}
	for _, bad := range []int{len(positions), 2500, 7} {
		if bad < len(positions) {
			positions[bad] = fixture.Position(t, "x1/oo")
		}
		got := make([]int, len(positions))
		if n, err := db.Distances(positions, got); n != bad || errors.Is(err, store.ErrNoTable) != (bad < len(positions)) || !slices.Equal(got[:n], want[:n]) {
			t.Errorf("with position %d missing, it answers %d: %v", bad, n, err)
		}
	}
	if _, err := db.Distances(positions, nil); err == nil {
		t.Error("no room is no error")
	}
}

func TestWholeTablesAreReadInLittleMemory(t *testing.T) {
	table := store.Table{Size: 5, Pieces: 6, Exit: game.At(2, 2)}
	db := fixture.Open(t, fixture.Build(t, table))
	db.SetMaxMemory(1 << 20)
	if _, err := db.Prove(t.Context(), []store.Table{table}, query.ProofOptions{}); err != nil || db.CachedBytes() > 1<<20 {
		t.Errorf("%v, holding %d bytes", err, db.CachedBytes())
	}
}
