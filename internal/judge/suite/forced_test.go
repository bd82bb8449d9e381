package suite

import (
	"slices"
	"testing"

	"github.com/exitgrid/exitgrid/game"
	"github.com/exitgrid/exitgrid/internal/dev/fixture"
	"github.com/exitgrid/exitgrid/query"
	"github.com/exitgrid/exitgrid/store"
)

func newGenerator(t *testing.T, db *query.DB) *generator {
	entries, err := db.Entries(db.Tables())
	fixture.Check(t, err)
	return &generator{request: Request{Tables: db.Tables()}, random: Seeded(1), db: db, entries: entries, emitted: map[game.Position]struct{}{}}
}

func bestOptions(t *testing.T, db *query.DB, c query.Case) []query.Option {
	options, err := db.Options(c.Position)
	fixture.Check(t, err)
	return slices.DeleteFunc(options, func(o query.Option) bool { return o.Distance != c.Distance-1 })
}

func isDetour(c query.Case, o query.Option) bool {
	return o.Position.Manhattan() > c.Position.Manhattan()
}

// checkClass holds a start's class against all its options.
func checkClass(t *testing.T, db *query.DB, c query.Case, got class) {
	options, err := db.Options(c.Position)
	fixture.Check(t, err)
	best, want := bestOptions(t, db, c), forcedDetour
	if len(best) == 0 || !c.Position.IsStart() {
		t.Fatalf("%v is no start, or has no best move", c)
	}
	if piece := best[0].Move.Piece; slices.ContainsFunc(best, func(o query.Option) bool { return !isDetour(c, o) }) {
		if want = forcedPiece; slices.ContainsFunc(best, func(o query.Option) bool { return o.Move.Piece != piece }) {
			t.Fatalf("%v is not forced: %v", c, best)
		}
		if slices.ContainsFunc(options[len(best):], func(o query.Option) bool { return o.Move.Piece == piece && !isDetour(c, o) }) {
			want = forcedDirection
		}
	}
	if got != want {
		t.Fatalf("%v is of class %d, not %d", c, want, got)
	}
}

// The figures are from separate counts of the contest's starts.
func TestEveryForcedStartIsFound(t *testing.T) {
	db := fixture.Open(t, fixture.Build(t))
	g := newGenerator(t, db)
	for _, stage := range stages[:3] {
		for c := range g.uniform(t.Context(), stage.from+1) {
			if g.emitted[c.Position] = struct{}{}; len(g.emitted) > stage.from {
				break
			}
		}
		g.growPool(t.Context())
	}
	detours, soleDetours, soleSteps := map[game.Position]bool{}, map[[6]int]bool{}, map[game.Position]bool{}
	for class := range classes {
		for c := range rarestFirst(g.pool.starts, class, groupings[0]) {
			p := c.Position
			if table := store.TableFor(p.Size(), p.Pieces(), p.Exit()); table.Exit == p.Exit() {
				checkClass(t, db, c, class)
			} else if class != forcedDetour {
				continue
			}
			best := bestOptions(t, db, c)
			if class == forcedDetour {
				detours[p] = true
			}
			if move := best[0].Move; len(best) == 1 && class == forcedDetour {
				soleDetours[[6]int{p.Size(), p.Pieces(), int(p.Exit()), move.Piece, int(p.Cell(move.Piece - 1)), int(move.Direction)}] = true
			} else if len(best) == 1 && p.Pieces() > 1 {
				soleSteps[p] = true
			}
		}
	}
	if len(soleDetours) != 11_228 || len(detours) != 308_792 || len(soleSteps) != 90_256 || len(g.pool.unread) > 0 || g.err != nil {
		t.Errorf("%d sole detours in %d forced starts, and %d sole free steps at one exit: %v", len(soleDetours), len(detours), len(soleSteps), g.err)
	}
}

func TestPlayingFindsForcedStartsWithoutReading(t *testing.T) {
	db := fixture.Open(t, fixture.Build(t, store.TableFor(6, 5, game.At(1, 1))))
	g := newGenerator(t, db)
	g.growPool(t.Context())
	var counts [classes]int
	for _, f := range g.pool.starts {
		if checkClass(t, db, f.Case, f.class); f.Position.Pieces() == 5 {
			counts[f.class]++
		}
	}
	if slices.Min(counts[:]) < 10 || g.err != nil {
		t.Errorf("the classes have %v starts of five pieces: %v", counts, g.err)
	}
}

func TestTheSmallestGroupComesFirst(t *testing.T) {
	var starts []forcedStart
	for _, text := range []string{"x1o/ooo/ooo", "xo1/ooo/ooo", "x1/oo", "xoo/oo1/ooo"} {
		starts = append(starts, forcedStart{Case: query.Case{Position: fixture.Position(t, text)}})
	}
	var sizes []int
	for c := range rarestFirst(starts, forcedDetour, func(f *forcedStart) key { return key{f.Position.Size()} }) {
		sizes = append(sizes, c.Position.Size())
	}
	if want := slices.Concat(slices.Repeat([]int{2, 3}, 8), slices.Repeat([]int{3}, 16)); !slices.Equal(sizes, want) {
		t.Errorf("the sizes come as %v", sizes)
	}
}
