// Package kernel holds the builder's hot loops, most of them over one sheet (see
// package index): in plain Go, and in assembly for the processors that have it.
//
//	Sweep      grow the sheet's reached positions by one layer, and log the change
//	Scatter    write a logged change out as a byte a position
//	Residuals  subtract what the table of one piece fewer predicts
//	Gather     pack the distances of the legal positions
//
// The assembly checks no bounds. Each job says what room it needs.
package kernel

import (
	"github.com/exitgrid/exitgrid/game"
	"github.com/exitgrid/exitgrid/internal/table/index"
	"github.com/exitgrid/exitgrid/internal/table/processor"
)

// Bits is a sheet with a bit a placement: a word for each cell of piece 2. Between
// sweeps it is stored as packed.go tells.
type Bits = [64]index.Set

// Bytes is a sheet with a byte of detours a placement. The bytes of illegal
// placements mean nothing.
type Bytes = [64][64]byte

// NoDistance is the distance of an unsolvable placement, whose detours are coding.NoWin.
const NoDistance = 255

// An Entry logs one change to a sheet:
//
//	the words that changed
//	those of them that still lack a legal placement
//	the new value of each of the latter, in order
//
// It has room past the longest entry for one vector store.
type Entry = [2 + 64 + 8]index.Set

// EntryLen returns how many words of an entry are in use.
func EntryLen(entry []index.Set) int { return 2 + entry[1].Len() }

// ReachedIn returns what an entry, which may be nil, says of a word: nothing, some cells,
// or every cell.
func ReachedIn(entry *Entry, word game.Cell) index.Set {
	switch {
	case entry == nil || !entry[0].Has(word):
		return 0
	case entry[1].Has(word):
		return entry[2+entry[1].Rank(word)]
	}
	return ^index.Set(0)
}

// A Shape says which placements of a sheet are legal.
type Shape struct {
	Words index.Set // the cells open to piece 2
	Free  index.Set // the cells open to piece 1, before piece 2 is set down
}

// MaxSources is the most moves that the pieces above 2 have.
const MaxSources = 4 * (index.MaxPieces - 2)

// A SweepJob expands a sheet by one layer. It adds the seeds, the placements of the sources,
// and those one move from the sheet's own. Then it adds all that can get to any of these by
// moving pieces 1 and 2 toward the exit.
type SweepJob struct {
	Shape   Shape
	Seeds   index.Set   // the words that gain piece 1 on the exit
	Reached []index.Set // every sheet, packed, and 64 words to spare
	Sheet   int         // where in Reached the sheet begins; the assembly wants it just before Sources
	Sources [MaxSources]int
	Count   int // how many Sources are in use
	Log     *Entry
	// Next is a job that is likely to follow, whose sheets may be prefetched meanwhile. It
	// must not be nil.
	Next *SweepJob
}

// A ResidualJob predicts each placement's detours as the most that it has with
// any one piece taken off, and subtracts that.
type ResidualJob struct {
	Shape Shape
	Sheet *Bytes
	// Base holds the detours with only one of pieces 1 and 2, by its cell.
	Base *[64]byte
	// Others hold them without each of the larger pieces.
	Others [index.MaxPieces - 2]*Bytes
	Count  int // how many Others are in use

	Marks     Bits  // out: in each marked word, where the residual is not 0
	Residuals Bytes // out: valid under Marks
}

// A GatherJob appends a sheet's positions to three streams, each of which must
// have room for 64 bytes more than it gains.
type GatherJob struct {
	Shape  Shape
	Sheet  *Bytes
	Starts index.Set // the words whose positions are starts
	Steps  int       // the Manhattan sum of the pieces above 2

	Distances      []byte // every position's, starts or not
	StartDistances []byte
	StartDetours   []byte
}

// A Kernel is one implementation of the loops. All give the same results.
type Kernel struct {
	Name string
	// Sweep reports whether every legal placement of the sheet is now reached.
	Sweep func(*Board, *SweepJob) bool
	// Scatter writes a value over every placement that an entry has reached.
	Scatter func(entry *Entry, value byte, sheet *Bytes)
	// Residuals returns the marked words: those with a residual other than 0.
	Residuals func(*Board, *ResidualJob) index.Set
	Gather    func(*Board, *GatherJob)
}

// Chosen returns the kernel of processor.Kernel.
func Chosen() Kernel {
	name := processor.Kernel()
	if k, ok := accelerated(name); ok {
		return k
	}
	return Kernel{"go", sweepGo, scatterGo, residualsGo, gatherGo}
}
