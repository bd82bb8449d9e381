package builder

import (
	"unsafe"

	"github.com/exitgrid/exitgrid/internal/system/memory"
	"github.com/exitgrid/exitgrid/internal/table/coding"
	"github.com/exitgrid/exitgrid/internal/table/index"
	"github.com/exitgrid/exitgrid/internal/table/kernel"
)

// A worker is one thread's scratch space.
type worker struct {
	kernel kernel.Kernel

	pen       pen
	turns     [2]slabTurn
	lined     [fetchAhead]*kernel.SweepJob // the latest, in a ring
	oldest    uint                         // of them
	idle      kernel.SweepJob              // has nothing to fetch
	changed   bool                         // anything, in this turn
	completed int                          // sheets, in this turn

	history   history
	sheet     *kernel.Bytes
	residuals kernel.ResidualJob
	gather    kernel.GatherJob
	sheetEnds [index.SetCells]int // in the streams of starts
	counts    []int
	encoder   coding.Encoder
	tally     tally
}

// workerHeapBytes covers a worker itself and its encoder's buffers.
const workerHeapBytes = 1 << 20

// streamLens returns bounds on the positions of a slab and of a block, each with room
// for one vector more, in whole cache lines.
func streamLens(size int) (slab, block int) {
	const line = 64
	cells := size * size
	slab = cells * max((cells-3)*(cells-6), cells) / line * line
	return slab + 3*line, (slab+line)*index.BlockSlabs(size, index.SlabPieces+1) + 2*line
}

func workerBytes(size int) int {
	slab, block := streamLens(size)
	return int(unsafe.Sizeof(kernel.Bytes{})) + 2*slab + block
}

func (w *worker) equip(size int, region *[]byte) {
	slab, block := streamLens(size)
	w.sheet = &memory.Take[kernel.Bytes](region, 1)[0]
	w.gather.Distances = memory.Take[byte](region, block)
	w.gather.StartDistances = memory.Take[byte](region, slab)
	w.gather.StartDetours = memory.Take[byte](region, slab)
}
