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
	Patterns ID = 1 // the default, which is quick to read
	Compact  ID = 2 // about a sixth of the size
)

// Each coding is a way to write the bytes of Patterns, and to get them back.
var codings = [...]struct {
	format                   uint32 // the first format version that has the coding
	fromPatterns, toPatterns func(coded []byte, place Place) ([]byte, error)
}{
	Patterns: {1, unchanged, unchanged},
	Compact:  {2, compact, expand},
}

func unchanged(coded []byte, _ Place) ([]byte, error) { return coded, nil }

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
	patterns, err := codings[id].toPatterns(coded, place)
	if err != nil {
		return nil, err
	}
	return decodePatterns(patterns, place)
}

// Recode turns a block of one known coding into another. The result may share coded's memory.
func (id ID) Recode(to ID, coded []byte, place Place) ([]byte, error) {
	if id == to {
		return coded, nil
	}
	patterns, err := codings[id].toPatterns(coded, place)
	if err != nil {
		return nil, err
	}
	return codings[to].fromPatterns(patterns, place)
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
