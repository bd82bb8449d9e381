package coding

import (
	"bytes"
	"hash/crc32"
	"math/rand/v2"
	"runtime"
	"slices"
	"testing"

	"github.com/exitgrid/exitgrid/game"
	"github.com/exitgrid/exitgrid/internal/table/catalogue"
	"github.com/exitgrid/exitgrid/internal/table/index"
)

// legalResiduals returns residuals at some of a block's positions, in clumps as real ones are.
func legalResiduals(r *rand.Rand, at Place, chance float64) map[place]uint8 {
	t, residuals := at.Table, map[place]uint8{}
	board := index.NewBoard(t.Size, t.Exit)
	for _, slab := range board.AppendKept(nil, t.Pieces, at.Number) {
		_, inBlock := index.InBlock(t.Size, t.Pieces, int(slab.Number))
		for sheet := range board.Sheets(t.Pieces, &slab).All() {
			for word := range board.Words(t.Pieces, &slab, sheet).All() {
				if r.Float64() > chance {
					continue
				}
				for cell := range (board.Cells & index.Set(r.Uint64()&r.Uint64())).All() {
					if _, err := board.Position(t.Pieces, &slab, cell, word, sheet); err == nil {
						residuals[place{inBlock, sheet, word, cell}] = []uint8{1, 1, 1, 1, 2, 3, layers, layers + 1, 100, NoWin}[r.IntN(10)]
					}
				}
			}
		}
	}
	return residuals
}

func randomPlace(r *rand.Rand, size int) Place {
	exits := index.Exits(size)
	for {
		t := catalogue.Table{Size: size, Pieces: 1 + r.IntN(5), Exit: exits[r.IntN(len(exits))]}
		if blocks := catalogue.Blocks(t); len(blocks) > 0 {
			return Place{t, blocks[r.IntN(len(blocks))]}
		}
	}
}

func TestCompactBlocksGiveTheSamePatternsBack(t *testing.T) {
	r, e := rand.New(rand.NewPCG(3, 3)), new(Encoder)
	for range 60 {
		at := randomPlace(r, 2+r.IntN(7))
		patterns := encode(e, at.Table.Size, at.Slabs(), legalResiduals(r, at, r.Float64()*8/float64(at.Table.Size*at.Table.Size*at.Table.Size)))
		coded, err := Patterns.Recode(Compact, patterns, at)
		if err != nil {
			t.Fatal(err)
		}
		if back, err := Compact.Recode(Patterns, coded, at); err != nil || !bytes.Equal(back, patterns) {
			t.Fatalf("%v comes back otherwise: %v", at, err)
		}
		if _, err := Compact.Decode(append(coded, 0), at); err == nil {
			t.Fatalf("%v is accepted with a byte more", at)
		}
		// Half of a block may be another whole one. Its checksum tells them apart.
		if half, err := Compact.Recode(Patterns, coded[:len(coded)/2], at); err == nil && bytes.Equal(half, patterns) {
			t.Fatalf("%v comes back from half of its bytes", at)
		}
	}
}

// This is the example of compact.go.
func TestTheCompactWorkedExample(t *testing.T) {
	at := Place{Table: catalogue.Table{Size: 2, Pieces: 2, Exit: game.At(1, 1)}}
	patterns := encode(new(Encoder), 2, 1, map[place]uint8{{0, game.At(1, 1), game.At(1, 1), game.At(2, 2)}: 1})
	block, err := Patterns.Decode(patterns, at)
	if err != nil {
		t.Fatal(err)
	}
	type decision struct {
		chance uint16
		yes    bool
	}
	var made []decision
	Observe(block, at, func(table int, contexts []uint16, yes bool) {
		logOdds := 0
		for i, context := range contexts {
			logOdds += int(int8(weights[(table+i)<<contextBits+int(context)]))
		}
		made = append(made, decision{chanceOf(logOdds), yes})
	})
	if !slices.Equal(made, []decision{{32768, true}, {13023, true}, {32768, false}, {32768, false}, {32768, false}}) {
		t.Errorf("the decisions are %v", made)
	}
	if coded, err := Patterns.Recode(Compact, patterns, at); err != nil || !bytes.Equal(coded, []byte{0x17}) {
		t.Errorf("the block is % x, %v", coded, err)
	}
}

func TestTheWeightsAreThoseOfFormat2(t *testing.T) {
	if sum := crc32.ChecksumIEEE([]byte(weights)); len(weights) != 2*tablesInSet<<contextBits || sum != 0x3e6d7d09 {
		t.Errorf("there are %d, with the checksum %#x", len(weights), sum)
	}
}

// Whatever is accepted must be residuals that survive another round.
func FuzzCompact(f *testing.F) {
	for seed := range uint64(12) {
		r := rand.New(rand.NewPCG(seed, 0))
		at := randomPlace(r, 2+r.IntN(4))
		coded, _ := Patterns.Recode(Compact, encode(new(Encoder), at.Table.Size, at.Slabs(), legalResiduals(r, at, 0.02)), at)
		f.Add(coded, seed)
		f.Add(bytes.Repeat([]byte{byte(seed % 2 * 0xff)}, 50), seed)
	}
	f.Fuzz(func(t *testing.T, coded []byte, seed uint64) {
		r := rand.New(rand.NewPCG(seed, 0))
		at := randomPlace(r, 2+r.IntN(4))
		patterns, err := Compact.Recode(Patterns, coded, at)
		if err != nil {
			return
		}
		again, err := Patterns.Recode(Compact, patterns, at)
		if err != nil {
			t.Fatal(err)
		}
		if back, err := Compact.Recode(Patterns, again, at); err != nil || !bytes.Equal(back, patterns) {
			t.Fatalf("what was accepted comes back otherwise: %v", err)
		}
	})
}

// Zeros say yes to every decision, and so ask for the most work and memory that a block can.
func TestAHostileCompactBlockIsSoonRefused(t *testing.T) {
	at := Place{catalogue.Table{Size: 8, Pieces: 4}, 0}
	for _, coded := range [][]byte{nil, make([]byte, 100), bytes.Repeat([]byte{0xff}, 1<<20)} {
		var before, after runtime.MemStats
		runtime.ReadMemStats(&before)
		_, err := Compact.Decode(coded, at)
		if runtime.ReadMemStats(&after); err == nil || after.TotalAlloc-before.TotalAlloc > 8<<20 {
			t.Errorf("%d bytes give %v, and take %d", len(coded), err, after.TotalAlloc-before.TotalAlloc)
		}
	}
}
