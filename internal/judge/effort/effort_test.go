package effort

import (
	"slices"
	"testing"
	"time"

	"github.com/exitgrid/exitgrid/game"
	"github.com/exitgrid/exitgrid/internal/dev/fixture"
	"github.com/exitgrid/exitgrid/query"
	"github.com/exitgrid/exitgrid/store"
)

// placements counts where the pieces from one on can get to, each by itself, with at most so many detours.
func placements(p game.Position, piece, detours int) (n int64) {
	if detours < 0 {
		return 0
	} else if piece == p.Pieces() {
		return 1
	}
	for i := range p.Size() * p.Size() {
		from, to := p.Cell(piece), game.At(1+i/p.Size(), 1+i%p.Size())
		n += placements(p, piece+1, detours-(from.Steps(to)+to.Steps(p.Exit())-from.Steps(p.Exit()))/2)
	}
	return n
}

func TestTheGreatestAreThoseOfAPlainCount(t *testing.T) {
	db := fixture.Open(t, fixture.Build(t, store.Tables(3, 4, 3)...))
	var want []int64
	for _, table := range db.Tables() {
		for c, err := range db.Starts(t.Context(), table, query.Filter{}) {
			if fixture.Check(t, err); c.Position == c.Position.Canonical() {
				want = append(want, placements(c.Position, 0, c.Detours()-1))
			}
		}
	}
	slices.Sort(want)
	kinds, err := Read(t.Context(), db, db.Tables(), 30)
	fixture.Check(t, err)
	got := Greatest(kinds, 30)
	for i, s := range got {
		if s.Effort != want[len(want)-1-i] || s.Effort != placements(s.Position, 0, s.Detours()-1) || len(got) != 30 {
			t.Fatalf("number %d of %d is %v, and should have %d", i+1, len(got), s, want[len(want)-1-i])
		}
	}
}

func TestAFileHasAsMuchEffortAsItsLimitAllows(t *testing.T) {
	db := fixture.Open(t, fixture.Build(t, store.Tables(4, 4, 3)...))
	for limit, full := range map[time.Duration]bool{time.Second: true, time.Millisecond: false} {
		cases, err := File(t.Context(), db, db.Tables(), 1, limit)
		fixture.Check(t, err)
		sum, distinct := int64(0), map[game.Position]bool{}
		for _, c := range cases {
			sum, distinct[c.Position.Canonical()] = sum+placements(c.Position, 0, c.Detours()-1), true
		}
		if len(cases) == 0 || (len(distinct) == game.ContestCases) != full || float64(sum) > perSecond*limit.Seconds() {
			t.Errorf("%v has %d cases, with an effort of %d", limit, len(distinct), sum)
		}
	}
}
