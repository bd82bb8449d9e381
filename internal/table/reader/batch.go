package reader

import (
	"context"
	"errors"
	"runtime"

	"github.com/exitgrid/exitgrid/game"
	"github.com/exitgrid/exitgrid/internal/system/inorder"
)

// leastShare is the fewest lookups in large tables that are worth another thread.
const leastShare = 128

// Distances calls Distance for many positions, on several threads where lookups are slow.
// It returns how many it answered before the first error.
func (db *DB) Distances(positions []game.Position, distances []int) (int, error) {
	if len(distances) < len(positions) {
		return 0, errors.New("there is less room for distances than there are positions")
	}
	threads := min(runtime.GOMAXPROCS(0), len(positions)/leastShare)
	if threads < 2 || positions[0].Pieces() <= game.ContestPieces && positions[len(positions)-1].Pieces() <= game.ContestPieces {
		return db.distances(positions, distances)
	}
	answered, share := 0, len(positions)/threads+1
	starts := func(yield func(int) bool) {
		for from := 0; from < len(positions) && yield(from); {
			from += share
		}
	}
	err := inorder.Run(context.Background(), threads, starts, func(_ context.Context, _, from int) func() error {
		n, err := db.distances(positions[from:min(from+share, len(positions))], distances[from:])
		return func() error {
			answered += n
			return err
		}
	})
	return answered, err
}

func (db *DB) distances(positions []game.Position, distances []int) (n int, err error) {
	for n = range positions {
		if distances[n], err = db.Distance(positions[n]); err != nil {
			return n, err
		}
	}
	return len(positions), nil
}
