package builder

import (
	"github.com/exitgrid/exitgrid/internal/system/memory"
	"github.com/exitgrid/exitgrid/internal/table/coding"
	"github.com/exitgrid/exitgrid/internal/table/index"
	"github.com/exitgrid/exitgrid/internal/table/kernel"
)

// A worker is one thread's scratch space.
type worker struct {
	kernel kernel.Kernel

	pen       pen
	sweep     kernel.SweepJob
	changed   bool // anything, in this turn
	completed int  // sheets, in this turn

	own       history
	without   [index.MaxOuter]history // the slab's, with one outer piece taken off
	sheets    []kernel.Bytes          // a sheet of own, then one of each of without
	under     [][64]byte              // see unfoldUnder
	underSlab int
	residuals kernel.ResidualJob
	gather    kernel.GatherJob
	sheetEnds [index.SetCells]int // in the streams of starts
	counts    []int
	encoder   coding.Encoder
	tally     tally
}

// workerHeapBytes covers a worker itself and its encoder's buffers.
const workerHeapBytes = 1 << 20

// scratchLens returns the words of a slab's sheets, and bounds on the positions of
// a slab and of a block, each with room for one vector more.
func scratchLens(size int) (words, slab, block int) {
	cells := size * size
	slab = cells * (cells - 3) * max(cells-6, 1)
	slab = max(slab, cells*cells)
	return cells*kernel.Stride(size) + len(kernel.Bytes{}), slab + 128, slab*index.BlockSlabs(size, index.SlabPieces+1) + 128
}

func workerBytes(size int) int {
	words, slab, block := scratchLens(size)
	const alignment = 5 * 64
	return 64*(words+index.MaxOuter*len(kernel.Bytes{})) + 2*slab + block + alignment
}

func (w *worker) equip(size int, region *[]byte) {
	words, slab, block := scratchLens(size)
	w.sheets = memory.Take[kernel.Bytes](region, index.MaxOuter)
	w.under = memory.Take[[64]byte](region, words)
	w.gather.Distances = memory.Take[byte](region, block)
	w.gather.StartDistances = memory.Take[byte](region, slab)
	w.gather.StartDetours = memory.Take[byte](region, slab)
}
