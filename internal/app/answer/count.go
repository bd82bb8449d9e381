package answer

import (
	"context"
	"errors"
	"fmt"
	"math/big"
	"time"

	"github.com/exitgrid/exitgrid/game"
	"github.com/exitgrid/exitgrid/internal/app/report"
	"github.com/exitgrid/exitgrid/internal/app/terminal"
	"github.com/exitgrid/exitgrid/internal/system/budget"
	"github.com/exitgrid/exitgrid/internal/table/bestlines"
	"github.com/exitgrid/exitgrid/query"
	"github.com/exitgrid/exitgrid/store"
)

// countBestLines returns the number of a position's best lines. It is nil if no table holds
// the position, and with a note if counting outgrows the memory limit: all else that explain
// says stands without it.
func (x Explainer) countBestLines(ctx context.Context, p game.Position) (count *big.Int, err error) {
	s := x.source
	defer s.Log.ClearStatus()
	err = s.Tables.Use(ctx, func(db *query.DB) (err error) {
		if !p.Won() && db.Require(store.TableFor(p.Size(), p.Pieces(), p.Exit())) != nil {
			return nil //nolint:nilerr // a search has answered it
		}
		if s.team != nil {
			s.team.alone(func() {}) // frees the search's memory
		}
		counter := bestlines.Counter{Distance: db.Distance, LayerBytes: budget.ForLayer(x.memory), Progress: x.countStatus(p)}
		count, err = counter.Count(ctx, p)
		return err
	})
	if errors.Is(err, bestlines.ErrMemory) {
		s.Log.Note(fmt.Sprintf("%v: %v (%s); raise --max-memory to have their number", p, err, report.Bytes(s.maxMemory())))
		return nil, nil
	}
	return count, err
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
