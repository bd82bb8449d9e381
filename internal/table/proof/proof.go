// Package proof proves tables, with none of the builder's search: it has its own walk,
// its own kernels, and moves made from package game's cells.
//
// The proof checks one thing at every position: the distance is one more than the best
// move's, and "unsolvable" holds exactly where no move leads to a solvable position.
// That is enough. Following best moves, a stored distance counts down to the won
// board, so it is no less than the true one; and by induction along a shortest win,
// it is no more.
//
// A move changes the Manhattan sum by one, so in detours the rule reads: a position
// has the least of its moves' detours, counting one more for a move away from the
// exit. For a word, each move is a row of bytes:
//
//	of piece 1        the word itself, shifted by a cell
//	of piece 2        another word of its sheet
//	of piece 3        the same word of another sheet
//	of an outer one   the same word of another slab
package proof

import (
	"cmp"
	"context"
	"crypto/sha256"
	"fmt"
	"maps"
	"runtime"
	"slices"

	"github.com/exitgrid/exitgrid/game"
	"github.com/exitgrid/exitgrid/internal/system/inorder"
	"github.com/exitgrid/exitgrid/internal/table/catalogue"
	"github.com/exitgrid/exitgrid/internal/table/index"
	"github.com/exitgrid/exitgrid/internal/table/reader"
)

// Options say how to prove tables. The zero value uses every core.
type Options struct {
	// Jobs is the most threads to use; 0 means one for each core. There are fewer if
	// the database's limit on memory has no room for so many.
	Jobs int
	// Progress, if set, is told of the positions proved, by one goroutine at a time.
	Progress func(t catalogue.Table, proved, total int64)
}

// A Fault is something wrong in a table whose checksums hold.
type Fault struct {
	Table    catalogue.Table
	Position game.Position // the zero value for a fault in the catalogue
	Cause    string
}

func (f *Fault) Error() string {
	if f.Position.Size() == 0 {
		return fmt.Sprintf("table %v is wrong: %s", f.Table, f.Cause)
	}
	return fmt.Sprintf("table %v is wrong at %v: %s", f.Table, f.Position, f.Cause)
}

// slabBytes holds the smaller slabs that the proof of 8×8 with six pieces comes back to.
const slabBytes = 320 << 20

// Prove is query.DB.Prove.
func Prove(ctx context.Context, db *reader.DB, tables []catalogue.Table, options Options) (proved int64, err error) {
	if err := db.File().Require(tables...); err != nil {
		return 0, err
	}
	positions, total := map[catalogue.Table]int64{}, int64(0)
	for _, t := range tables {
		counts := index.Positions(t.Size, t.Exit, index.Placements(t.Size, index.Cells(t.Size)))
		for t = catalogue.Canonical(t); t.Pieces > 0; t.Pieces-- {
			total += counts[t.Pieces] - positions[t]
			positions[t] = counts[t.Pieces]
		}
	}
	threads := min(cmp.Or(max(options.Jobs, 0), runtime.GOMAXPROCS(0)), db.MostThreads())
	team := team{db, threads, make([]*prover, inorder.Slots(threads))}
	fewestPiecesFirst := func(a, b catalogue.Table) int { return cmp.Or(a.Pieces-b.Pieces, a.Compare(b)) }
	for _, t := range slices.SortedFunc(maps.Keys(positions), fewestPiecesFirst) {
		err := team.prove(ctx, t, positions[t], func(n int64) {
			if options.Progress != nil {
				options.Progress(t, proved+n, total)
			}
		})
		if err != nil {
			return proved, err
		}
		proved += positions[t]
	}
	return proved, nil
}

// A team proves one table after another, in the same memory.
type team struct {
	db      *reader.DB
	threads int
	provers []*prover // one for each slot of inorder.Run
}

// prove proves a table that should have so many positions, and then its figures. Of its
// faults, it returns the first in table order. It tells progress of the positions so far.
func (team team) prove(ctx context.Context, t catalogue.Table, positions int64, progress func(proved int64)) error {
	slabs, err := team.db.Slabs(t, slabBytes)
	if err != nil {
		return err
	}
	defer team.db.TrimCache()
	counted, moves := recount{digest: sha256.New()}, newMoves(slabs.Board)
	blocks := slabs.Group(t.Pieces, slabs.Slabs(t.Pieces))
	err = inorder.Run(ctx, min(team.threads, len(blocks)), slices.Values(blocks), func(_ context.Context, slot int, block index.Block) func() error {
		if team.provers[slot] == nil {
			team.provers[slot] = newProver(team.db)
		}
		p := team.provers[slot]
		p.table, p.reader, p.moves = t, slabs, moves
		err := p.proveBlock(block)
		return func() error {
			if err == nil {
				counted.add(block, &p.counter)
				progress(counted.positions)
			}
			return err
		}
	})
	if err != nil {
		return err
	}
	if counted.positions != positions {
		return &Fault{Table: t, Cause: fmt.Sprintf("it reads as %d positions, not %d", counted.positions, positions)}
	}
	return compareCatalogue(team.db, t, &counted)
}
