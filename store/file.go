package store

import (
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
//
//	Tables() []Table                   its tables, in order
//	Has(Table) bool
//	Require(...Table) error            an ErrNoTable for the largest that it lacks
//	Entry(Table) (Entry, error)        a table's figures; Entries is for several
//	Ranges(Table) ([]Range, error)     the range of each of a table's blocks
//	Check(context.Context) error       the first fault in its structure or checksums
//	CheckTable(context.Context, Table) error
//	Path() string                      the path or name that it was opened by
//	Bytes() int64
//	Format() int                       FormatVersion or CompactFormatVersion
//	Stale() bool                       whether it has been rebuilt or changed since
//	Close() error                      later reads fail with ErrUnreadable
type File = file.File

// Open opens a database. It reads a few pages, whatever the file's size; damage
// elsewhere shows when that part is read, or in Check.
func Open(path string) (*File, error) { return file.Open(path) }

// OpenReaderAt is Open for a database of size bytes in r, which must allow reads from
// many goroutines. Path and errors call it by the given name. Close leaves r open.
func OpenReaderAt(r io.ReaderAt, size int64, name string) (*File, error) {
	return file.OpenReaderAt(r, size, name)
}
