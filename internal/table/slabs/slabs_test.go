package slabs

import (
	"math/rand/v2"
	"testing"

	"github.com/exitgrid/exitgrid/internal/table/coding"
	"github.com/exitgrid/exitgrid/internal/table/index"
	"github.com/exitgrid/exitgrid/internal/table/processor"
)

func randomSheet(r *rand.Rand) *Sheet {
	s := new(Sheet)
	for i := range s {
		s[i] = []byte{0, 0, 1, 2, 3, 9, coding.NoWin - 1, coding.NoWin, Illegal}[r.IntN(9)]
	}
	return s
}

// The plain kernels are held to the lookup by the tests of package query.
func TestVectorKernelsEqualThePlainOnes(t *testing.T) {
	if !processor.UseAVX2() {
		t.Skip("only the plain kernels run here")
	}
	r, vector := rand.New(rand.NewPCG(1, 1)), chosen()
	for round := range 200 {
		p := &prediction{words: index.Set(r.Uint64()) >> (round % 70), base: WordOf(randomSheet(r), 0)}
		for p.count = 0; p.count < round%(len(p.others)+1); p.count++ {
			p.others[p.count] = randomSheet(r)
		}
		var marks [index.SetCells]index.Set
		for i := range marks {
			marks[i] = index.Set(r.Uint64())
		}
		got := randomSheet(r)
		want, raised := *got, index.Set(r.Uint64())>>(round%67)
		vector.predict(p, got)
		plain.predict(p, &want)
		vector.raise(got, raised, &marks)
		plain.raise(&want, raised, &marks)
		a, b, c := WordOf(got, 60), WordOf(got, 61), WordOf(got, 62)
		if *got != want || vector.between(a, b, c) != plain.between(a, b, c) {
			t.Fatalf("round %d differs", round)
		}
	}
}
