package oracle

import (
	"errors"
	"testing"

	"github.com/exitgrid/exitgrid/game"
	"github.com/exitgrid/exitgrid/internal/dev/fixture"
	"github.com/exitgrid/exitgrid/solver"
)

func TestADistanceIsSearchedForUntilItIsFound(t *testing.T) {
	p, searches := fixture.Position(t, "x2o/ooo/oo1"), 0
	by := &solver.Solver{MaxMemory: 1}
	o := BySearch(t.Context(), by, func(game.Position) { searches++ })
	if _, err := o.Distance(p); !errors.Is(err, solver.ErrMemory) {
		t.Fatalf("with no memory: %v", err)
	}
	by.MaxMemory = 0
	for range 2 {
		if distance, err := o.Distance(p); distance != 7 || err != nil || searches != 2 {
			t.Errorf("%d after %d searches: %v", distance, searches, err)
		}
	}
}
