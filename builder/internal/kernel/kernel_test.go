package kernel

import (
	"bytes"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/exitgrid/exitgrid/internal/table/coding"
	"github.com/exitgrid/exitgrid/internal/table/index"
	"github.com/exitgrid/exitgrid/internal/table/processor"
)

// eachKernel gives every kernel the same random boards, and holds its results to
// those of the plain one, which the builder's tests hold to plain search.
func eachKernel[T any](t *testing.T, equal func(a, b T) bool, run func(Kernel, *rand.Rand, *Board, Shape) T) {
	var kernels []Kernel
	for _, name := range processor.Kernels() {
		t.Setenv("EXITGRID_KERNEL", name)
		kernels = append(kernels, Chosen())
	}
	if len(kernels) == 1 {
		t.Skip("this processor runs only the plain kernel")
	}
	for seed := range uint64(1000) {
		var want T
		for i, k := range slices.Backward(kernels) {
			r := rand.New(rand.NewPCG(seed, 0))
			size := 2 + r.IntN(7)
			b := NewBoard(size, index.Exits(size)[r.IntN(len(index.Exits(size)))], 3)
			free := index.Cells(size) &^ sparse(r, 3)
			if got := run(k, r, b, Shape{free, free}); i == len(kernels)-1 {
				want = got
			} else if !equal(got, want) {
				t.Fatalf("seed %d: %s gives\n%v\nand go gives\n%v", seed, k.Name, got, want)
			}
		}
	}
}

// sparse returns a set with one cell in 2^n.
func sparse(r *rand.Rand, n int) index.Set {
	s := ^index.Set(0)
	for range n {
		s &= index.Set(r.Uint64())
	}
	return s
}

// randomBytes fills the legal placements with least to least+2, and the rest with anything.
func randomBytes(r *rand.Rand, b *Board, s Shape, least int) *Bytes {
	sheet := new(Bytes)
	for word := range (^index.Set(0)).All() {
		for c := range (^index.Set(0)).All() {
			if sheet[word][c] = byte(r.Uint32()); s.Words.Has(word) && b.Legal(s, word).Has(c) {
				sheet[word][c] = byte(least + r.IntN(3))
			}
		}
	}
	return sheet
}

func TestSweep(t *testing.T) {
	eachKernel(t, slices.Equal, func(k Kernel, r *rand.Rand, b *Board, s Shape) (results []index.Set) {
		job := &SweepJob{Shape: s, Reached: make([]index.Set, (MaxSources+2)*64), Sheet: b.BitsLen, Log: new(Entry)}
		job.Next = job
		// Several layers, so that the sheet is one that a sweep can leave.
		for range 6 {
			job.Seeds, job.Count = sparse(r, 4), r.IntN(MaxSources+1)
			for i := range job.Count {
				job.Sources[i] = (2 + i) * b.BitsLen
				source := job.Reached[job.Sources[i]:][:b.BitsLen]
				clear(source)
				for word := range index.Cells(b.size).All() {
					b.AddToWord(source, word, sparse(r, 13)&index.Cells(b.size))
				}
			}
			if k.Sweep(b, job) {
				results = append(results, 1)
			}
			results = append(results, job.Log[:EntryLen(job.Log[:])]...)
			// The memory on either side of the sheet must be left alone.
			for sheet := range MaxSources + 2 {
				for word := range index.Cells(b.size).All() {
					results = append(results, b.Word(job.Reached[sheet*b.BitsLen:], word))
				}
			}
		}
		return results
	})
}

func TestScatter(t *testing.T) {
	eachKernel(t, func(a, b *Bytes) bool { return *a == *b }, func(k Kernel, r *rand.Rand, b *Board, s Shape) *Bytes {
		var entry Entry
		for i := range entry {
			entry[i] = sparse(r, 1)
		}
		entry[1] &= entry[0]
		sheet := randomBytes(r, b, s, 0)
		k.Scatter(&entry, byte(r.IntN(coding.NoWin+1)), sheet)
		return sheet
	})
}

func TestResiduals(t *testing.T) {
	eachKernel(t, slices.Equal, func(k Kernel, r *rand.Rand, b *Board, s Shape) (results []int) {
		job := &ResidualJob{Shape: s, Sheet: randomBytes(r, b, s, 2), Base: new([64]byte), Count: r.IntN(5)}
		for c := range s.Free.All() {
			job.Base[c] = byte(r.IntN(3))
		}
		for i := range job.Count {
			job.Others[i] = randomBytes(r, b, s, 0)
		}
		for word := range k.Residuals(b, job).All() {
			for c := range job.Marks[word].All() {
				results = append(results, int(word), int(c), int(job.Residuals[word][c]))
			}
		}
		return results
	})
}

func TestGather(t *testing.T) {
	eachKernel(t, bytes.Equal, func(k Kernel, r *rand.Rand, b *Board, s Shape) []byte {
		stream := func() []byte { return make([]byte, 3, 64*65+3) }
		job := &GatherJob{
			Shape: s, Sheet: randomBytes(r, b, s, []int{0, 20, coding.NoWin - 2}[r.IntN(3)]), Starts: sparse(r, 1), Steps: r.IntN(50),
			Distances: stream(), StartDistances: stream(), StartDetours: stream(),
		}
		k.Gather(b, job)
		return bytes.Join([][]byte{job.Distances, job.StartDistances, job.StartDetours}, []byte("|"))
	})
}
