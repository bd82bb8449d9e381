package proof

import (
	"bytes"
	"fmt"
	"slices"

	"github.com/exitgrid/exitgrid/internal/table/catalogue"
	"github.com/exitgrid/exitgrid/internal/table/index"
)

// compareCatalogue holds a table's stored figures to the recounted ones.
func compareCatalogue(db DB, t catalogue.Table, r *recount) error {
	entry, err := db.Entry(t)
	if err != nil {
		return err
	}
	ranges, err := db.Ranges(t)
	if err != nil {
		return err
	}
	var wrong string
	switch {
	case entry.Unsolvable != r.starts.unsolvable:
		wrong = "count of unsolvable starts"
	case !slices.Equal(entry.ByDistance, r.starts.byDistance):
		wrong = "histogram of distances"
	case !slices.Equal(entry.ByDetours, r.starts.byDetours):
		wrong = "histogram of detours"
	case !slices.Equal(ranges, r.ranges):
		wrong = "range of a block"
	case !bytes.Equal(entry.SHA256[:], r.digest.Sum(nil)):
		wrong = "SHA-256"
	default:
		return compareLongest(db, entry)
	}
	return &Fault{Table: t, Cause: fmt.Sprintf("the catalogue's %s is not that of its distances", wrong)}
}

// compareLongest checks that the listed starts begin with the longest, and leave
// out none that is longer than the last of them.
func compareLongest(db DB, entry catalogue.Entry) error {
	fault := &Fault{Table: entry.Table, Cause: "the catalogue's longest starts are not the longest"}
	left, board := slices.Clone(entry.ByDistance), index.NewBoard(entry.Size, entry.Exit)
	if len(entry.Longest) == 0 && len(left) > 0 {
		return fault
	}
	for i, p := range entry.Longest {
		distance, err := db.Distance(p)
		if err != nil {
			return err
		}
		for len(left) > 0 && left[len(left)-1] == 0 {
			left = left[:len(left)-1]
		}
		if distance != len(left)-1 || distance < 0 || slices.Contains(entry.Longest[:i], p) {
			fault.Position = p
			return fault
		}
		left[distance]--
		if p.Pieces() > index.SlabPieces {
			left[distance] -= int64(board.Images[p.Cell(p.Pieces()-1)]) - 1
		}
	}
	return nil
}
