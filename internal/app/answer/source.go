// Package answer does the work of the commands that answer positions, by lookup or by
// search, and says what to do when neither can.
package answer

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"runtime"

	"github.com/exitgrid/exitgrid/game"
	"github.com/exitgrid/exitgrid/guided"
	"github.com/exitgrid/exitgrid/internal/app/database"
	"github.com/exitgrid/exitgrid/internal/app/oracle"
	"github.com/exitgrid/exitgrid/internal/app/report"
	"github.com/exitgrid/exitgrid/internal/app/scope"
	"github.com/exitgrid/exitgrid/internal/app/terminal"
	"github.com/exitgrid/exitgrid/internal/system/interrupt"
	"github.com/exitgrid/exitgrid/solver"
	"github.com/exitgrid/exitgrid/store"
)

// A Source is where a command's answers come from: the tables, or a search.
type Source struct {
	Tables    *database.Handle
	Log       *terminal.Log
	Guided    bool  // searches use the tables as bounds
	MaxMemory int64 // of the searches; 0 means solver.DefaultMaxMemory

	consulted *Searcher // nil until Consult has searched
}

// Consult calls use with an oracle that answers p and all that follows from it: the
// tables, or with Guided a search. It calls it again if a search has to be run alone.
func (s *Source) Consult(ctx context.Context, p game.Position, use func(oracle.Oracle) error) error {
	if !s.Guided {
		db, err := s.Tables.Open(ctx)
		if err == nil {
			err = use(db)
		}
		return s.describeLookupError(err, p, "add --guided")
	}
	if s.consulted == nil {
		s.consulted = s.newSearcher(runtime.GOMAXPROCS(0), game.MaxOnBoard)
	}
	ctx, stop := interrupt.Context(ctx)
	defer stop()
	return s.consulted.Consult(ctx, p, use)
}

func (s *Source) maxMemory() int64 { return cmp.Or(s.MaxMemory, solver.DefaultMaxMemory) }

// describeSearchError adds to a search's error how far the search got. After Ctrl-C, whose
// error is not shown, it says so in a note.
func (s *Source) describeSearchError(err error, p game.Position, stats solver.Stats) error {
	reached := fmt.Sprintf("any win takes at least %s (the first bound was %d; %s expanded)",
		report.Count(stats.LowerBound, "move"), stats.FirstBound, report.Count(stats.Expanded, "position"))
	switch {
	case errors.Is(err, solver.ErrMemory):
		advice := "Raise --max-memory."
		if !s.Guided {
			advice = "Raise --max-memory, or add --guided, which needs far less."
		}
		return report.Advise(fmt.Errorf("%v: %w (%s); %s", p, solver.ErrMemory, report.Bytes(s.maxMemory()), reached), advice)
	case errors.Is(err, context.Canceled) && stats.LowerBound > 0:
		s.Log.Note(fmt.Sprintf("%v: %s", p, reached))
	}
	return err
}

// describeLookupError adds to a lookup's error the table that it needed, which a missing
// database cannot know. Where a search would do without that table, it says how to ask for one.
func (s *Source) describeLookupError(err error, p game.Position, how string) error {
	if err == nil || p.Won() {
		return err
	}
	err = scope.Wanting(err, store.TableFor(p.Size(), p.Pieces(), p.Exit()))
	switch {
	case !errors.Is(err, store.ErrNoTable) && !errors.Is(err, store.ErrMissing), p.Pieces() <= guided.Pieces:
		return err
	case p.Pieces() > store.MostPieces(p.Size()):
		return report.Advise(err, "No table holds so many pieces. For the exact answer by search, "+how+".")
	}
	return report.Advise(err, s.Tables.Advice(err)+"\nOr, for the exact answer by search, "+how+".")
}
