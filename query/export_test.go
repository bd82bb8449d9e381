package query

import "github.com/exitgrid/exitgrid/store"

// Guesses reports whether Sample draws n starts of a table by guessing.
func Guesses(db *DB, e store.Entry, f Filter, n int) (bool, error) {
	return sampler{db: db, filter: f}.isBetterToGuess(e, n)
}

// CachedBytes returns the memory of the cached blocks.
func (db *DB) CachedBytes() int64 {
	db.cache.mutex.Lock()
	defer db.cache.mutex.Unlock()
	return db.cache.bytes
}
