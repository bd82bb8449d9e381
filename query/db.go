// Package query answers from a database by lookup: distances, the value of each
// move, best lines and statistics. It also reads, samples and proves whole tables. It
// never searches.
//
// A table stores how many more detours a position needs than the worst of the
// positions with one piece taken off. So a lookup works its way up from the
// triples of pieces, whose tables are small enough to hold whole.
package query

import (
	"context"
	"sync"
	"sync/atomic"

	"github.com/exitgrid/exitgrid/internal/table/index"
	"github.com/exitgrid/exitgrid/store"
)

// A DB is an open database. It is safe for many goroutines. Its errors are
// *store.Error, unless they are the context's, a *Fault, or match game.ErrInvalid.
type DB struct {
	file  *store.File
	cache cache

	mutex   sync.Mutex // for filling views and classes
	views   [sizes][index.SetCells]atomic.Pointer[view]
	classes [sizes][index.SetCells]*class
}

func newDB(file *store.File) *DB { return &DB{file: file} }

// Close closes the database.
func (db *DB) Close() error { return db.file.Close() }

// Path returns the path that the database was opened by.
func (db *DB) Path() string { return db.file.Path() }

// Bytes returns the file's size.
func (db *DB) Bytes() int64 { return db.file.Bytes() }

// Stale reports whether the file has been rebuilt since it was opened. The DB goes
// on answering from the old one.
func (db *DB) Stale() bool { return db.file.Stale() }

// Tables returns the database's tables, in order.
func (db *DB) Tables() []store.Table { return db.file.Tables() }

// Require returns an error for the largest of the tables that the database lacks,
// or nil if it has them all.
func (db *DB) Require(tables ...store.Table) error {
	var missing store.Table
	for _, t := range tables {
		if !db.file.Has(t) && t.Pieces*sizes+t.Size > missing.Pieces*sizes+missing.Size {
			missing = store.TableFor(t.Size, t.Pieces, t.Exit)
		}
	}
	if missing == (store.Table{}) {
		return nil
	}
	return &store.Error{Path: db.Path(), Table: missing, Reason: store.ErrNoTable}
}

// Entry returns a table's statistics, from the catalogue.
func (db *DB) Entry(t store.Table) (store.Entry, error) { return db.file.Entry(t) }

// Entries is Entry for some tables.
func (db *DB) Entries(tables []store.Table) ([]store.Entry, error) {
	entries := make([]store.Entry, len(tables))
	for i, t := range tables {
		var err error
		if entries[i], err = db.Entry(t); err != nil {
			return nil, err
		}
	}
	return entries, nil
}

// Ranges returns the range of each of a table's blocks.
func (db *DB) Ranges(t store.Table) ([]store.Range, error) { return db.file.Ranges(t) }

// CheckTable reads one table and returns the first damage that it finds.
func (db *DB) CheckTable(ctx context.Context, t store.Table) error { return db.file.CheckTable(ctx, t) }

// Check reads the whole file and returns the first damage that it finds.
func (db *DB) Check(ctx context.Context) error { return db.file.Check(ctx) }
