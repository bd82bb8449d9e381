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

// Distances is query.DB.Distances.
func (db *DB) Distances(positions []game.Position, distances []int) (int, error) {
	if len(distances) < len(positions) {
		return 0, errors.New("there is less room for distances than there are positions")
	}
	threads := min(runtime.GOMAXPROCS(0), len(positions)/leastShare)
	if threads < 2 || positions[0].Pieces() <= game.ContestPieces && positions[len(positions)-1].Pieces() <= game.ContestPieces {
		return db.distances(positions, distances)
	}
	type share struct {
		from, to int
		err      error
	}
	shares := make([]share, threads)
	for i := range shares {
		shares[i] = share{from: i * len(positions) / threads, to: (i + 1) * len(positions) / threads}
	}
	inorder.Each(context.Background(), threads, shares, 1, func(_ int, taken []share) {
		s := &taken[0]
		n, err := db.distances(positions[s.from:s.to], distances[s.from:s.to])
		s.to, s.err = s.from+n, err
	})
	for _, s := range shares {
		if s.err != nil {
			return s.to, s.err
		}
	}
	return len(positions), nil
}

func (db *DB) distances(positions []game.Position, distances []int) (n int, err error) {
	for n = range positions {
		if distances[n], err = db.Distance(positions[n]); err != nil {
			return n, err
		}
	}
	return len(positions), nil
}
