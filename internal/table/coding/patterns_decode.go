package coding

import (
	"bytes"
	"encoding/binary"
	"slices"

	"github.com/exitgrid/exitgrid/internal/table/index"
)

func decodePatterns(coded []byte, place Place) (*Block, error) {
	size, slabs := place.Table.Size, place.Slabs()
	patterns, at := binary.Uvarint(coded)
	if at <= 0 || patterns > uint64(len(coded)) {
		return nil, errMalformed
	}
	b := new(Block)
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
	var room [mostSlabs*index.SetCells + 1]marks
	sheets, board := room[:0], index.Cells(size)
	for i := range slabs {
		slab := &b.slabs[i]
		if slab.cells, at = readSet(coded, at); slab.cells&^board != 0 {
			return len(coded) + 1, 0
		}
		slab.first = uint32(len(sheets))
		for range slab.cells.Len() {
			sheet := marks{first: uint32(words)}
			if sheet.cells, at = readSet(coded, at); sheet.cells&^board != 0 {
				return len(coded) + 1, 0
			}
			sheets, words = append(sheets, sheet), words+sheet.cells.Len()
		}
	}
	b.sheets = slices.Clone(append(sheets, marks{}))
	return at, words
}

var ones = bytes.Repeat([]byte{1}, index.SetCells)

func (b *Block) readPatterns(coded []byte, at, size, patterns int) int {
	b.patterns = make([]marks, max(patterns, 1))
	b.residuals = append(make([]byte, 0, len(ones)+2*patterns+1), ones...)
	board := index.Cells(size)
	for i := range patterns {
		p := &b.patterns[i]
		isGraded := at < len(coded) && coded[at] == graded
		if isGraded {
			at++
		}
		if p.cells, at = readSet(coded, at); p.cells&^board != 0 {
			return len(coded) + 1
		}
		if !isGraded {
			continue
		}
		end := at + p.cells.Len()
		if end > len(coded) {
			return end
		}
		for _, residual := range coded[at:end] {
			if residual == 0 || residual > NoWin {
				return len(coded) + 1
			}
		}
		p.first, b.residuals, at = uint32(len(b.residuals)), append(b.residuals, coded[at:end]...), end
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
