package query

import (
	"errors"
	"runtime"
	"sync"

	"github.com/exitgrid/exitgrid/game"
)

// leastShare is the fewest lookups in large tables that are worth another thread.
const leastShare = 128

// Distances is Distance for many positions, and faster in large tables, where it uses
// every core. It fills distances, which must be as long as positions, and returns how
// many it answered before the first error.
func (db *DB) Distances(positions []game.Position, distances []int) (int, error) {
	if len(distances) < len(positions) {
		return 0, errors.New("there is less room for distances than there are positions")
	}
	threads := min(runtime.GOMAXPROCS(0), len(positions)/leastShare)
	if threads < 2 || positions[0].Pieces() <= game.ContestPieces && positions[len(positions)-1].Pieces() <= game.ContestPieces {
		return db.distances(positions, distances)
	}
	type result struct {
		end int
		err error
	}
	results := make([]result, threads)
	work := func(i int) {
		from, to := i*len(positions)/threads, (i+1)*len(positions)/threads
		n, err := db.distances(positions[from:to], distances[from:to])
		results[i] = result{from + n, err}
	}
	var others sync.WaitGroup
	for i := 1; i < threads; i++ {
		others.Go(func() { work(i) })
	}
	work(0)
	others.Wait()
	for _, r := range results {
		if r.err != nil {
			return r.end, r.err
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
