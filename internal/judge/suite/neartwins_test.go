package suite

import (
	"slices"
	"testing"

	"github.com/exitgrid/exitgrid/internal/app/starts"
	"github.com/exitgrid/exitgrid/internal/dev/fixture"
	"github.com/exitgrid/exitgrid/query"
	"github.com/exitgrid/exitgrid/store"
)

// differInOnePlace reports whether two cases differ in the size, the exit or one
// piece's cell, and in nothing else.
func differInOnePlace(a, b query.Case) bool {
	p, q := a.Position, b.Position
	differences := bit(p.Size() != q.Size()) + bit(p.Exit() != q.Exit())
	for i := range min(p.Pieces(), q.Pieces()) {
		differences += bit(p.Cell(i) != q.Cell(i))
	}
	return differences == 1 && p.Pieces() == q.Pieces()
}

func TestEachVariationGivesItsTwin(t *testing.T) {
	g := newGenerator(t, fixture.Open(t, fixture.Build(t, store.Tables(3, 4, 2)...)))
	p := fixture.Position(t, "2xo/oo1/ooo")
	twins := []string{"2xoo/oo1o/oooo/oooo", "2xoo/o1oo/oooo/oooo", "ooo/2xo/oo1", "2oo/oo1/xoo", "2xo/ooo/1oo", "1xo/ooo/ooo", "1xo/oo2/ooo"}
	for i, vary := range variations {
		got := g.startsAmong(vary(board{p.Size(), p.Exit(), starts.Cells(p)}, 0))
		if !slices.ContainsFunc(got, func(c query.Case) bool { return c.Position.String() == twins[i] }) {
			t.Errorf("variation %d gives %v, without %s", i, got, twins[i])
		}
	}
}
