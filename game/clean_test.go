package game

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/exitgrid/exitgrid/internal/text"
)

// crowded returns a start with so many pieces.
func crowded(r *rand.Rand, size, pieces int) Position {
	for {
		// Cells of one colour of a chessboard are never adjacent.
		var cells []Cell
		for i := range size * size {
			if (i/size+i%size)%2 == 0 {
				cells = append(cells, At(1+i/size, 1+i%size))
			}
		}
		r.Shuffle(len(cells), func(i, j int) { cells[i], cells[j] = cells[j], cells[i] })
		if p, err := NewPosition(size, At(1+r.IntN(size), 1+r.IntN(size)), cells[:pieces]...); err == nil && p.IsStart() {
			return p
		}
	}
}

func TestEveryNumberOfPiecesIsReadEveryWay(t *testing.T) {
	r := rand.New(rand.NewPCG(9, 9))
	var want []Position
	var notation string
	for size := MinSize; size <= MaxSize; size++ {
		for pieces := 1; pieces <= min(MaxOnBoard, (size*size+1)/2); pieces++ {
			for range 10 {
				want = append(want, crowded(r, size, pieces))
				notation += want[len(want)-1].String() + "\n"
			}
		}
	}
	file, err := FormatJudge(want)
	if err != nil {
		t.Fatal(err)
	}
	judge := string(file)
	strict := NewReader(strings.NewReader(judge))
	strict.Strict, strict.Limits = true, Limits{MaxSize: MaxSize, MaxPieces: MaxOnBoard, MaxCases: len(want)}
	for way, got := range map[string]reading{
		"LF": read(t, judge), "CRLF": read(t, strings.ReplaceAll(judge, "\n", "\r\n")), "notation": read(t, notation), "strictly": drain(strict),
	} {
		if got.err != nil || !slices.Equal(got.positions, want) {
			t.Errorf("%s: %d of %d positions, %v", way, len(got.positions), len(want), got.err)
		}
	}
}

func TestFastPathKnowsWhichPiecesAreAdjacent(t *testing.T) {
	const cells = MaxSize * MaxSize
	for a := range Cell(cells) {
		for b := range a {
			exit := Cell(0)
			for exit == a || exit == b {
				exit++
			}
			want, err := NewPosition(MaxSize, exit, a, b)
			packed := uint64(exit) | uint64(a)<<cellBits | uint64(b)<<(2*cellBits)
			got, ok := fromClean(text.CleanCase{Size: MaxSize, Pieces: 2, Cells: packed, Marked: exit.bit() | a.bit() | b.bit()})
			if ok != (err == nil) || ok && got != want {
				t.Errorf("pieces on %v and %v give %v, %v; want %v, %v", a, b, got, ok, want, err)
			}
		}
	}
}

func TestFastPathRefusesWhatTokensDo(t *testing.T) {
	r, refused := rand.New(rand.NewPCG(6, 6)), 0
	for seed := range uint64(1500) {
		_, text := randomFile(seed, 10)
		slipped := []byte(text)
		slipped[r.IntN(len(text)/2)] = "ox0123456789 \r\nk\xef"[r.IntN(17)]
		if read(t, string(slipped)).err != nil {
			refused++
		}
	}
	if refused < 500 {
		t.Errorf("only %d slips were refused", refused)
	}
}

func TestReaderAllocatesNothingForACleanCase(t *testing.T) {
	_, text := randomFile(7, 3000)
	r := NewReader(strings.NewReader(text))
	if allocations := testing.AllocsPerRun(2000, func() { _, _ = r.Read() }); allocations != 0 || r.err != nil {
		t.Errorf("%v allocations a case, %v", allocations, r.err)
	}
}

// BenchmarkReader reads a million cases in each form.
func BenchmarkReader(b *testing.B) {
	const distinct, copies = 10_000, 100
	starts, judge := randomFile(9, distinct)
	_, cases, _ := strings.Cut(judge, "\n")
	each := func(format string) string {
		var lines strings.Builder
		for _, p := range starts {
			fmt.Fprintf(&lines, format, p)
		}
		return lines.String()
	}
	for _, form := range []struct{ name, head, body string }{
		{"judge", "1000000\n", cases + "\n"},
		{"CRLF", "1000000\r\n", strings.ReplaceAll(cases+"\n", "\n", "\r\n")},
		{"notation", "", each("%v\n")},
		{"TSV", "position\tdistance\n", each("%v\t12\n")},
		{"JSON", "", each(`{"position":"%v","distance":12}` + "\n")},
	} {
		b.Run(form.name, func(b *testing.B) {
			text := form.head + strings.Repeat(form.body, copies)
			b.SetBytes(int64(len(text)))
			b.ReportAllocs()
			for b.Loop() {
				r, read := NewReader(strings.NewReader(text)), 0
				for _, err := r.Read(); err == nil; _, err = r.Read() {
					read++
				}
				if read != distinct*copies {
					b.Fatalf("%d cases, then %v", read, r.err)
				}
			}
		})
	}
}
