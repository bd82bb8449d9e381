package api

import (
	"context"

	"github.com/exitgrid/exitgrid/query"
)

const galleryStarts = 12

// gallery replies with the starts of the most detours, which only tables can tell.
func gallery(ctx context.Context, d deck) (any, error) {
	if d.db == nil {
		return nil, Refuse(statusNotFound, "no table tells the hardest starts of that size and so many pieces")
	}
	hardest, err := hardestStarts(ctx, d.db, d.tables, query.ByDetours, galleryStarts)
	return map[string]any{"starts": hardest}, err
}
