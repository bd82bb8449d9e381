package answer

import (
	"context"

	"github.com/exitgrid/exitgrid/game"
	"github.com/exitgrid/exitgrid/internal/app/oracle"
	"github.com/exitgrid/exitgrid/internal/system/interrupt"
	"github.com/exitgrid/exitgrid/solver"
)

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
	if s.team == nil {
		s.team = newTeam(s, 1)
	}
	ctx, stop := interrupt.Context(ctx)
	defer stop()
	return s.consultSearch(ctx, 0, p, use)
}

func (s *Source) consultSearch(ctx context.Context, job int, p game.Position, use func(oracle.Oracle) error) error {
	var last game.Position // the one that an error is about
	stats, err := s.team.run(ctx, job, p, func(by *solver.Solver) error {
		return use(oracle.BySearch(ctx, by, func(searched game.Position) {
			last = searched
			s.Log.ClearStatus()
		}))
	})
	return s.describeSearchError(err, last, stats)
}
