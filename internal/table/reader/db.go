// Package reader looks distances up in an open database.
//
// A table stores how many more detours a position needs than the worst of the
// positions with one piece taken off. So a lookup works its way up from the triples of
// pieces, whose tables are small enough to hold unpacked. Start from DB.Distance.
package reader

import (
	"sync"
	"sync/atomic"

	"github.com/exitgrid/exitgrid/game"
	"github.com/exitgrid/exitgrid/internal/table/catalogue"
	"github.com/exitgrid/exitgrid/internal/table/file"
	"github.com/exitgrid/exitgrid/internal/table/index"
	"github.com/exitgrid/exitgrid/internal/table/slabs"
)

// A DB is a file with what has been decoded of it. It is safe for many goroutines.
//
// It has no exported field, since query.DB is the same struct and would show it.
type DB struct {
	file     *file.File
	cache    cache
	outlines sync.Map // from a table to its *Outline

	mutex   sync.Mutex // for filling views and classes
	views   [game.MaxSize + 1][index.SetCells]atomic.Pointer[view]
	classes [game.MaxSize + 1][index.SetCells]*class
}

// New returns a DB that reads a file.
func New(f *file.File) *DB { return &DB{file: f} }

// File returns the file that the DB reads.
func (db *DB) File() *file.File { return db.file }

// Slabs returns a reader of a table's whole slabs, with the exit on t.Exit, that keeps at
// most so many bytes of them.
func (db *DB) Slabs(t catalogue.Table, bytes int64) (*slabs.Reader, error) {
	if !db.file.Has(t) {
		return nil, &file.Error{Path: db.file.Path(), Table: t, Reason: file.ErrNoTable}
	}
	v, err := db.view(t.Size, t.Pieces, t.Exit)
	if err != nil {
		return nil, err
	}
	return slabs.NewReader(t.Size, t.Exit, v.class.block, min(bytes, db.cache.budget().Slabs)), nil
}

// An Outline is the numbers of a table's stored blocks, with the range of each.
type Outline struct {
	Blocks []int
	Ranges []catalogue.Range
}

// Outline returns a table's outline, which the caller must not change.
func (db *DB) Outline(t catalogue.Table) (*Outline, error) {
	t = catalogue.Canonical(t)
	if known, ok := db.outlines.Load(t); ok {
		return known.(*Outline), nil
	}
	ranges, err := db.file.Ranges(t)
	if err != nil {
		return nil, err
	}
	outline := &Outline{catalogue.Blocks(t), ranges}
	db.outlines.Store(t, outline)
	return outline, nil
}
