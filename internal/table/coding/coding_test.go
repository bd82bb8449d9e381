package coding

import (
	"bytes"
	"maps"
	"math/rand/v2"
	"testing"

	"github.com/exitgrid/exitgrid/game"
	"github.com/exitgrid/exitgrid/internal/table/catalogue"
	"github.com/exitgrid/exitgrid/internal/table/index"
)

type place struct {
	slab              int
	sheet, word, cell game.Cell
}

func blockOf(size, pieces int) Place {
	return Place{Table: catalogue.Table{Size: size, Pieces: pieces}}
}

func encode(e *Encoder, size, slabs int, residuals map[place]uint8) []byte {
	for slab := range slabs {
		for sheet := range index.Cells(size).All() {
			var marked index.Set
			var marks [64]index.Set
			var values [64][64]byte
			for at, residual := range residuals {
				if at.slab == slab && at.sheet == sheet {
					marked |= index.Only(at.word)
					marks[at.word] |= index.Only(at.cell)
					values[at.word][at.cell] = residual
				}
			}
			e.Add(slab, sheet, marked, &marks, &values)
		}
	}
	return e.Finish(slabs)
}

// everyResidual reads a block both ways, and returns the residuals other than 0.
func everyResidual(t *testing.T, b *Block, size, slabs int) map[place]uint8 {
	found, listed, cells := map[place]uint8{}, 0, index.Cells(size)
	for slab := range slabs {
		for sheet := range cells.All() {
			for word := range cells.All() {
				for cell := range cells.All() {
					if residual := b.Residual(slab, sheet, word, cell); residual != 0 {
						found[place{slab, sheet, word, cell}] = residual
					}
				}
			}
			words, references := b.Words(slab, sheet)
			for word := range words.All() {
				marked, residuals := b.Pattern(references[words.Rank(word)])
				for cell := range marked.All() {
					residual := uint8(1)
					if residuals != nil {
						residual = residuals[marked.Rank(cell)]
					}
					if listed++; found[place{slab, sheet, word, cell}] != residual || residual > NoWin || b.Marks(slab, sheet, word) != 1 {
						t.Fatalf("the sheet lists %d at %v and %v", residual, word, cell)
					}
				}
			}
		}
	}
	if listed != len(found) {
		t.Fatalf("the sheets list %d residuals of %d", listed, len(found))
	}
	return found
}

func TestTheWorkedExample(t *testing.T) {
	got := encode(new(Encoder), 3, 1, map[place]uint8{{0, game.At(1, 3), game.At(2, 1), game.At(3, 2)}: 1})
	if want := []byte{0x01, 0x01, 0x04, 0x02, 0x01, 0x04, 0x02}; !bytes.Equal(got, want) {
		t.Errorf("got % x, want % x", got, want)
	}
}

func randomResiduals(r *rand.Rand, size, slabs, n int) map[place]uint8 {
	cell := func() game.Cell { return game.At(1+r.IntN(size), 1+r.IntN(size)) }
	residuals := map[place]uint8{}
	for range n {
		residuals[place{r.IntN(slabs), cell(), cell(), cell()}] = []uint8{1, 1, 1, 2, NoWin}[r.IntN(5)]
	}
	return residuals
}

func TestBlocksSurviveCoding(t *testing.T) {
	r, e := rand.New(rand.NewPCG(1, 1)), new(Encoder)
	for range 60 {
		size := 2 + r.IntN(7)
		at := blockOf(size, 3+r.IntN(2))
		slabs := at.Slabs()
		want := randomResiduals(r, size, slabs, r.IntN(1<<r.IntN(13)))
		coded := encode(e, size, slabs, want)
		block, err := Patterns.Decode(coded, at)
		if err != nil {
			t.Fatal(err)
		}
		if got := everyResidual(t, block, size, slabs); !maps.Equal(got, want) {
			t.Fatalf("%d residuals came back as %d others", len(want), len(got))
		}
		for _, wrong := range [][]byte{coded[:r.IntN(len(coded))], append(coded, 0)} {
			if _, err := Patterns.Decode(wrong, at); err == nil {
				t.Fatalf("%d bytes of a block of %d are accepted", len(wrong), len(coded))
			}
		}
	}
}

func FuzzDecode(f *testing.F) {
	r := rand.New(rand.NewPCG(2, 2))
	for n := range 8 {
		f.Add(encode(new(Encoder), 4, 8, randomResiduals(r, 4, 8, 5*n)), uint8(2))
	}
	f.Fuzz(func(t *testing.T, coded []byte, shape uint8) {
		at := blockOf(2+int(shape%7), 4)
		if block, err := Patterns.Decode(coded, at); err == nil {
			everyResidual(t, block, at.Table.Size, at.Slabs())
		}
	})
}
