package query

import "github.com/exitgrid/exitgrid/store"

// Open opens a database for reading. That takes the same short time at any size.
func Open(path string) (*DB, error) {
	file, err := store.Open(path)
	if err != nil {
		return nil, err
	}
	return newDB(file), nil
}
