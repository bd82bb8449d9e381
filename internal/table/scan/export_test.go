package scan

import (
	"github.com/exitgrid/exitgrid/internal/table/catalogue"
	"github.com/exitgrid/exitgrid/internal/table/reader"
)

// Guesses reports whether Sample draws n starts of a table by guessing.
func Guesses(db *reader.DB, e catalogue.Entry, f Filter, n int) (bool, error) {
	return sampler{db: db, filter: f}.isBetterToGuess(e, n)
}
