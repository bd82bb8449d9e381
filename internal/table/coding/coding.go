// Package coding turns the stored bytes of a block into residuals, and back.
//
// Taking a piece off never adds a detour, so a position has at least the most
// detours of the positions with one piece fewer. On a roomy board about 24 in
// 25 have exactly that many. A block stores only what is left over, the
// residual.
//
// Each coding has its own files and one line in codings. Every reader works on the
// decoded Block, and so knows of none of them.
package coding

import (
	"errors"

	"github.com/exitgrid/exitgrid/internal/table/catalogue"
	"github.com/exitgrid/exitgrid/internal/table/index"
)

// NoWin is the detours of an unsolvable position; no sum of residuals is larger.
const NoWin = 127

// An ID names a coding. A file records one for each of its tables.
type ID uint8

// The codings.
const (
	Patterns ID = 1
)

var codings = [...]struct {
	format uint32 // the first format version that has the coding
	decode func(coded []byte, place Place) (*Block, error)
}{
	Patterns: {1, decodePatterns},
}

// A Place says which block some bytes are of.
type Place struct {
	Table  catalogue.Table // by its canonical name
	Number int
}

// Slabs returns how many slab numbers the block has.
func (p Place) Slabs() int { return index.BlockSlabs(p.Table.Size, p.Table.Pieces) }

var errMalformed = errors.New("the block is malformed")

// Decode unpacks a block of a known coding. It keeps no reference to coded.
func (id ID) Decode(coded []byte, place Place) (*Block, error) {
	return codings[id].decode(coded, place)
}

// Format returns the first format version that has a coding, or 0 if it is unknown.
func (id ID) Format() uint32 {
	if int(id) >= len(codings) {
		return 0
	}
	return codings[id].format
}

// NewestFormat returns the format version of the newest coding.
func NewestFormat() uint32 { return codings[len(codings)-1].format }
