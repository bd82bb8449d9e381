package crosscheck

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/exitgrid/exitgrid/internal/app/report"
	"github.com/exitgrid/exitgrid/internal/app/starts"
	"github.com/exitgrid/exitgrid/query"
)

// inFull returns the shapes of which every start was accepted, the smallest first.
// The cases must have been distinct, as those of Strong and Every are.
func inFull(db *query.DB, accepted map[starts.Shape]int64) []starts.Shape {
	return slices.DeleteFunc(slices.SortedFunc(maps.Keys(accepted), starts.Shape.Compare), func(s starts.Shape) bool {
		// Without all of a shape's tables, some of its exits were not tried.
		entries, err := db.Entries(s.Tables())
		return err != nil || accepted[s] != query.Filter{}.Count(entries...)
	})
}

// shapesText writes "2×2 with 1-2 pieces; 3×3 with 1 piece".
func shapesText(shapes []starts.Shape) string {
	var sizes []string
	for len(shapes) > 0 {
		n := 1
		for n < len(shapes) && shapes[n] == (starts.Shape{Size: shapes[0].Size, Pieces: shapes[0].Pieces + n}) {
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
