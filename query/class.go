package query

import (
	"encoding/binary"
	"sync"

	"github.com/exitgrid/exitgrid/game"
	"github.com/exitgrid/exitgrid/internal/table/coding"
	"github.com/exitgrid/exitgrid/internal/table/index"
	"github.com/exitgrid/exitgrid/internal/table/slabs"
	"github.com/exitgrid/exitgrid/store"
)

const sizes = game.MaxSize + 1

// A class is the open tables of one size and class of exits. It is filled under the
// DB's mutex, each part once, before any view that needs that part is made.
type class struct {
	*index.Board
	file  *store.File
	cache *cache

	cells    int
	turns    [game.Symmetries]*index.Turn
	ordinals [index.SetCells]uint8
	steps    [index.SetCells]uint8

	pieces int // the most that are ready
	// small holds the detours of up to three pieces, by their ordinals, largest first.
	small [index.SlabPieces + 1][]byte
	// slots holds each table's blocks, by number.
	slots [index.MaxPieces + 1][]slot
	// outlines holds what a search for rare starts needs of each table.
	outlines [index.MaxPieces + 1]func() (outline, error)
}

// A view is a class as seen from one of its exits.
type view struct {
	*class
	pieces int // the most that were ready when it was made
	// turns holds, by the largest piece's cell, the turn that makes the exit the
	// class's own and the slab one that is kept.
	turns [index.SetCells]*index.Turn
}

// view returns a view that serves so many pieces, at least one.
func (db *DB) view(size, pieces int, exit game.Cell) (*view, error) {
	if v := db.views[size][exit%index.SetCells].Load(); v != nil && v.pieces >= pieces {
		return v, nil
	}
	return db.newView(size, pieces, exit)
}

func (db *DB) newView(size, pieces int, exit game.Cell) (*view, error) {
	db.mutex.Lock()
	defer db.mutex.Unlock()
	first, turn := index.Class(size, exit)
	if err := db.Require(store.Table{Size: size, Pieces: pieces, Exit: first}); err != nil {
		return nil, err
	}
	c := db.classes[size][first]
	if c == nil {
		c = db.newClass(size, first)
		db.classes[size][first] = c
	}
	if err := db.extend(c, pieces); err != nil {
		return nil, err
	}
	v := &view{class: c, pieces: c.pieces}
	for cell := range c.Cells.All() {
		v.turns[cell] = c.turns[turn.Then(c.Fold[c.turns[turn].Cell(cell)])]
	}
	db.views[size][exit].Store(v)
	return v, nil
}

func (db *DB) newClass(size int, exit game.Cell) *class {
	c := &class{Board: index.NewBoard(size, exit), file: db.file, cache: &db.cache, cells: size * size}
	for cell := range c.Cells.All() {
		c.ordinals[cell], c.steps[cell] = uint8(index.Ordinal(size, cell)), uint8(cell.Steps(exit))
	}
	for s := range game.Symmetries {
		c.turns[s] = index.TurnOf(s, size)
	}
	return c
}

func (c *class) table(pieces int) store.Table {
	return store.Table{Size: c.Size, Pieces: pieces, Exit: c.Exit}
}

// extend makes the tables ready, up to so many pieces. A table is read through the
// smaller ones, so each of those must be there too.
func (db *DB) extend(c *class, pieces int) error {
	var small *slabs.Reader
	for next := c.pieces + 1; next <= pieces; next++ {
		if err := db.Require(c.table(next)); err != nil {
			return err
		}
		last, _ := index.InBlock(c.Size, next, index.SlabNumbers(c.Size, next)-1)
		c.slots[next] = make([]slot, last+1)
		c.outlines[next] = sync.OnceValues(func() (outline, error) { return c.outline(next) })
		if next <= index.SlabPieces {
			if small == nil {
				small = slabs.NewReader(c.Size, c.Exit, c.block, leastMemory)
			}
			if err := c.expand(small, next); err != nil {
				return err
			}
		}
		c.pieces = next
	}
	return nil
}

// expand reads a whole small table, and closes up the rows of its words.
func (c *class) expand(r *slabs.Reader, pieces int) error {
	var v slabs.View
	defer v.Close()
	if err := r.Open(&v, pieces, nil); err != nil {
		return err
	}
	// A row is written as eight bytes, so the last one needs room to overshoot.
	n, read := c.cells, new(slabs.Sheet)
	detours := make([]byte, [...]int{1: n, 2: n * n, 3: n * n * n}[pieces]+game.MaxSize)
	for sheet := range v.Sheets().All() {
		v.Read(sheet, v.Words(sheet), read)
		for word := range v.Words(sheet).All() {
			at := [...]int{2: int(c.ordinals[word]) * n, 3: (int(c.ordinals[sheet])*n + int(c.ordinals[word])) * n}[pieces]
			for row, from := 0, slabs.WordOf(read, word); row < c.Size; row++ {
				binary.LittleEndian.PutUint64(detours[at+row*c.Size:], binary.LittleEndian.Uint64(from[game.MaxSize*row:]))
			}
		}
	}
	c.small[pieces] = detours
	return nil
}

// block returns a block of one of the tables that are ready.
func (c *class) block(pieces, number int) (*coding.Block, error) {
	if block := c.slots[pieces][number].Load(); block != nil {
		return block, nil
	}
	return c.readBlock(pieces, number)
}

func (c *class) readBlock(pieces, number int) (block *coding.Block, err error) {
	err = c.file.ReadBlock(c.table(pieces), number, func(coded []byte) (err error) {
		block, err = coding.Decode(coded, c.Size, index.BlockSlabs(c.Size, pieces))
		return err
	})
	if err == nil {
		c.cache.put(&c.slots[pieces][number], block)
	}
	return block, err
}

// reader returns a reader of whole slabs, with the exit on t.Exit, that keeps no more
// than so many bytes of them.
func (db *DB) reader(t store.Table, bytes int64) (*slabs.Reader, *class, error) {
	if !db.file.Has(t) {
		return nil, nil, &store.Error{Path: db.Path(), Table: t, Reason: store.ErrNoTable}
	}
	v, err := db.view(t.Size, t.Pieces, t.Exit)
	if err != nil {
		return nil, nil, err
	}
	return slabs.NewReader(t.Size, t.Exit, v.block, min(bytes, db.cache.bound()/slabShare)), v.class, nil
}
