package crosscheck

import (
	"context"

	"github.com/exitgrid/exitgrid/game"
	"github.com/exitgrid/exitgrid/internal/app/oracle"
	"github.com/exitgrid/exitgrid/query"
)

// A Reference gives the answers that a solution is held against: those of Tables, or of the
// guided search behind an *answer.Searcher.
type Reference interface {
	Distances(ctx context.Context, positions []game.Position) ([]int, error)
	// Consult calls use with an oracle for p and all that follows from it. It may call it again.
	Consult(ctx context.Context, p game.Position, use func(oracle.Oracle) error) error
	// Database holds the tables whose every start can be tried.
	Database(ctx context.Context) (*query.DB, error)
}

// Tables returns the Reference that answers by lookup.
func Tables(db *query.DB) Reference { return lookups{db} }

type lookups struct{ db *query.DB }

func (l lookups) Distances(_ context.Context, positions []game.Position) ([]int, error) {
	distances := make([]int, len(positions))
	_, err := l.db.Distances(positions, distances)
	return distances, err
}

func (l lookups) Consult(_ context.Context, _ game.Position, use func(oracle.Oracle) error) error {
	return use(l.db)
}

func (l lookups) Database(context.Context) (*query.DB, error) { return l.db, nil }
