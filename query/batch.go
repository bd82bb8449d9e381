package query

import (
	"context"
	"errors"
	"runtime"

	"github.com/exitgrid/exitgrid/game"
	"github.com/exitgrid/exitgrid/internal/system/inorder"
	"github.com/exitgrid/exitgrid/store"
)

// leastShare is the fewest slow lookups that are worth another thread.
const leastShare = 64

// Distances is Distance for many positions, and faster in large tables, where it uses
// every core. It fills distances, which must be as long as positions, and returns how
// many it answered before the first error.
func (db *DB) Distances(positions []game.Position, distances []int) (int, error) {
	if len(distances) < len(positions) {
		return 0, errors.New("there is less room for distances than there are positions")
	}
	threads := min(runtime.GOMAXPROCS(0), len(positions)/leastShare)
	if threads < 2 || !db.isSlow(positions[0]) && !db.isSlow(positions[len(positions)-1]) {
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

// isSlow reports whether a lookup is likely to spend its time on decoding blocks.
func (db *DB) isSlow(p game.Position) bool {
	return p.Pieces() > game.ContestPieces || db.Format() >= store.CompactFormatVersion
}

func (db *DB) distances(positions []game.Position, distances []int) (n int, err error) {
	for n = range positions {
		if distances[n], err = db.Distance(positions[n]); err != nil {
			return n, err
		}
	}
	return len(positions), nil
}
