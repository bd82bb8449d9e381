package bestlines_test

import (
	"context"
	"errors"
	"math/big"
	"math/rand/v2"
	"testing"

	"github.com/exitgrid/exitgrid/game"
	"github.com/exitgrid/exitgrid/internal/dev/fixture"
	"github.com/exitgrid/exitgrid/internal/table/bestlines"
	"github.com/exitgrid/exitgrid/query"
	"github.com/exitgrid/exitgrid/store"
)

// searchForward counts the shortest wins by breadth-first search, with no table. It leaves
// out the positions that are too far from the exit to win in so many moves.
func searchForward(start game.Position, mostMoves int) *big.Int {
	layer, seen := map[game.Position]*big.Int{start: big.NewInt(1)}, map[game.Position]bool{start: true}
	for moves := 1; len(layer) > 0; moves++ {
		next := map[game.Position]*big.Int{}
		for p, count := range layer {
			if p.Won() {
				return count
			}
			for _, q := range p.Moves() {
				if !seen[q] && moves+q.Manhattan() <= mostMoves {
					seen[q], next[q] = true, new(big.Int)
				}
				if sum := next[q]; sum != nil {
					sum.Add(sum, count)
				}
			}
		}
		layer = next
	}
	return new(big.Int)
}

func counter(t *testing.T, tables ...store.Table) (bestlines.Counter, *query.DB) {
	db := fixture.Open(t, fixture.Build(t, tables...))
	return bestlines.Counter{Distance: db.Distance, LayerBytes: 1 << 30}, db
}

func TestCountsAgreeWithAForwardSearch(t *testing.T) {
	tables := store.Tables(2, 4, 4)
	c, db := counter(t, tables...)
	random, tried := rand.New(rand.NewPCG(1, 2)), 0
	for _, table := range tables {
		for start, err := range db.Positions(t.Context(), table, query.Filter{}) {
			fixture.Check(t, err)
			if table.Size == 4 && random.IntN(table.Pieces*table.Pieces*10) > 0 {
				continue
			}
			p := game.Symmetry(random.IntN(int(game.Symmetries))).Position(start.Position)
			got, err := c.Count(t.Context(), p)
			if want := searchForward(p, 1000); err != nil || got.Cmp(want) != 0 {
				t.Fatalf("%v has %v best lines (%v), want %v", p, got, err, want)
			}
			tried++
		}
	}
	if tried < 1000 {
		t.Errorf("only %d positions were tried", tried)
	}
}

func TestACountPasses64Bits(t *testing.T) {
	c, _ := counter(t, store.TableFor(8, 4, game.At(1, 1)))
	p := fixture.Position(t, "xooooooo/oooooooo/ooooooo1/oooooooo/oooooooo/oooo3ooo/oooooooo/o2oo4ooo")
	got, err := c.Count(t.Context(), p)
	if want := searchForward(p, p.Manhattan()); err != nil || got.Cmp(want) != 0 || want.BitLen() <= 64 {
		t.Errorf("got %v (%v), want %v, of %d bits", got, err, want, want.BitLen())
	}
}

func TestACountThatIsCutShortGivesNoNumber(t *testing.T) {
	c, _ := counter(t, store.TableFor(4, 2, game.At(1, 1)))
	p := fixture.Position(t, "xooo/oooo/ooo2/oo1o")
	ended, end := context.WithCancel(t.Context())
	end()
	if got, err := c.Count(ended, p); got != nil || !errors.Is(err, context.Canceled) {
		t.Errorf("after the context's end, got %v, %v", got, err)
	}
	c.LayerBytes = 16
	if got, err := c.Count(t.Context(), p); got != nil || !errors.Is(err, bestlines.ErrMemory) {
		t.Errorf("with no memory, got %v, %v", got, err)
	}
}
