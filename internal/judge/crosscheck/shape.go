package crosscheck

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/exitgrid/exitgrid/game"
	"github.com/exitgrid/exitgrid/internal/app/report"
	"github.com/exitgrid/exitgrid/query"
	"github.com/exitgrid/exitgrid/store"
)

// A Shape is a size and a number of pieces: some tables, one for each class of exits.
type Shape struct {
	Size   int `json:"size"`
	Pieces int `json:"pieces"`
}

func shapeOf(p game.Position) Shape { return Shape{p.Size(), p.Pieces()} }

// compare orders shapes as "smaller" means here: by size, and then by pieces.
func (s Shape) compare(t Shape) int { return cmp.Or(s.Size-t.Size, s.Pieces-t.Pieces) }

// around returns the least shape that has the size and the pieces of two.
func (s Shape) around(t Shape) Shape { return Shape{max(s.Size, t.Size), max(s.Pieces, t.Pieces)} }

func (s Shape) tables() []store.Table {
	return slices.DeleteFunc(store.Tables(s.Size, s.Size, s.Pieces), func(t store.Table) bool { return t.Pieces != s.Pieces })
}

// inFull returns the shapes of which every start was accepted, the smallest first.
// The cases must have been distinct, as those of Strong and Every are.
func inFull(db *query.DB, accepted map[Shape]int64) []Shape {
	return slices.DeleteFunc(slices.SortedFunc(maps.Keys(accepted), Shape.compare), func(s Shape) bool {
		// Without all of a shape's tables, some of its exits were not tried.
		entries, err := db.Entries(s.tables())
		return err != nil || accepted[s] != query.Filter{}.Count(entries...)
	})
}

// shapesText writes "2×2 with 1-2 pieces; 3×3 with 1 piece".
func shapesText(shapes []Shape) string {
	var sizes []string
	for len(shapes) > 0 {
		n := 1
		for n < len(shapes) && shapes[n] == (Shape{Size: shapes[0].Size, Pieces: shapes[0].Pieces + n}) {
			n++
		}
		pieces := report.Count(shapes[n-1].Pieces, "piece")
		if n > 1 {
			pieces = fmt.Sprintf("%d-%s", shapes[0].Pieces, pieces)
		}
		sizes, shapes = append(sizes, fmt.Sprintf("%d×%[1]d with %s", shapes[0].Size, pieces)), shapes[n:]
	}
	if len(sizes) == 0 {
		return "no table"
	}
	return strings.Join(sizes, "; ")
}
