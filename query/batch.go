package query

import (
	"context"
	"errors"
	"runtime"
	"slices"
	"sync/atomic"

	"github.com/exitgrid/exitgrid/game"
	"github.com/exitgrid/exitgrid/internal/system/inorder"
	"github.com/exitgrid/exitgrid/internal/system/prefetch"
	"github.com/exitgrid/exitgrid/internal/table/coding"
	"github.com/exitgrid/exitgrid/internal/table/index"
	"github.com/exitgrid/exitgrid/store"
)

const (
	// leastShare is the fewest slow lookups that are worth another thread.
	leastShare = 16
	// sharesEach is how many shares there are for a thread, so that none is left long with the last.
	sharesEach = 8
	// together is how many lookups go through their stages side by side.
	together = 8
	// mostClasses is that of sizes 2 to 8.
	mostClasses = 1 + 3 + 3 + 6 + 6 + 10 + 10
)

// Distances is Distance for many positions, and faster in large tables, where it uses
// every core. It fills distances, which must be as long as positions, and returns how
// many it answered before the first error.
func (db *DB) Distances(positions []game.Position, distances []int) (n int, err error) {
	if len(distances) < len(positions) {
		return 0, errors.New("there is less room for distances than there are positions")
	}
	isSlow := len(positions) >= leastShare && (db.isSlow(positions[0]) || db.isSlow(positions[len(positions)-1]))
	if isSlow && db.answerByTable(positions, distances) {
		return len(positions), nil
	}
	for n = range positions {
		if distances[n], err = db.Distance(positions[n]); err != nil {
			return n, err
		}
	}
	return len(positions), nil
}

// isSlow reports whether a lookup is likely to spend its time on decoding blocks, or waiting for them.
func (db *DB) isSlow(p game.Position) bool {
	return p.Pieces() > game.ContestPieces || db.Format() >= store.CompactFormatVersion
}

// answerByTable takes positions that are near in the tables together, so that a thread finds most
// of what it reads in its processor's cache. It reports whether it has answered all.
func (db *DB) answerByTable(positions []game.Position, distances []int) bool {
	order, err := db.byTable(positions)
	if err != nil {
		return false
	}
	var failed atomic.Bool
	threads := runtime.GOMAXPROCS(0)
	inorder.Each(context.Background(), threads, order, max(len(order)/threads/sharesEach, leastShare), func(_ int, share []int32) {
		var lookups [together]lookup
		for few := range slices.Chunk(share, together) {
			if failed.Load() || db.answerTogether(&lookups, few, positions, distances) != nil {
				failed.Store(true)
				return
			}
		}
	})
	return !failed.Load()
}

// byTable returns the positions' indexes by class, and then by their largest pieces. It is a counting sort.
func (db *DB) byTable(positions []game.Position) ([]int32, error) {
	var starts [mostClasses*index.SetCells + 1]int32
	keys := make([]uint16, len(positions))
	for i, p := range positions {
		if !p.Won() {
			v, err := db.view(p.Size(), p.Pieces(), p.Exit())
			if err != nil {
				return nil, err
			}
			largest := p.Cell(p.Pieces() - 1)
			keys[i] = uint16(v.class.number*index.SetCells + int(v.fold[largest].Cell(largest)))
		}
		starts[keys[i]+1]++
	}
	for key := range len(starts) - 1 {
		starts[key+1] += starts[key]
	}
	order := make([]int32, len(positions))
	for i, key := range keys {
		order[starts[key]] = int32(i)
		starts[key]++
	}
	return order, nil
}

func (db *DB) answerTogether(lookups *[together]lookup, few []int32, positions []game.Position, distances []int) (err error) {
	for _, n := range few { // In table order, these lie far apart.
		prefetch.From(&positions[n], 1)
		prefetch.From(&distances[n], 1)
	}
	begun := make([]int32, 0, together)
	for _, n := range few {
		p := positions[n]
		if p.Pieces() <= game.ContestPieces {
			if distances[n], err = db.Distance(p); err != nil {
				return err
			}
			continue
		}
		v, err := db.view(p.Size(), p.Pieces(), p.Exit())
		if err != nil {
			return err
		}
		var cells pieceCells
		distances[n] = v.orient(p, &cells) // the Manhattan sum, so far
		if err := lookups[len(begun)].begin(v.class, &cells, p.Pieces()); err != nil {
			return err
		}
		begun = append(begun, n)
	}
	for depth := range coding.Depths {
		for i := range begun {
			if depth == coding.MarksDepths {
				lookups[i].dropUnmarked()
			}
			lookups[i].prefetch(depth)
		}
	}
	for i, n := range begun {
		distances[n] = distanceOf(distances[n], lookups[i].detours())
	}
	return nil
}
