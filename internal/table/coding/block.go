package coding

import (
	"unsafe"

	"github.com/exitgrid/exitgrid/game"
	"github.com/exitgrid/exitgrid/internal/system/prefetch"
	"github.com/exitgrid/exitgrid/internal/table/index"
)

// A Block holds the residuals of a stored block, whatever its coding. It is sparse, and
// yet gives any residual in a few steps. A sheet or a word is marked if it has a residual
// other than 0.
type Block struct {
	slabs      [mostSlabs]marks // the marked sheets of each slab
	sheets     []marks          // the marked words of each marked sheet
	references []uint16         // the pattern of each marked word
	patterns   []marks          // the cells of each pattern
	residuals  []byte           // a run of ones, for the patterns that are all 1, then the other patterns' residuals
}

// marks are some cells, each of which has an item in the next list of a Block.
type marks struct {
	cells index.Set
	first uint32
}

// item returns where a cell's item is, and 1 if it has one. If it has none, at is still
// safe to read, since each list ends in a spare item; multiply what is read by has.
func (m *marks) item(c game.Cell) (at int, has uint8) {
	return int(m.first) + m.cells.Rank(c), uint8(m.cells >> (c % index.SetCells) & 1)
}

const mostSlabs = 8

// Marks returns 1 if a word has any residual other than 0, and otherwise 0.
func (b *Block) Marks(slab int, sheet, word game.Cell) int {
	at, has := b.slabs[uint(slab)%mostSlabs].item(sheet)
	return int(has & uint8(b.sheets[at].cells>>(word%index.SetCells)))
}

// Residual returns the residual in the block's nth slab with pieces 3, 2 and 1 on the given
// cells. Which words are marked is too random to branch on, so it reads some pattern
// whatever the answer.
func (b *Block) Residual(nthSlab int, piece3, piece2, piece1 game.Cell) uint8 {
	at, hasSheet := b.slabs[uint(nthSlab)%mostSlabs].item(piece3)
	at, hasWord := b.sheets[at].item(piece2)
	at, hasCell := b.patterns[b.references[at]].item(piece1)
	return b.residuals[at] * (hasSheet & hasWord & hasCell)
}

const (
	// Depths is how many reads of memory a Residual makes, each of which waits for the last.
	Depths = 4
	// MarksDepths is how many of them Marks makes too.
	MarksDepths = 2
)

// Prefetch begins one of the reads that Residual will make, once those before it are over.
func (b *Block) Prefetch(depth, nthSlab int, piece3, piece2 game.Cell) {
	if depth == 0 {
		// All of it: to take a field's address, Go would first read the block, and wait for that.
		prefetch.From(b, uint(unsafe.Sizeof(*b)+63)/64)
		return
	}
	at, _ := b.slabs[uint(nthSlab)%mostSlabs].item(piece3)
	if depth == 1 {
		prefetch.From(&b.sheets[at], 1)
		return
	}
	at, _ = b.sheets[at].item(piece2)
	if depth == 2 {
		prefetch.From(&b.references[at], 1)
	} else {
		prefetch.From(&b.patterns[b.references[at]], 1)
	}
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
