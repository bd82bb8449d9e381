package coding

import (
	"encoding/binary"
	"errors"
	"iter"

	"github.com/exitgrid/exitgrid/game"
	"github.com/exitgrid/exitgrid/internal/table/index"
)

// A Block is a decoded block. It stays nearly as small as the coded one, and
// gives any residual in a few steps.
type Block struct {
	stride     int         // sheets a slab
	marked     []index.Set // by sheet, its marked words
	first      []uint16    // by sheet, its first word's place in references
	references []uint16
	cells      []index.Set // by pattern
	listed     []uint32    // by pattern, where its residuals begin
	residuals  []byte      // a run of ones for the plain patterns, then the others'
}

var errMalformed = errors.New("the block is malformed")

// Decode unpacks a block of so many slabs. It keeps no reference to coded.
func Decode(coded []byte, size, slabs int) (*Block, error) {
	patterns, at := binary.Uvarint(coded)
	if at <= 0 || patterns > uint64(len(coded)) {
		return nil, errMalformed
	}
	b := &Block{stride: 8 * size}
	at, words := b.readSlabs(coded, at, size, slabs)
	if at > len(coded) || int(patterns) > words {
		return nil, errMalformed
	}
	at = b.readPatterns(coded, at, size, int(patterns))
	if at > len(coded) || !b.readReferences(coded[at:], words, int(patterns)) {
		return nil, errMalformed
	}
	return b, nil
}

// The readers return where they stopped, which is past the end on any fault.

func (b *Block) readSlabs(coded []byte, at, size, slabs int) (end, words int) {
	b.marked, b.first = make([]index.Set, slabs*b.stride), make([]uint16, slabs*b.stride)
	board := index.Cells(size)
	for slab := range slabs {
		var sheets, marked index.Set
		if sheets, at = readSet(coded, at); sheets&^board != 0 {
			return len(coded) + 1, 0
		}
		for sheet := range sheets.All() {
			if marked, at = readSet(coded, at); marked&^board != 0 {
				return len(coded) + 1, 0
			}
			i := slab*b.stride + int(sheet)
			b.marked[i], b.first[i] = marked, uint16(words)
			words += marked.Len()
		}
	}
	return at, words
}

func (b *Block) readPatterns(coded []byte, at, size, patterns int) int {
	b.cells, b.listed = make([]index.Set, max(patterns, 1)), make([]uint32, max(patterns, 1))
	b.residuals = make([]byte, 64, 64+3*patterns)
	for i := range b.residuals {
		b.residuals[i] = 1
	}
	board := index.Cells(size)
	for i := range patterns {
		isGraded := at < len(coded) && coded[at] == graded
		if isGraded {
			at++
		}
		if b.cells[i], at = readSet(coded, at); b.cells[i]&^board != 0 {
			return len(coded) + 1
		}
		if !isGraded {
			continue
		}
		end := at + b.cells[i].Len()
		if end > len(coded) {
			return end
		}
		b.listed[i] = uint32(len(b.residuals))
		for _, residual := range coded[at:end] {
			if residual == 0 || residual > NoWin {
				return len(coded) + 1
			}
		}
		b.residuals, at = append(b.residuals, coded[at:end]...), end
	}
	b.residuals = append(b.residuals, 0)
	return at
}

func (b *Block) readReferences(coded []byte, words, patterns int) bool {
	width := referenceWidth(patterns)
	if len(coded) != (words*width+7)/8 {
		return false
	}
	b.references = make([]uint16, words+1)
	var pending uint32
	held, at := 0, 0
	for i := range words {
		for ; held < width; held, at = held+8, at+1 {
			pending |= uint32(coded[at]) << (held & 31)
		}
		reference := pending & (1<<(width&31) - 1)
		if int(reference) >= patterns {
			return false
		}
		b.references[i], pending, held = uint16(reference), pending>>(width&31), held-width
	}
	return true
}

// Residual returns the residual with pieces 3, 2 and 1 on the given cells. Which
// words are marked is too random to branch on, so it reads some pattern whatever
// the answer; references and residuals each have a spare at the end for that.
func (b *Block) Residual(slab int, sheet, word, cell game.Cell) uint8 {
	i := slab*b.stride + int(sheet)
	marked := b.marked[i]
	pattern := b.references[int(b.first[i])+marked.Rank(word)]
	cells := b.cells[pattern]
	return b.residuals[int(b.listed[pattern])+cells.Rank(cell)] * uint8(marked>>(word&63)&(cells>>(cell&63))&1)
}

// Sheet yields a sheet's residuals other than 0, each under the cells of pieces 2 and 1.
func (b *Block) Sheet(slab int, sheet game.Cell) iter.Seq2[[2]game.Cell, uint8] {
	return func(yield func([2]game.Cell, uint8) bool) {
		i := slab*b.stride + int(sheet)
		for word := range b.marked[i].All() {
			for cell := range b.cells[b.references[int(b.first[i])+b.marked[i].Rank(word)]].All() {
				if !yield([2]game.Cell{word, cell}, b.Residual(slab, sheet, word, cell)) {
					return
				}
			}
		}
	}
}

// Bytes returns the memory that the block holds.
func (b *Block) Bytes() int {
	const headers = 160
	return headers + 10*len(b.marked) + 2*len(b.references) + 12*len(b.cells) + cap(b.residuals)
}
