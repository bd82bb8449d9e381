// Package query answers from a database by lookup: distances, the value of each
// move, best lines and statistics. It also reads, samples and proves whole tables. It
// never searches.
package query

import (
	"context"
	"io"

	"github.com/exitgrid/exitgrid/game"
	"github.com/exitgrid/exitgrid/internal/table/file"
	"github.com/exitgrid/exitgrid/internal/table/reader"
	"github.com/exitgrid/exitgrid/store"
)

// A DB is an open database. It is safe for many goroutines. Its errors are
// *store.Error, unless they are the context's, a *Fault, or match game.ErrInvalid.
type DB reader.DB

func (db *DB) reader() *reader.DB { return (*reader.DB)(db) }
func (db *DB) file() *file.File   { return db.reader().File() }

// Open opens a database for reading. That takes the same short time at any size.
func Open(path string) (*DB, error) { return opened(file.Open(path)) }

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
	return opened(file.OpenReaderAt(r, size, name))
}

func opened(f *file.File, err error) (*DB, error) {
	if err != nil {
		return nil, err
	}
	return (*DB)(reader.New(f)), nil
}

// Distance returns the fewest moves that win, or game.Unsolvable. Once the blocks
// that it needs are cached, it takes no lock and allocates nothing.
func (db *DB) Distance(p game.Position) (int, error) { return db.reader().Distance(p) }

// Distances is Distance for many positions, and faster in large tables, where it uses
// every core. It fills distances, which must be as long as positions, and returns how
// many it answered before the first error.
func (db *DB) Distances(positions []game.Position, distances []int) (int, error) {
	return db.reader().Distances(positions, distances)
}

// SetMaxMemory bounds the memory that the DB fills as it is asked, in bytes. The
// default, which 0 restores, is a quarter of what the machine has free. A lower bound
// makes large tables slower and changes no answer.
func (db *DB) SetMaxMemory(bytes int64) { db.reader().SetMaxMemory(bytes) }

// Close closes the database.
func (db *DB) Close() error { return db.file().Close() }

// Path returns the path that the database was opened by.
func (db *DB) Path() string { return db.file().Path() }

// Bytes returns the file's size.
func (db *DB) Bytes() int64 { return db.file().Bytes() }

// Format returns the file's version: store.FormatVersion or store.CompactFormatVersion.
func (db *DB) Format() int { return int(db.file().Format()) }

// Stale reports whether the file has been rebuilt since it was opened. The DB goes
// on answering from the old one.
func (db *DB) Stale() bool { return db.file().Stale() }

// Tables returns the database's tables, in order.
func (db *DB) Tables() []store.Table { return db.file().Tables() }

// Require returns an error for the largest of the tables that the database lacks,
// or nil if it has them all.
func (db *DB) Require(tables ...store.Table) error { return db.file().Require(tables...) }

// Entry returns a table's statistics, from the catalogue.
func (db *DB) Entry(t store.Table) (store.Entry, error) { return db.file().Entry(t) }

// Entries is Entry for some tables.
func (db *DB) Entries(tables []store.Table) ([]store.Entry, error) { return db.file().Entries(tables) }

// Ranges returns the range of each of a table's blocks.
func (db *DB) Ranges(t store.Table) ([]store.Range, error) { return db.file().Ranges(t) }

// CheckTable reads one table and returns the first damage that it finds.
func (db *DB) CheckTable(ctx context.Context, t store.Table) error {
	return db.file().CheckTable(ctx, t)
}

// Check reads the whole file and returns the first damage that it finds.
func (db *DB) Check(ctx context.Context) error { return db.file().Check(ctx) }
