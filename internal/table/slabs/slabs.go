// Package slabs reads a table a slab at a time, as a byte of detours a placement.
//
// A position's detours are its residual plus the most that it has with any one piece
// taken off. For a whole word, each of those is a row of the smaller table:
//
//	without an outer piece   the same word, in the slab of the other outer pieces
//	without piece 3          word c2 of the sheet that piece 4's cell names
//	without piece 2          word c3 of that sheet
//	without piece 1          byte c2 of that word, for every cell alike
//
// An illegal placement holds the highest byte. Two adjacent pieces are still adjacent
// with some third one taken off, so the same maxima mark those too.
package slabs

import (
	"slices"

	"github.com/exitgrid/exitgrid/game"
	"github.com/exitgrid/exitgrid/internal/table/coding"
	"github.com/exitgrid/exitgrid/internal/table/index"
)

// WordBytes is the length of a Word.
const WordBytes = index.SetCells

// A Word has a byte for each cell of piece 1.
type Word = [WordBytes]byte

// A Sheet has a Word for each cell of piece 2.
type Sheet = [index.SetCells * WordBytes]byte

// Illegal is the byte of a placement that has two pieces adjacent, or one off the board.
const Illegal = 0xff

// WordOf returns one of a sheet's words.
func WordOf(s *Sheet, word game.Cell) *Word { return (*Word)(s[int(word%index.SetCells)*WordBytes:]) }

// A Source returns a block of one of a class's tables.
type Source func(pieces, number int) (*coding.Block, error)

// A Reader reads the tables of one size as they are with the exit on one cell,
// whichever of its class that is. It is safe for many goroutines.
type Reader struct {
	*index.Board
	source  Source
	kernels kernels

	adjacent *Sheet // Illegal where pieces 2 and 1 are, and otherwise 0
	cache    *cache
}

// NewReader returns a Reader that keeps about so many bytes of the smaller tables' slabs.
func NewReader(size int, exit game.Cell, source Source, bytes int64) *Reader {
	r := &Reader{Board: index.NewBoard(size, exit), source: source, kernels: chosen(), adjacent: new(Sheet)}
	r.cache = newCache(size, bytes)
	for word := range r.Cells.All() {
		for c := range (r.Cells &^ r.Cells.Apart(word)).All() {
			WordOf(r.adjacent, word)[c] = Illegal
		}
	}
	return r
}

// A View is one slab, ready to be read a sheet at a time. Its zero value is closed.
// It is for one goroutine.
type View struct {
	reader *Reader
	pieces int
	slab   index.Slab

	// smaller holds the slab with each outer piece taken off, or the one of a smaller
	// table that has no outer piece to take.
	smaller []*decodedSlab
	beneath *Sheet

	block   *coding.Block
	place   int              // of the stored slab in the block
	to      *index.Transform // from this slab's cells to the stored one's
	predict prediction
	marks   [index.SetCells]index.Set
}

// Open points a view at the slab whose outer pieces stand apart on some cells, the
// largest first.
func (r *Reader) Open(v *View, pieces int, outer []game.Cell) (err error) {
	v.Close()
	v.reader, v.pieces, v.slab = r, pieces, index.Slab{Free: r.Cells}
	largest, sheetBeneath := r.Exit, r.Exit
	if len(outer) > 0 {
		largest, sheetBeneath = outer[0], outer[len(outer)-1]
	}
	v.to = r.Fold[largest]
	var stored [index.MaxOuter]game.Cell
	for i, c := range outer {
		v.slab.Outer[i], v.slab.Free, stored[i] = c, v.slab.Free.Apart(c), v.to.Cell(c)
	}
	var number int
	number, v.place = index.InBlock(r.Size, pieces, index.SlabNumber(r.Size, stored[:len(outer)]))
	if v.block, err = r.source(pieces, number); err != nil {
		return err
	}
	for i := range max(len(outer), 1) {
		cells := v.slab.Outer
		rest := cells[:len(outer)]
		if len(outer) > 0 {
			rest = slices.Delete(rest, i, i+1)
		}
		smaller, err := r.hold(pieces-1, rest)
		if err != nil {
			return err
		}
		v.smaller = append(v.smaller, smaller)
	}
	v.beneath = v.smaller[len(v.smaller)-1].sheet(sheetBeneath)
	return nil
}

// Close lets the reader reuse what the view holds.
func (v *View) Close() {
	for _, s := range v.smaller {
		s.release()
	}
	v.smaller = v.smaller[:0]
}

// Sheets returns the cells of piece 3.
func (v *View) Sheets() index.Set { return v.reader.Sheets(v.pieces, &v.slab) }

// Words returns the cells of piece 2 in one of the Sheets.
func (v *View) Words(sheet game.Cell) index.Set { return v.reader.Words(v.pieces, &v.slab, sheet) }

// WithoutFirst returns the smaller table's detours for one of the Sheets with piece 1
// taken off, by the cell of piece 2.
func (v *View) WithoutFirst(sheet game.Cell) *Word { return WordOf(v.beneath, sheet) }

// Read writes some of a sheet's Words, and leaves the others as they are.
func (v *View) Read(sheet game.Cell, words index.Set, into *Sheet) {
	p, outer := &v.predict, index.Outer(v.pieces)
	next := (v.slab.Free &^ (2*index.Only(sheet) - 1)).First()
	for i, smaller := range v.smaller[:outer] {
		p.others[i], p.next[i] = smaller.sheet(sheet), smaller.sheet(next)
	}
	p.words, p.base, p.others[outer], p.count = words, v.WithoutFirst(sheet), v.beneath, outer+1
	p.next[outer] = v.beneath
	switch v.pieces {
	case 1:
		p.count = 0
	case 2:
		p.others[0] = v.reader.adjacent
	}
	v.reader.kernels.predict(p, into)

	raised, back := index.Set(0), v.to.Inverse
	marked, references := v.block.Words(v.place, v.to.Cell(sheet))
	for stored := range (marked & v.to.Set(words)).All() {
		word := back.Cell(stored)
		if cells, residuals := v.block.Pattern(references[marked.Rank(stored)]); residuals == nil {
			raised, v.marks[word] = raised|index.Only(word), back.Set(cells)
		} else {
			v.add(WordOf(into, word), cells, residuals)
		}
	}
	v.reader.kernels.raise(into, raised, &v.marks)
}

func (v *View) add(word *Word, cells index.Set, residuals []byte) {
	for _, residual := range residuals {
		detours := &word[v.to.Inverse.Cell(cells.First())]
		if cells &= cells - 1; *detours < coding.NoWin {
			*detours = min(*detours+residual, coding.NoWin)
		}
	}
}

// Between returns the cells of a word whose detours are from least to most, which
// are bounds for each cell.
func (r *Reader) Between(word, least, most *Word) index.Set {
	return r.kernels.between(word, least, most)
}
