package starts

import (
	"math"
	"math/rand/v2"
	"testing"

	"github.com/exitgrid/exitgrid/game"
	"github.com/exitgrid/exitgrid/solver"
)

func TestAWallIsUnsolvableOnEveryBoard(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 3034))
	for size := 3; size <= game.MaxSize; size++ {
		for _, pieces := range []int{size, size + 1} {
			p := Shape{size, pieces}.Walled(random)
			if distance, err := new(solver.Solver).Distance(t.Context(), p); err != nil || distance != game.Unsolvable || p.Pieces() != pieces {
				t.Errorf("%v: got %d, %v", p, distance, err)
			}
		}
	}
}

func TestUniformStartsAreEquallyLikely(t *testing.T) {
	const starts, each = 12 + 8 + 72, 400 // on 2×2 with one piece and with two, and on 3×3 with one
	random, drawn := rand.New(rand.NewPCG(1, 3034)), map[game.Position]int{}
	for range starts * each {
		drawn[Uniform(random, Shape{2, 1}, Shape{2, 2}, Shape{3, 1})]++
	}
	for p, n := range drawn {
		if len(drawn) != starts || math.Abs(float64(n-each)) > 4*math.Sqrt(each) {
			t.Fatalf("%v, one of %d starts, was drawn %d times", p, len(drawn), n)
		}
	}
}
