package answer

import (
	"context"
	"errors"
	"fmt"
	"math/big"
	"runtime/debug"
	"time"

	"github.com/exitgrid/exitgrid/game"
	"github.com/exitgrid/exitgrid/internal/app/report"
	"github.com/exitgrid/exitgrid/internal/app/terminal"
	"github.com/exitgrid/exitgrid/internal/table/bestlines"
	"github.com/exitgrid/exitgrid/store"
)

// quickCount is the most positions that a count visits unasked: a millisecond or so of work.
// All of a long start's best lines may pass through many millions.
const quickCount = 2000

// countBestLines returns the number of a position's best lines. Unless the explainer is to
// count them all, it is nil if no table holds the position, or if the count is not quick.
func (x Explainer) countBestLines(ctx context.Context, p game.Position) (count *big.Int, err error) {
	s := x.source
	defer s.Log.ClearStatus()
	// A count holds two layers, and the garbage of their growth.
	counter := bestlines.Counter{LayerBytes: x.memory.Solvers / 4, Progress: x.countStatus(p)}
	if !x.countAll {
		counter.MostPositions = quickCount
	} else if s.consulted != nil {
		s.consulted = nil // the count takes the search's memory
		debug.FreeOSMemory()
	}
	db, err := s.Tables.Open(ctx)
	if err == nil && (x.countAll || p.Won() || db.Has(store.TableFor(p.Size(), p.Pieces(), p.Exit()))) {
		counter.Distance = db.Distance
		count, err = counter.Count(ctx, p)
	}
	switch {
	case !errors.Is(err, bestlines.ErrMemory) && !errors.Is(err, bestlines.ErrWork):
		return count, err
	case x.countAll:
		return nil, report.Advise(fmt.Errorf("%v: %w (%s)", p, err, report.Bytes(s.maxMemory())), "Raise --max-memory, or leave out --count-lines.")
	}
	return nil, nil
}

// countStatus returns what shows the progress of a count, once that has taken long.
func (x Explainer) countStatus(p game.Position) func(moves int, positions int64) {
	status, began := terminal.Status{Log: x.source.Log}, time.Now()
	return func(moves int, positions int64) {
		if time.Since(began) >= longSearch {
			status.Show(func() string {
				return fmt.Sprintf("counting the best lines of %v: move %d, %s", p, moves, report.Count(positions, "position"))
			})
		}
	}
}
