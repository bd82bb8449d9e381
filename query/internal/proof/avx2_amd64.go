package proof

import (
	"slices"
	"sync"

	"github.com/exitgrid/exitgrid/internal/table/index"
	"github.com/exitgrid/exitgrid/internal/table/processor"
	"github.com/exitgrid/exitgrid/internal/table/slabs"
)

func chosen() kernels {
	if !processor.UseAVX2() {
		return plain
	}
	fillSqueezes()
	return kernels{lowerAVX2, crossAVX2, settleAVX2, packAVX2}
}

// squeezes holds, for each set of a row's cells, the shuffle that closes them up.
var squeezes [256][16]byte

var fillSqueezes = sync.OnceFunc(func() {
	for cells := range squeezes {
		for i, c := range slices.Collect(index.Set(cells).All()) {
			squeezes[cells][i] = byte(c)
		}
	}
})

//go:noescape
func lowerAVX2(best, moved *slabs.Sheet, words index.Set, costs *slabs.Word)

//go:noescape
func crossAVX2(best, moved, held *slabs.Sheet, words index.Set) index.Set

//go:noescape
func settleAVX2(best, held *slabs.Sheet, words index.Set) index.Set

//go:noescape
func packAVX2(p *packing, words index.Set)
