package query

import (
	"encoding/binary"

	"github.com/exitgrid/exitgrid/game"
	"github.com/exitgrid/exitgrid/internal/table/coding"
	"github.com/exitgrid/exitgrid/internal/table/index"
	"github.com/exitgrid/exitgrid/store"
)

const sizes = game.MaxSize + 1

// A board is the open tables of one size and class of exits. It is filled under
// the DB's mutex, each part once, before any view that needs that part is made.
type board struct {
	*index.Board
	file  *store.File
	cache *cache

	cells    int
	images   [game.Symmetries][64]game.Cell
	ordinals [64]uint8
	steps    [64]uint8

	pieces int // the most that are ready
	// small holds the detours of up to three pieces, by their ordinals, largest first.
	small [index.SlabPieces + 1][]byte
	// slots holds the blocks of the larger tables, by number.
	slots [index.MaxPieces + 1][]slot
}

// A view is a board as seen from one of its class's exits.
type view struct {
	*board
	pieces int // the most that were ready when it was made
	// turns holds, by the largest piece's cell, where every cell goes so that the
	// exit is the class's own and the slab is one that is kept.
	turns [64]*[64]game.Cell
}

// newView returns a view that serves so many pieces, at least one.
func (db *DB) newView(size, pieces int, exit game.Cell) (*view, error) {
	db.mutex.Lock()
	defer db.mutex.Unlock()
	first, turn := index.Class(size, exit)
	if err := db.Require(store.Table{Size: size, Pieces: pieces, Exit: first}); err != nil {
		return nil, err
	}
	b := db.boards[size][first]
	if b == nil {
		b = db.newBoard(size, first)
		db.boards[size][first] = b
	}
	for b.pieces < pieces {
		// A table is read through the smaller ones, so each must be there too.
		if err := db.Require(b.table(b.pieces + 1)); err != nil {
			return nil, err
		}
		if err := b.addTable(); err != nil {
			return nil, err
		}
	}
	v := &view{board: b, pieces: b.pieces}
	for c := range b.Cells.All() {
		v.turns[c] = &b.images[turn.Then(b.Fold[b.images[turn][c]])]
	}
	db.views[size][exit].Store(v)
	return v, nil
}

func (db *DB) newBoard(size int, exit game.Cell) *board {
	b := &board{Board: index.NewBoard(size, exit), file: db.file, cache: &db.cache, cells: size * size}
	for c := range b.Cells.All() {
		b.ordinals[c], b.steps[c] = uint8(index.Ordinal(size, c)), uint8(c.Steps(exit))
		for s := range game.Symmetries {
			b.images[s][c] = s.Cell(c, size)
		}
	}
	return b
}

func (b *board) table(pieces int) store.Table {
	return store.Table{Size: b.Size, Pieces: pieces, Exit: b.Exit}
}

func (b *board) addTable() error {
	pieces := b.pieces + 1
	if pieces > index.SlabPieces {
		b.slots[pieces] = make([]slot, index.SlabNumbers(b.Size, pieces)>>index.BlockShift(b.Size, pieces)+1)
	} else {
		block, err := b.readBlock(pieces, 0)
		if err != nil {
			return err
		}
		b.small[pieces] = b.expand(pieces, block)
	}
	b.pieces = pieces
	return nil
}

func (b *board) readBlock(pieces, number int) (block *coding.Block, err error) {
	err = b.file.ReadBlock(b.table(pieces), number, func(coded []byte) (err error) {
		block, err = coding.Decode(coded, b.Size, 1<<index.BlockShift(b.Size, pieces))
		return err
	})
	return block, err
}

// expand works out a whole small table from the one before it and its block.
func (b *board) expand(pieces int, block *coding.Block) []byte {
	n, fewer := b.cells, b.small[pieces-1]
	// Each run of n is written eight bytes at a time, which may overshoot.
	detours := make([]byte, [...]int{1: n, 2: n * n, 3: n * n * n}[pieces]+8)
	sheets := index.Only(b.Exit)
	switch pieces {
	case 2:
		for second := range n {
			fillLargest(detours[second*n:], fewer, fewer, fewer[second], n)
		}
	case 3:
		sheets = b.Cells
		for third := range n {
			for second := range n {
				fillLargest(detours[(third*n+second)*n:], fewer[third*n:], fewer[second*n:], fewer[third*n+second], n)
			}
		}
	}
	for sheet := range sheets.All() {
		for cells, residual := range block.Sheet(0, sheet) {
			ordinals, at := [...]uint8{b.ordinals[cells[1]], b.ordinals[cells[0]], b.ordinals[sheet]}, 0
			for i := pieces - 1; i >= 0; i-- {
				at = at*n + int(ordinals[i])
			}
			detours[at] = min(detours[at]+residual, coding.NoWin)
		}
	}
	return detours
}

// fillLargest sets out[i] to the largest of a[i], b[i] and c, all below 128.
func fillLargest(out, a, b []byte, c byte, n int) {
	const everyByte = 0x0101010101010101
	for i := 0; i < n; i += 8 {
		both := coding.Larger(binary.LittleEndian.Uint64(a[i:]), binary.LittleEndian.Uint64(b[i:]))
		binary.LittleEndian.PutUint64(out[i:], coding.Larger(both, uint64(c)*everyByte))
	}
}
