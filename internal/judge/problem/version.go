package problem

import (
	"cmp"
	"fmt"

	"github.com/exitgrid/exitgrid/game"
	"github.com/exitgrid/exitgrid/internal/app/scope"
	"github.com/exitgrid/exitgrid/store"
)

// A Version says which problem to make. The zero Version is the contest's.
type Version struct {
	scope.Scope
	Seed  uint64
	Moves bool // the answer includes a shortest win
}

// largestWithFive is the largest board on which the accepted solution does a file of
// five pieces in a small part of the time limit. With four it does so on any.
const largestWithFive = 5

// Tables returns the tables that the version is made from. It refuses a range that
// the accepted solution is too slow for.
func (v Version) Tables() ([]store.Table, error) {
	v = v.filled()
	if v.Pieces.Max > 5 || v.Pieces.Max == 5 && v.Size.Max > largestWithFive {
		return nil, fmt.Errorf("the accepted solution cannot do %d×%[1]d with %d pieces in a judge's time; it can do 4 pieces at any size, and 5 up to %d×%[3]d",
			v.Size.Max, v.Pieces.Max, largestWithFive)
	}
	return v.All(), nil
}

func (v Version) filled() Version {
	v.Size = cmp.Or(v.Size, scope.Span{Min: game.MinSize, Max: game.ContestSize})
	v.Pieces = cmp.Or(v.Pieces, scope.Span{Min: 1, Max: game.ContestPieces})
	return v
}

// limits returns what a solution may use on a file: as in the contest, or more for
// boards beyond it.
func (v Version) limits() (seconds, mebibytes int) {
	if v.Size.Max <= game.ContestSize && v.Pieces.Max <= game.ContestPieces {
		return 3, 32
	}
	return 10, 256
}
