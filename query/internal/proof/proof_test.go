package proof

import (
	"bytes"
	"fmt"
	"math/rand/v2"
	"testing"

	"github.com/exitgrid/exitgrid/internal/table/coding"
	"github.com/exitgrid/exitgrid/internal/table/index"
	"github.com/exitgrid/exitgrid/internal/table/processor"
	"github.com/exitgrid/exitgrid/internal/table/slabs"
)

func sheetOf(r *rand.Rand, values ...byte) *slabs.Sheet {
	s := new(slabs.Sheet)
	for i := range s {
		s[i] = values[r.IntN(len(values))]
	}
	return s
}

// Package query's tests hold the whole proof, with either kernels, to falsified tables.
func TestVectorKernelsEqualThePlainOnes(t *testing.T) {
	if !processor.UseAVX2() {
		t.Skip("only the plain kernels run here")
	}
	for seed := range uint64(300) {
		var results [2][]byte
		for i, k := range []kernels{plain, chosen()} {
			r := rand.New(rand.NewPCG(seed, 0))
			words := index.Set(r.Uint64()) >> (seed % 70)
			best, held := sheetOf(r, 0, 1, 2, 40, coding.NoWin), sheetOf(r, 0, 1, 5, coding.NoWin-1, coding.NoWin, slabs.Illegal)
			k.lower(best, held, words, slabs.WordOf(sheetOf(r, 0, 1, slabs.Illegal), 0))

			p := packing{held, slabs.WordOf(sheetOf(r, 0, 1, 7, 14), 0), r.IntN(60), 1 << r.IntN(64), make([]byte, 3, 5000), make([]byte, 1, 5000)}
			k.pack(&p, words)

			nearly := *best
			for range 40 {
				nearly[r.IntN(len(nearly))] = []byte{0, 1, slabs.Illegal}[r.IntN(3)]
			}
			wrong := k.settle(best, &nearly, words)

			moved := *held
			for range 40 {
				moved[r.IntN(len(moved))] = []byte{1, 2, 3, coding.NoWin, slabs.Illegal}[r.IntN(5)]
			}
			tooHigh := k.cross(best, &moved, held, words)
			results[i] = fmt.Append(nil, best, p.distances, p.detours, wrong, tooHigh)
		}
		if !bytes.Equal(results[0], results[1]) {
			t.Fatalf("seed %d differs", seed)
		}
	}
}
