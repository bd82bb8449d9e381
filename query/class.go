package query

import (
	"sync/atomic"

	"github.com/exitgrid/exitgrid/game"
	"github.com/exitgrid/exitgrid/internal/table/coding"
	"github.com/exitgrid/exitgrid/internal/table/file"
	"github.com/exitgrid/exitgrid/internal/table/index"
	"github.com/exitgrid/exitgrid/internal/table/slabs"
	"github.com/exitgrid/exitgrid/store"
)

// A class is the open tables of one size and class of exits. It is filled under the
// DB's mutex, each part once, before any view that needs that part is made.
type class struct {
	board *index.Board
	file  *store.File
	cache *cache

	number   int // in the order in which classes were made
	cells    int // on the board
	ordinals [index.SetCells]uint8
	steps    [index.SetCells]uint8 // from each cell to the exit

	pieces int // of the largest table that is ready
	// unpacked holds the tables of up to three pieces, as slabs.Reader.Unpack writes them.
	unpacked [index.SlabPieces + 1][]byte
	// slots holds each table's cached blocks, by number.
	slots [index.MaxPieces + 1][]slot

	// base is for lookups of more than four pieces. It is raised from three pieces to four once
	// they have read so many residuals that it pays.
	base       atomic.Pointer[base]
	untilRaise atomic.Int64
}

// A view is a class as seen from one of its exits.
type view struct {
	class  *class
	pieces int                              // of the largest table that was ready when the view was made
	fold   [index.SetCells]*index.Transform // index.Board.Fold for this exit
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
	first := index.Class(size, exit)
	if err := file.Expect(db.File, store.Table{Size: size, Pieces: pieces, Exit: first}); err != nil {
		return nil, err
	}
	c := db.classes[size][first]
	if c == nil {
		c = db.newClass(size, first)
		db.classes[size][first] = c
	}
	if err := c.extend(pieces); err != nil {
		return nil, err
	}
	v := &view{class: c, pieces: c.pieces, fold: index.NewBoard(size, exit).Fold}
	db.views[size][exit].Store(v)
	return v, nil
}

func (db *DB) newClass(size int, exit game.Cell) *class {
	c := &class{board: index.NewBoard(size, exit), file: db.File, cache: &db.cache, cells: size * size, number: db.classCount}
	db.classCount++
	for cell := range c.board.Cells.All() {
		c.ordinals[cell], c.steps[cell] = uint8(index.Ordinal(size, cell)), uint8(cell.Steps(exit))
	}
	return c
}

func (c *class) table(pieces int) store.Table {
	return store.Table{Size: c.board.Size, Pieces: pieces, Exit: c.board.Exit}
}

// extend makes the tables ready, up to so many pieces. A table is read through the
// smaller ones, so each of those must be there too.
func (c *class) extend(pieces int) error {
	var small *slabs.Reader
	for next := c.pieces + 1; next <= pieces; next++ {
		if err := file.Expect(c.file, c.table(next)); err != nil {
			return err
		}
		last, _ := index.InBlock(c.board.Size, next, index.SlabNumbers(c.board.Size, next)-1)
		c.slots[next] = make([]slot, last+1)
		if next <= index.SlabPieces {
			if small == nil {
				small = slabs.NewReader(c.board.Size, c.board.Exit, c.block, leastBlocks)
			}
			c.unpacked[next] = make([]byte, index.Numbers(c.board.Size, next))
			if err := small.Unpack(next, c.unpacked[next]); err != nil {
				return err
			}
		}
		if next == game.ContestPieces+1 {
			c.base.Store(newBase(c.board.Size, index.SlabPieces, c.unpacked[index.SlabPieces]))
			c.untilRaise.Store(int64(1 + index.Numbers(c.board.Size, game.ContestPieces)/unpackedInARead))
		}
		c.pieces = next
	}
	return nil
}

// unpackedInARead is about how many placements are unpacked in the time of a residual's read.
const unpackedInARead = 12

// baseFor counts a lookup of so many pieces, and returns the base for it.
func (c *class) baseFor(pieces int) *base {
	f := c.base.Load()
	if c.untilRaise.Load() <= 0 {
		return f
	}
	bytes, reads := index.Numbers(c.board.Size, game.ContestPieces), int64(len(f.above[pieces]))
	if left := c.untilRaise.Add(-reads); -reads < left && left <= 0 && c.cache.reserve(int64(bytes)) {
		// Any damage is for the lookup that needs that block to report.
		detours := make([]byte, bytes)
		if slabs.NewReader(c.board.Size, c.board.Exit, c.block, leastBlocks).Unpack(game.ContestPieces, detours) == nil {
			c.base.Store(newBase(c.board.Size, game.ContestPieces, detours))
		}
	}
	return f
}

// find returns the block of a kept slab, and which of the block's slabs that is.
func (c *class) find(pieces, slab int) (block *coding.Block, nthSlab int, err error) {
	number, nthSlab := index.InBlock(c.board.Size, pieces, slab)
	if block = c.slots[pieces][number].Load(); block == nil { // a cached block is worth no call
		block, err = c.block(pieces, number)
	}
	return block, nthSlab, err
}

// block returns a block of one of the tables that are ready.
func (c *class) block(pieces, number int) (*coding.Block, error) {
	if block := c.slots[pieces][number].Load(); block != nil {
		return block, nil
	}
	block, err := c.file.Block(c.table(pieces), number)
	if err == nil {
		c.cache.put(&c.slots[pieces][number], block)
	}
	return block, err
}
