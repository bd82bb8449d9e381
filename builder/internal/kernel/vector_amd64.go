package kernel

import (
	"sync"

	"github.com/exitgrid/exitgrid/internal/table/index"
)

func accelerated(name string) (Kernel, bool) {
	fillShuffles()
	switch name {
	case "avx512":
		return Kernel{name, sweepAVX512, scatterAVX512, residualsAVX512, gatherAVX512}, true
	case "avx2":
		return Kernel{name, sweepAVX2, scatterAVX2, residualsAVX2, gatherAVX2}, true
	}
	return Kernel{}, false
}

// The byte shuffles between a packed row and a row of Bits. AVX2 uses their first 16 bytes.
var unpackRow, packRow [64]byte

// For a sheet that is packed by fives: where each byte of a row of Bits is in it, and where each of
// its bytes is in some row. Of these too, AVX2 uses the first 16 bytes.
var (
	unpackTight [tightSide][64]byte
	packTight   [128]byte
)

// AVX2 cannot compress a vector under a mask, so it looks up a shuffle that does.
var (
	packBytes [2][256][8]byte // for the first row of two, and for the second
	packWords [16][8]uint32
)

var fillShuffles = sync.OnceFunc(func() {
	const zero = 0x80 // to AVX2
	for i := range byte(len(unpackRow)) {
		unpackRow[i], packRow[i] = i/8*packedSide+i%8, i/packedSide*8+i%packedSide
		if i%8 >= packedSide {
			unpackRow[i] = zero
		}
		if i%8 >= tightSide {
			unpackTight[0][i] = zero
		}
	}
	for i := range tightSide * tightRow {
		row, inRow := i/tightRow, i/tightSide%tightSide*8+i%tightSide
		unpackTight[row][inRow], packTight[i] = byte(i), byte(inRow)
	}
	for mask := range index.Set(256) {
		for lane := range mask.All() {
			to := mask.Rank(lane)
			packBytes[0][mask][to], packBytes[1][mask][to] = byte(lane), byte(8+lane)
			if mask < 16 {
				packWords[mask][2*to], packWords[mask][2*to+1] = 2*uint32(lane), 2*uint32(lane)+1
			}
		}
	}
})

func sweepAVX512(b *Board, job *SweepJob) bool {
	switch b.side {
	case tightSide:
		return sweepFiveAVX512(b, job)
	case packedSide:
		return sweepSixAVX512(b, job)
	}
	return sweepEightAVX512(b, job)
}

func sweepFiveAVX512(b *Board, job *SweepJob) bool
func sweepSixAVX512(b *Board, job *SweepJob) bool
func sweepEightAVX512(b *Board, job *SweepJob) bool
func scatterAVX512(entry *Entry, value byte, sheet *Bytes)
func residualsAVX512(b *Board, job *ResidualJob) index.Set
func gatherAVX512(b *Board, job *GatherJob)

func sweepAVX2(b *Board, job *SweepJob) bool
func scatterAVX2(entry *Entry, value byte, sheet *Bytes)
func residualsAVX2(b *Board, job *ResidualJob) index.Set
func gatherAVX2(b *Board, job *GatherJob)
