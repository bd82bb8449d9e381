// Package proof forwards to query.DB.Prove.
package proof

import (
	"context"

	"github.com/exitgrid/exitgrid/query"
	"github.com/exitgrid/exitgrid/store"
)

// A Fault is a query.Fault.
type Fault = query.Fault

// Tables is query.DB.Prove.
func Tables(ctx context.Context, db *query.DB, tables []store.Table, jobs int, _ func(store.Table, int64)) (int64, error) {
	return db.Prove(ctx, tables, query.ProofOptions{Jobs: jobs})
}
