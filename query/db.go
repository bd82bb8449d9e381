// Package query answers from a database by lookup: distances, the value of each
// move, best lines and statistics. It also reads, samples and proves whole tables. It
// never searches.
//
// A table stores how many more detours a position needs than the worst of the
// positions with one piece taken off. So a lookup works its way up from the triples of
// pieces, whose tables are small enough to hold unpacked. Start from [DB.Distance].
package query

import (
	"io"
	"sync"
	"sync/atomic"

	"github.com/exitgrid/exitgrid/game"
	"github.com/exitgrid/exitgrid/internal/table/catalogue"
	"github.com/exitgrid/exitgrid/internal/table/index"
	"github.com/exitgrid/exitgrid/internal/table/slabs"
	"github.com/exitgrid/exitgrid/store"
)

// A DB is an open database: a [store.File], whose methods tell of its tables and check it,
// with what has been decoded of it. It is safe for many goroutines. Its errors are
// *store.Error, unless they are the context's, a *Fault, or match game.ErrInvalid.
type DB struct {
	*store.File
	cache    cache
	outlines sync.Map // from a table to its *outline

	mutex      sync.Mutex // for filling views and classes
	views      [game.MaxSize + 1][index.SetCells]atomic.Pointer[view]
	classes    [game.MaxSize + 1][index.SetCells]*class
	classCount int
}

// New returns a DB that answers from an open file.
func New(f *store.File) *DB { return &DB{File: f} }

// Open opens a database for reading. That takes the same short time at any size.
func Open(path string) (*DB, error) { return opened(store.Open(path)) }

// OpenDefault opens the database at [store.DefaultPath]. Unlike the exitgrid command
// it builds nothing: until that or builder.Build has, the error matches store.ErrMissing.
func OpenDefault() (*DB, error) {
	path, err := store.DefaultPath()
	if err != nil {
		return nil, err
	}
	return Open(path)
}

// OpenReaderAt opens a database of size bytes that is not in a file of its own, such
// as one that is embedded or was downloaded. Path and errors call it by the given
// name. It is never Stale, and Close leaves r open.
func OpenReaderAt(r io.ReaderAt, size int64, name string) (*DB, error) {
	return opened(store.OpenReaderAt(r, size, name))
}

func opened(f *store.File, err error) (*DB, error) {
	if err != nil {
		return nil, err
	}
	return New(f), nil
}

// Close closes the file, and frees most of the cache.
func (db *DB) Close() error {
	db.cache.trim()
	return db.File.Close()
}

// Slabs returns a reader of a table in bulk, with the exit on t.Exit, that keeps at most so
// many bytes. It follows the layout of docs/algorithm.md, and may change with it: other
// programs should use [DB.Positions].
func (db *DB) Slabs(t store.Table, bytes int64) (*slabs.Reader, error) {
	if !catalogue.Valid(catalogue.Canonical(t)) {
		return nil, &store.Error{Path: db.Path(), Table: t, Reason: store.ErrNoTable}
	}
	v, err := db.view(t.Size, t.Pieces, t.Exit)
	if err != nil {
		return nil, err
	}
	return slabs.NewReader(t.Size, t.Exit, v.class.block, min(bytes, db.cache.budget().Slabs)), nil
}
