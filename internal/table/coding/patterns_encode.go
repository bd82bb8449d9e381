package coding

import (
	"bytes"
	"encoding/binary"

	"github.com/exitgrid/exitgrid/game"
	"github.com/exitgrid/exitgrid/internal/table/index"
)

// An Encoder packs one block after another as Patterns. Its zero value is ready to use.
type Encoder struct {
	slabs      []byte
	closed     int       // the slabs written so far
	sheets     index.Set // the marked sheets of the open slab
	words      []byte    // and their sets of words
	patterns   []byte
	known      []pattern
	references []uint16
	// byHash holds the head of each chain of known patterns, as its number + 1.
	byHash [1 << hashBits]uint16
}

const hashBits = 11

type pattern struct {
	cells      index.Set
	start, end uint32 // of its listed residuals in patterns; equal if all are 1
	next       uint16 // in its hash chain, as in byHash
}

// Add records a sheet's residuals: marks has the cells of each marked word. The
// sheets must come in order, and slab counts from the block's first slab number.
func (e *Encoder) Add(slab int, sheet game.Cell, marked index.Set, marks *[64]index.Set, residuals *[64][64]byte) {
	if marked == 0 {
		return
	}
	e.closeSlabs(slab)
	e.sheets |= index.Only(sheet)
	e.words = appendSet(e.words, marked)
	for word := range marked.All() {
		e.references = append(e.references, e.number(marks[word&63], &residuals[word&63]))
	}
}

func (e *Encoder) closeSlabs(upTo int) {
	for ; e.closed < upTo; e.closed++ {
		e.slabs = append(appendSet(e.slabs, e.sheets), e.words...)
		e.sheets, e.words = 0, e.words[:0]
	}
}

// number returns a pattern's number, and stores the pattern if it is new.
func (e *Encoder) number(cells index.Set, residuals *[64]byte) uint16 {
	var room [index.SetCells]byte
	listed, hash, all := room[:0], uint64(cells), byte(0)
	for c := range cells.All() {
		listed, hash, all = append(listed, residuals[c]), hash*3+uint64(residuals[c]), all|residuals[c]
	}
	if all == 1 {
		listed = nil
	}
	head := &e.byHash[hash*0x9e3779b97f4a7c15>>(64-hashBits)]
	for n := *head; n != 0; n = e.known[n-1].next {
		if p := &e.known[n-1]; p.cells == cells && bytes.Equal(e.patterns[p.start:p.end], listed) {
			return n - 1
		}
	}
	if listed != nil {
		e.patterns = append(e.patterns, graded)
	}
	e.patterns = append(appendSet(e.patterns, cells), listed...)
	end := uint32(len(e.patterns))
	e.known = append(e.known, pattern{cells, end - uint32(len(listed)), end, *head})
	*head = uint16(len(e.known))
	return *head - 1
}

// Finish returns the block of so many slabs, and begins the next.
func (e *Encoder) Finish(slabs int) []byte {
	e.closeSlabs(slabs)
	width := referenceWidth(len(e.known))
	block := make([]byte, 0, binary.MaxVarintLen16+len(e.slabs)+len(e.patterns)+(len(e.references)*width+7)/8)
	block = binary.AppendUvarint(block, uint64(len(e.known)))
	block = append(append(block, e.slabs...), e.patterns...)
	var pending uint32
	held := 0
	for _, reference := range e.references {
		pending |= uint32(reference) << (held & 31)
		for held += width; held >= 8; held -= 8 {
			block, pending = append(block, byte(pending)), pending>>8
		}
	}
	if held > 0 {
		block = append(block, byte(pending))
	}
	e.slabs, e.patterns, e.known, e.references, e.closed = e.slabs[:0], e.patterns[:0], e.known[:0], e.references[:0], 0
	clear(e.byHash[:])
	return block
}
