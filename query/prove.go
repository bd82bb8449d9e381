package query

import (
	"cmp"
	"context"
	"maps"
	"runtime"
	"slices"

	"github.com/exitgrid/exitgrid/internal/table/catalogue"
	"github.com/exitgrid/exitgrid/internal/table/index"
	"github.com/exitgrid/exitgrid/query/internal/proof"
	"github.com/exitgrid/exitgrid/store"
)

// ProofOptions say how to prove tables. The zero value uses every core.
type ProofOptions struct {
	// Jobs is the most threads to use; 0 means one for each core. There are fewer if
	// the database's limit on memory has no room for so many.
	Jobs int
	// Progress, if set, is told of the positions proved, by one goroutine at a time.
	Progress func(t store.Table, proved, total int64)
}

// A Fault is something wrong in a Table whose checksums hold: its Cause, and the Position
// unless the fault is in the catalogue.
type Fault = proof.Fault

// Prove checks that every distance of some tables is one more than its best move's,
// which by induction from the won board makes it exact, and recounts their catalogue.
// A table's proof rests on the one with a piece fewer, so it proves those too. It
// returns the number of positions proved. The first fault, in the table of fewest
// pieces, is a *Fault.
func (db *DB) Prove(ctx context.Context, tables []store.Table, options ProofOptions) (proved int64, err error) {
	if err := db.Require(tables...); err != nil {
		return 0, err
	}
	positions, total := map[store.Table]int64{}, int64(0)
	for _, t := range tables {
		counts := index.Positions(t.Size, t.Exit, index.Placements(t.Size, index.Cells(t.Size)))
		for t = catalogue.Canonical(t); t.Pieces > 0; t.Pieces-- {
			total += counts[t.Pieces] - positions[t]
			positions[t] = counts[t.Pieces]
		}
	}
	threads := min(cmp.Or(max(options.Jobs, 0), runtime.GOMAXPROCS(0)), db.cache.budget().Threads)
	team := proof.NewTeam(db, threads)
	fewestPiecesFirst := func(a, b store.Table) int { return cmp.Or(a.Pieces-b.Pieces, a.Compare(b)) }
	for _, t := range slices.SortedFunc(maps.Keys(positions), fewestPiecesFirst) {
		err := team.Prove(ctx, t, positions[t], func(n int64) {
			if options.Progress != nil {
				options.Progress(t, proved+n, total)
			}
		})
		db.cache.trim()
		if err != nil {
			return proved, err
		}
		proved += positions[t]
	}
	return proved, nil
}
