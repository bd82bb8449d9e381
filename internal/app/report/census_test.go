package report

import (
	"slices"
	"strings"
	"testing"

	"github.com/exitgrid/exitgrid/internal/dev/fixture"
	"github.com/exitgrid/exitgrid/store"
)

func TestEveryRowOfTheKnownCensus(t *testing.T) {
	db := fixture.Open(t, fixture.Build(t, slices.Concat(store.Tables(2, 8, 4), store.Tables(3, 6, 5), store.Tables(4, 4, 6))...))
	c, err := TakeCensus(db, db.Tables())
	fixture.Check(t, err)
	got, want := strings.Split(c.TSV(), "\n"), strings.Split(string(fixture.Read(t, fixture.Path(t, "data/answers/census.tsv"))), "\n")
	for i := range min(len(got), len(want)) {
		if got[i] != want[i] {
			t.Fatalf("row %d is\n%s, not\n%s", i, got[i], want[i])
		}
	}
	if len(got) != len(want) {
		t.Errorf("there are %d rows, not %d", len(got), len(want))
	}
}
