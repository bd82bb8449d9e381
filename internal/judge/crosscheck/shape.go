package crosscheck

import (
	"cmp"
	"maps"
	"slices"

	"github.com/exitgrid/exitgrid/game"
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

func (s Shape) tables() []store.Table {
	return slices.DeleteFunc(store.Tables(s.Size, s.Size, s.Pieces), func(t store.Table) bool { return t.Pieces != s.Pieces })
}

// InFull returns the shapes of which every start was accepted, the smallest first.
// The plan's cases must have been distinct, as those of Strong and Every are.
func (o Outcome) InFull(db *query.DB) []Shape {
	return slices.DeleteFunc(slices.SortedFunc(maps.Keys(o.Accepted), Shape.compare), func(s Shape) bool {
		// Without all of a shape's tables, some of its exits were not tried.
		entries, err := db.Entries(s.tables())
		return err != nil || o.Accepted[s] != query.Filter{}.Count(entries...)
	})
}
