package answer

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math/big"
	"runtime/debug"
	"time"

	"github.com/exitgrid/exitgrid/game"
	"github.com/exitgrid/exitgrid/internal/app/report"
	"github.com/exitgrid/exitgrid/internal/app/terminal"
	"github.com/exitgrid/exitgrid/internal/system/budget"
	"github.com/exitgrid/exitgrid/internal/table/bestlines"
	"github.com/exitgrid/exitgrid/query"
	"github.com/exitgrid/exitgrid/solver"
	"github.com/exitgrid/exitgrid/store"
)

// countBestLines returns the number of a position's best lines. It is nil if no table holds
// the position, and with a note if counting outgrows the memory limit: all else that explain
// says stands without it.
func (s *Source) countBestLines(ctx context.Context, p game.Position) (count *big.Int, err error) {
	limit := cmp.Or(s.MaxMemory, solver.DefaultMaxMemory)
	shares := budget.ForSearches(limit, true)
	debug.SetMemoryLimit(min(shares.Heap, debug.SetMemoryLimit(-1)))
	status, began := terminal.Status{Log: s.Log}, time.Now()
	defer s.Log.ClearStatus()
	counter := bestlines.Counter{LayerBytes: budget.ForLayer(shares), Progress: func(moves int, positions int64) {
		if time.Since(began) >= longSearch {
			status.Show(func() string {
				return fmt.Sprintf("counting the best lines of %v: move %d, %s", p, moves, report.Count(positions, "position"))
			})
		}
	}}
	err = s.Tables.Use(ctx, func(db *query.DB) (err error) {
		if p.Won() || db.Require(store.TableFor(p.Size(), p.Pieces(), p.Exit())) == nil {
			db.SetMaxMemory(shares.Lookups)
			counter.Distance = db.Distance
			count, err = counter.Count(ctx, p)
		}
		return err
	})
	if errors.Is(err, bestlines.ErrMemory) {
		s.Log.Note(fmt.Sprintf("%v: %v (%s); raise --max-memory to have their number", p, err, report.Bytes(limit)))
		return nil, nil
	}
	if err != nil {
		return nil, err
	}
	return count, nil
}
