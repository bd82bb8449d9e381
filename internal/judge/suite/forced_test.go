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

func everyImage(starts []*forcedStart, of class) map[query.Case]bool {
	images := map[query.Case]bool{}
	for _, f := range starts {
		for s := range game.Symmetries {
			if f.class == of {
				images[query.Case{Position: s.Position(f.Position), Distance: f.Distance}] = true
			}
		}
	}
	return images
}

// The figures are from separate counts of the contest's starts.
func TestEveryForcedStartIsFound(t *testing.T) {
	db := fixture.Open(t, fixture.Build(t))
	g := newGenerator(t, db)
	for _, stage := range stages[:2] {
		for c := range g.uniform(t.Context(), stage.from+1) {
			if g.emitted[c.Position] = struct{}{}; len(g.emitted) > stage.from {
				break
			}
		}
		g.growPool(t.Context())
	}
	detours, soleDetours, soleSteps := map[game.Position]bool{}, map[[6]int]bool{}, map[game.Position]bool{}
	for class := range classes {
		for c := range everyImage(g.pool.starts, class) {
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
	var p pool
	for _, text := range []string{"x1o/ooo/ooo", "xo1/ooo/ooo", "x1/oo", "xoo/oo1/ooo"} {
		p.starts = append(p.starts, &forcedStart{Case: query.Case{Position: fixture.Position(t, text)}})
	}
	sizes := func() (sizes []int) {
		for c := range p.rarestFirst(Seeded(1), func(f *forcedStart, keys []key) []key { return append(keys, keyOf(f.Position.Size())) }) {
			sizes = append(sizes, c.Position.Size())
		}
		return sizes
	}
	if got, want := sizes(), slices.Concat(slices.Repeat([]int{2, 3}, 8), slices.Repeat([]int{3}, 16)); !slices.Equal(got, want) {
		t.Errorf("the sizes come as %v", got)
	}
	p.taken = p.starts[2:3]
	if got := sizes(); !slices.Equal(got[:3], []int{3, 2, 3}) {
		t.Errorf("after another family has taken one of 2×2, the sizes come as %v", got)
	}
}

func TestATrapIsOnEveryBestLine(t *testing.T) {
	db := fixture.Open(t, fixture.Build(t, store.Tables(4, 4, 3)...))
	found := 0
	for _, of := range db.Tables() {
		table := newTable(db, of)
		for start, err := range db.Starts(t.Context(), of, query.Filter{}) {
			fixture.Check(t, err)
			for trap := range table.unavoidable(start) {
				layer := map[query.Case]bool{start: true}
				for range start.Distance - trap.Distance {
					next := map[query.Case]bool{}
					for c := range layer {
						for _, o := range bestOptions(t, db, c) {
							next[query.Case{Position: o.Position, Distance: o.Distance}] = true
						}
					}
					layer = next
				}
				if found++; len(layer) != 1 || !layer[trap] {
					t.Fatalf("from %v, the best lines pass through %v, not only %v", start, layer, trap)
				}
			}
		}
	}
	if found < 100 {
		t.Errorf("only %d positions are unavoidable", found)
	}
}
