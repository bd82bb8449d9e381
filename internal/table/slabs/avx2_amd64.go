package slabs

import (
	"github.com/exitgrid/exitgrid/internal/table/index"
	"github.com/exitgrid/exitgrid/internal/table/processor"
)

func chosen() kernels {
	if processor.UseAVX2() {
		return kernels{predictAVX2, raiseAVX2, betweenAVX2}
	}
	return plain
}

//go:noescape
func predictAVX2(p *prediction, into *Sheet)

//go:noescape
func raiseAVX2(sheet *Sheet, words index.Set, marks *[index.SetCells]index.Set)

//go:noescape
func betweenAVX2(word, least, most *Word) index.Set
