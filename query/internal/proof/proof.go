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
//
// Decoding other slabs is most of the work, so a move between two is checked once, both ways,
// from the slab that is farther from the exit. A move away from the exit is then looked at only
// for a position that has no other best move. A slab that is stored as its mirror image is
// proved with that image.
package proof

import (
	"context"
	"crypto/sha256"
	"fmt"
	"slices"

	"github.com/exitgrid/exitgrid/game"
	"github.com/exitgrid/exitgrid/internal/system/inorder"
	"github.com/exitgrid/exitgrid/internal/table/catalogue"
	"github.com/exitgrid/exitgrid/internal/table/index"
	"github.com/exitgrid/exitgrid/internal/table/slabs"
)

// slabBytes holds the smaller slabs that the proof of 8×8 with six pieces comes back to.
const slabBytes = 320 << 20

// leastTask is how many positions are worth a task. On a crowded board that is many blocks.
const leastTask = 1 << 17

// A DB is the database under proof. It is a query.DB, which this package cannot import.
type DB interface {
	Slabs(t catalogue.Table, bytes int64) (*slabs.Reader, error)
	Distance(game.Position) (int, error)
	Entry(catalogue.Table) (catalogue.Entry, error)
	Ranges(catalogue.Table) ([]catalogue.Range, error)
}

// A Team proves one table after another, in the same memory.
type Team struct {
	db      DB
	threads int
	provers []*prover // one for each slot of inorder.Run
}

// NewTeam returns a team of so many threads.
func NewTeam(db DB, threads int) Team {
	return Team{db, threads, make([]*prover, inorder.Slots(threads))}
}

// Prove proves a table that should have so many positions, and then its figures. Of its
// faults, it returns the first in table order. It tells progress of the positions so far.
func (team Team) Prove(ctx context.Context, t catalogue.Table, positions int64, progress func(proved int64)) error {
	slabs, err := team.db.Slabs(t, slabBytes)
	if err != nil {
		return err
	}
	counted, moves := recount{digest: sha256.New()}, newMoves(slabs.Board)
	blocks := slices.DeleteFunc(slabs.Group(t.Pieces, slabs.Slabs(t.Pieces)), func(b index.Block) bool { return !b.Kept() })
	blocksPerTask := int(1 + leastTask*int64(len(blocks))/max(positions, leastTask))
	err = inorder.Run(ctx, min(team.threads, len(blocks)), slices.Chunk(blocks, blocksPerTask), func(_ context.Context, slot int, some []index.Block) func() error {
		if team.provers[slot] == nil {
			team.provers[slot] = newProver(team.db)
		}
		p := team.provers[slot]
		p.table, p.reader, p.moves = t, slabs, moves
		err := p.proveBlocks(some)
		return func() error {
			if err == nil {
				counted.add(&p.counter)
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
