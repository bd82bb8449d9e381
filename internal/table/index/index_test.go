package index

import (
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/exitgrid/exitgrid/game"
)

// The ways to place non-attacking wazirs on boards of size 2 to 8: OEIS A172225,
// A172226, A172227, A172228 and A178409.
var wazirs = map[int][7]int64{
	2: {2, 24, 96, 260, 570, 1092, 1904},
	3: {0, 22, 276, 1474, 5248, 14690, 35012},
	4: {0, 6, 405, 5024, 31320, 133544, 446421},
	5: {0, 1, 304, 10741, 127960, 870589, 4197456},
	6: {0, 0, 114, 14650, 368868, 4216498, 30222074},
}

func TestPlacementsEqualOEIS(t *testing.T) {
	labellings := int64(1)
	for pieces := 2; pieces <= game.MaxPieces; pieces++ {
		labellings *= int64(pieces)
		for i, ways := range wazirs[pieces] {
			size := i + 2
			if got := Placements(size, Cells(size))[pieces]; got != ways*labellings {
				t.Errorf("size %d with %d pieces has %d placements, want %d", size, pieces, got, ways*labellings)
			}
			if pieces+SlabPieces > MostPieces(size) {
				continue
			}
			if got := len(NewBoard(size, 0).Slabs(pieces + SlabPieces)); int64(got) != ways*labellings {
				t.Errorf("size %d has %d slabs for %d outer pieces, want %d", size, got, pieces, ways*labellings)
			}
		}
	}
}

func TestEveryExitHasOneClass(t *testing.T) {
	classes := 0
	for size := game.MinSize; size <= game.MaxSize; size++ {
		classes += len(Exits(size))
		for exit := range Cells(size).All() {
			if first := Class(size, exit); !slices.Contains(Exits(size), first) || NewBoard(size, exit).Fold[0].Cell(exit) != first {
				t.Errorf("exit %v of size %d is given %v", exit, size, first)
			}
		}
	}
	if classes != 19+10+10 {
		t.Errorf("there are %d classes", classes)
	}
}

func TestSlabsHoldEachPositionOnceInOrder(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 1))
	for range 40 {
		size, pieces := 2+r.IntN(4), 2+r.IntN(MaxPieces-1)
		if size == 5 {
			pieces = min(pieces, 4)
		}
		b := NewBoard(size, Exits(size)[r.IntN(len(Exits(size)))])
		var last, all, weighted int64 = -1, 0, 0
		for _, slab := range b.Slabs(pieces) {
			for sheet := range b.Sheets(pieces, &slab).All() {
				words := b.Words(pieces, &slab, sheet)
				for word := range words.All() {
					for cell := range (words.Apart(word) &^ Only(b.Exit)).All() {
						p, err := b.Position(pieces, &slab, cell, word, sheet)
						var key int64
						for i := pieces - 1; i >= 0; i-- {
							key = key<<cellBits | int64(p.Cell(i))
						}
						if key <= last || err != nil || p.IsStart() != b.StartWords(pieces, &slab, sheet).Has(word) {
							t.Fatalf("%v is out of order, or taken for what it is not: %v", p, err)
						}
						last, all, weighted = key, all+1, weighted+int64(slab.Weight)
					}
				}
			}
		}
		if want := Positions(size, b.Exit, Placements(size, b.Cells))[pieces]; all != want || weighted != want {
			t.Errorf("size %d, exit %v, %d pieces: %d positions, %d by weight, want %d", size, b.Exit, pieces, all, weighted, want)
		}
	}
}

func TestStoredBlocksHoldTheKeptSlabs(t *testing.T) {
	for size := game.MinSize; size <= game.MaxSize; size++ {
		for pieces := 1; pieces <= 5; pieces++ {
			b := NewBoard(size, Exits(size)[pieces%len(Exits(size))])
			var got []Slab
			for _, block := range b.Stored(pieces) {
				before := len(got)
				if got = b.AppendKept(got, pieces, block); len(got) == before {
					t.Errorf("size %d, %d pieces: block %d is empty", size, pieces, block)
				}
			}
			if !slices.Equal(got, slices.DeleteFunc(b.Slabs(pieces), func(s Slab) bool { return s.Weight == 0 })) {
				t.Errorf("size %d, %d pieces: the slabs differ", size, pieces)
			}
		}
	}
}

func TestThePictureOfASlab(t *testing.T) {
	b := NewBoard(4, game.At(1, 1))
	slab := b.Slabs(4)[3]
	words := b.Words(4, &slab, game.At(3, 1))
	if slab.Outer[0] != game.At(1, 4) || b.Sheets(4, &slab).Len() != 13 || words.Len() != 9 || words.Apart(game.At(3, 3)).Len() != 5 {
		t.Errorf("the slab is %+v, and the sheet %x", slab, words)
	}
}

func TestATransformMovesSetsAsItMovesCells(t *testing.T) {
	for size := game.MinSize; size <= game.MaxSize; size++ {
		for s := range game.Symmetries {
			transform := &transforms()[size][s]
			for c := range Cells(size).All() {
				if image := s.Cell(c, size); transform.Set(Only(c)) != Only(image) || transform.Cell(c) != image || transform.Inverse.Cell(image) != c {
					t.Fatalf("size %d, symmetry %d, cell %v", size, s, c)
				}
			}
		}
	}
}

func TestRankAndNthAreInverse(t *testing.T) {
	r := rand.New(rand.NewPCG(2, 2))
	for range 200 {
		s := Set(r.Uint64())
		for n, c := range slices.Collect(s.All()) {
			if s.Rank(c) != n || s.Nth(n) != c || !s.Has(c) {
				t.Fatalf("%x: cell %d is not of rank %d", s, c, n)
			}
		}
	}
}
