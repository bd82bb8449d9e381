package query

import (
	"io"

	"github.com/exitgrid/exitgrid/store"
)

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

func opened(file *store.File, err error) (*DB, error) {
	if err != nil {
		return nil, err
	}
	return newDB(file), nil
}
