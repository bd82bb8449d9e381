package climb

import (
	"math"
	"testing"

	"github.com/exitgrid/exitgrid/internal/app/scope"
	"github.com/exitgrid/exitgrid/internal/app/starts"
	"github.com/exitgrid/exitgrid/internal/dev/fixture"
	"github.com/exitgrid/exitgrid/query"
	"github.com/exitgrid/exitgrid/store"
)

func TestManhattanSumsAreThoseOfAllStarts(t *testing.T) {
	tables := store.Tables(2, 4, 5)
	db, want := fixture.Open(t, fixture.Build(t, tables...)), map[starts.Shape]scope.Span{}
	for _, table := range tables {
		shape := starts.Shape{Size: table.Size, Pieces: table.Pieces}
		for c, err := range db.Starts(t.Context(), table, query.Filter{}) {
			fixture.Check(t, err)
			sums, met := want[shape]
			if !met {
				sums.Min = math.MaxInt
			}
			want[shape] = scope.Span{Min: min(sums.Min, c.Position.Manhattan()), Max: max(sums.Max, c.Position.Manhattan())}
		}
	}
	for shape, sums := range want {
		if got := manhattanSums(shape); got != sums {
			t.Errorf("%+v has the sums %v, not %v", shape, sums, got)
		}
	}
}
