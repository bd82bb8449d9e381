package store

import (
	"context"
	"io"
	"os"
	"path/filepath"

	"github.com/exitgrid/exitgrid/internal/table/file"
)

// PathVariable is the environment variable that names a database.
const PathVariable = "EXITGRID_DB"

// DefaultPath returns the database that the exitgrid command uses when none is named:
// that of $EXITGRID_DB, else exitgrid/tables.db in the user's cache folder. It need
// not exist. With neither, the error matches ErrMissing.
func DefaultPath() (string, error) {
	if path := os.Getenv(PathVariable); path != "" {
		return path, nil
	}
	cache, err := os.UserCacheDir()
	if err != nil {
		return "", &Error{Path: "the default database", Reason: ErrMissing, Cause: err}
	}
	return filepath.Join(cache, "exitgrid", "tables.db"), nil
}

// A File is a database open for reading. It is safe for many goroutines, takes no
// lock, and goes on reading the file that it opened after another is published.
type File file.File

func (f *File) inner() *file.File { return (*file.File)(f) }

// Open opens a database. It reads a few pages, whatever the file's size; damage
// elsewhere shows when that part is read, or in Check.
func Open(path string) (*File, error) {
	f, err := file.Open(path)
	return (*File)(f), err
}

// OpenReaderAt is Open for a database of size bytes in r, which must allow reads from
// many goroutines. Path and errors call it by the given name. Close leaves r open.
func OpenReaderAt(r io.ReaderAt, size int64, name string) (*File, error) {
	f, err := file.OpenReaderAt(r, size, name)
	return (*File)(f), err
}

// Close closes the file. Reads after it fail with ErrUnreadable.
func (f *File) Close() error { return f.inner().Close() }

// Path returns the path or name that the file was opened by.
func (f *File) Path() string { return f.inner().Path() }

// Bytes returns the file's size.
func (f *File) Bytes() int64 { return f.inner().Bytes() }

// Stale reports whether the path now holds another file, or this one has changed.
func (f *File) Stale() bool { return f.inner().Stale() }

// Tables returns the file's tables, in order.
func (f *File) Tables() []Table { return f.inner().Tables() }

// Has reports whether the file has a table.
func (f *File) Has(t Table) bool { return f.inner().Has(t) }

// Entry returns a table's entry in the catalogue.
func (f *File) Entry(t Table) (Entry, error) { return f.inner().Entry(t) }

// Ranges returns the range of each of a table's blocks, in order.
func (f *File) Ranges(t Table) ([]Range, error) { return f.inner().Ranges(t) }

// Check reads the whole file, and returns the first fault in its structure, its
// completeness or its checksums. It says nothing of whether a distance is right, nor
// of the buckets and keys that another program has added.
func (f *File) Check(ctx context.Context) error { return f.inner().Check(ctx) }

// CheckTable is Check for one table.
func (f *File) CheckTable(ctx context.Context, t Table) error { return f.inner().CheckTable(ctx, t) }
