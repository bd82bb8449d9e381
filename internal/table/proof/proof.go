// Package proof proves a table, with nothing of the builder's: its own walk, its own
// kernels, and moves made from package game's cells.
//
// It checks one thing at every position: the distance is one more than the best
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
	"context"
	"fmt"
	"slices"

	"github.com/exitgrid/exitgrid/game"
	"github.com/exitgrid/exitgrid/internal/system/inorder"
	"github.com/exitgrid/exitgrid/internal/table/index"
	"github.com/exitgrid/exitgrid/internal/table/slabs"
)

// A Table is one to prove. Its proof rests on that of the table with a piece fewer.
type Table struct {
	Reader *slabs.Reader // at the first exit of the class
	Pieces int
	// Lookup is the one that users get. It must agree with what is proved: at every
	// position if AskAll is set, and otherwise at a few in every slab.
	Lookup func(game.Position) (int, error)
	AskAll bool
}

// A Fault is a position that breaks the rule.
type Fault struct {
	Position game.Position
	Cause    string
}

func (f *Fault) Error() string { return fmt.Sprintf("%v: %s", f.Position, f.Cause) }

// A Team proves one table after another, in the same memory.
type Team struct {
	threads int
	provers []*prover
}

// NewTeam returns a Team of so many threads.
func NewTeam(threads int) *Team { return &Team{threads, make([]*prover, inorder.Slots(threads))} }

// Prove proves a table, and works out what its catalogue should say. Of its faults,
// it returns the first in table order. It tells progress of the positions so far.
func (team *Team) Prove(ctx context.Context, t Table, progress func(proved int64)) (*Recount, error) {
	r, m := newRecount(), newMoves(t.Reader.Board)
	blocks := t.Reader.Group(t.Pieces, t.Reader.Slabs(t.Pieces))
	err := inorder.Run(ctx, min(team.threads, len(blocks)), slices.Values(blocks), func(_ context.Context, worker int, block index.Block) func() error {
		if team.provers[worker] == nil {
			team.provers[worker] = newProver()
		}
		p := team.provers[worker]
		p.Table, p.moves = t, m
		err := p.proveBlock(block)
		return func() error {
			if err == nil {
				r.add(block, &p.counter)
				progress(r.Positions)
			}
			return err
		}
	})
	return r, err
}
