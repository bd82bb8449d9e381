package query_test

import (
	"math"
	"math/rand/v2"
	"testing"

	"github.com/exitgrid/exitgrid/game"
	"github.com/exitgrid/exitgrid/internal/dev/fixture"
	"github.com/exitgrid/exitgrid/query"
	"github.com/exitgrid/exitgrid/store"
)

// A group is the starts with one exit and one cell of the largest piece, and so one slab.
type group struct{ exit, largest game.Cell }

func groupOf(p game.Position) group { return group{p.Exit(), p.Cell(p.Pieces() - 1)} }

// deviation draws n starts again and again, and returns how many standard deviations the
// chi-square over the groups is from its mean. Each draw is tested by itself: a draw from a
// few random slabs is lumpy, though many such draws add up to a uniform one.
func deviation(t *testing.T, sizes map[group]float64, total float64, n int, draw func() ([]query.Case, error)) float64 {
	var sum, mean, variance float64
	for range min(1+20_000/n, 40) {
		cases, err := draw()
		if fixture.Check(t, err); len(cases) != n {
			t.Fatalf("drew %d of %d", len(cases), n)
		}
		drawn := map[group]float64{}
		for _, c := range cases {
			drawn[groupOf(c.Position)]++
		}
		// Drawing without replacement narrows the spread by this factor.
		narrowing := (total - float64(n)) / (total - 1)
		for g, size := range sizes {
			expected := size * float64(n) / total
			excess := drawn[g] - expected
			sum += excess * excess / expected / narrowing
			variance += 2 + 1/expected/narrowing
		}
		mean += float64(len(sizes) - 1)
	}
	return (sum - mean) / math.Sqrt(variance)
}

func TestSampleIsUniformOnBothSidesOfEachChangeOfMethod(t *testing.T) {
	table := store.TableFor(6, 4, game.At(1, 2))
	tables := []store.Table{table}
	db := fixture.Open(t, fixture.Build(t, table))
	entry, err := db.Entry(table)
	fixture.Check(t, err)
	changes := 0
	for _, f := range []query.Filter{
		query.Only(query.ByDetours, 4), {By: query.ByDetours, Min: 5, Max: 99}, {By: query.ByDistance, Min: 30, Max: 99},
	} {
		sizes, total := map[group]float64{}, float64(f.Count(entry))
		for _, exit := range table.Exits() {
			for c, err := range db.Starts(t.Context(), store.Table{Size: 6, Pieces: 4, Exit: exit}, f) {
				fixture.Check(t, err)
				sizes[groupOf(c.Position)]++
			}
		}
		counts, guessed := []int{int(total) / 2, int(total)/2 + 1}, true
		for n := 1; n <= int(total); n++ {
			guesses, err := query.Guesses(db, entry, f, n)
			if fixture.Check(t, err); guesses != guessed {
				counts, guessed, changes = append(counts, max(n-1, 1), n), guesses, changes+1
			}
		}
		for _, n := range counts {
			r := rand.New(rand.NewPCG(uint64(n), 1))
			z := deviation(t, sizes, total, n, func() ([]query.Case, error) { return db.Sample(t.Context(), r, tables, f, n) })
			if t.Logf("%v: %d of %v: %.1f", f, n, total, z); math.Abs(z) > 4 {
				t.Errorf("%v: a draw of %d is %.1f standard deviations from uniform", f, n, z)
			}
		}
	}
	if changes < 3 {
		t.Errorf("the method changed only %d times", changes)
	}
}
