package coding

import (
	"bytes"
	"encoding/binary"
	"errors"
	"slices"
	"unsafe"

	"github.com/exitgrid/exitgrid/game"
	"github.com/exitgrid/exitgrid/internal/table/index"
)

// A Block is a decoded block. It stays nearly as small as the coded one, and
// gives any residual in a few steps.
type Block struct {
	slabs      [mostSlabs]marks // each one's marked sheets
	sheets     []marks          // each of those sheets' marked words
	references []uint16         // each of those words' pattern
	patterns   []marks          // each one's cells
	residuals  []byte           // a run of ones for the plain patterns, then the others'
}

// marks are some cells, each of which has an item in the next list of a Block.
type marks struct {
	cells index.Set
	first uint32
}

// item returns where a cell's item is, and 1 if it has one. If not, that is another's
// item or a spare one, which each list has at its end.
func (m *marks) item(c game.Cell) (at int, has uint8) {
	return int(m.first) + m.cells.Rank(c), uint8(m.cells >> (c % index.SetCells) & 1)
}

const mostSlabs = 8

var errMalformed = errors.New("the block is malformed")

// Decode unpacks a block of so many slabs. It keeps no reference to coded.
func Decode(coded []byte, size, slabs int) (*Block, error) {
	patterns, at := binary.Uvarint(coded)
	if at <= 0 || patterns > uint64(len(coded)) || slabs > mostSlabs {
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

// Marks returns 1 if a word has any residual other than 0, and otherwise 0.
func (b *Block) Marks(slab int, sheet, word game.Cell) int {
	at, has := b.slabs[uint(slab)%mostSlabs].item(sheet)
	return int(has & uint8(b.sheets[at].cells>>(word%index.SetCells)))
}

// Residual returns the residual with pieces 3, 2 and 1 on the given cells. Which
// words are marked is too random to branch on, so it reads some pattern whatever
// the answer.
func (b *Block) Residual(slab int, sheet, word, cell game.Cell) uint8 {
	at, hasSheet := b.slabs[uint(slab)%mostSlabs].item(sheet)
	at, hasWord := b.sheets[at].item(word)
	at, hasCell := b.patterns[b.references[at]].item(cell)
	return b.residuals[at] * (hasSheet & hasWord & hasCell)
}

// Words returns a sheet's marked words, and the number of each one's Pattern.
func (b *Block) Words(slab int, sheet game.Cell) (index.Set, []uint16) {
	at, has := b.slabs[slab].item(sheet)
	if has == 0 {
		return 0, nil
	}
	words := b.sheets[at]
	return words.cells, b.references[words.first:][:words.cells.Len()]
}

// Pattern returns a pattern's cells with their residuals, which are nil if all are 1.
func (b *Block) Pattern(number uint16) (index.Set, []byte) {
	p := b.patterns[number]
	if p.first == 0 {
		return p.cells, nil
	}
	return p.cells, b.residuals[p.first:][:p.cells.Len()]
}

// Bytes returns the memory that the block holds.
func (b *Block) Bytes() int64 {
	const marksBytes = int(unsafe.Sizeof(marks{}))
	return int64(int(unsafe.Sizeof(*b)) + marksBytes*(cap(b.sheets)+len(b.patterns)) + 2*len(b.references) + cap(b.residuals))
}
