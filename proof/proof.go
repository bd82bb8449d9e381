// Package proof proves tables, with the plain rules of package game and nothing of
// the builder's.
//
// It checks one thing at every position: the distance is one more than the best
// move's, and "unsolvable" holds exactly where no move leads to a solvable position.
// That is enough. Following best moves, a stored distance counts down to the won
// board, so it is no less than the true one; and by induction along a shortest win,
// it is no more. Distances come through the same lookup that users get.
package proof

import (
	"cmp"
	"context"
	"fmt"
	"iter"
	"slices"

	"github.com/exitgrid/exitgrid/game"
	"github.com/exitgrid/exitgrid/internal/system/inorder"
	"github.com/exitgrid/exitgrid/internal/table/index"
	"github.com/exitgrid/exitgrid/query"
	"github.com/exitgrid/exitgrid/store"
)

// A Fault is something wrong in a table whose checksums hold.
type Fault struct {
	Table    store.Table
	Position game.Position // the zero value for a fault in the catalogue
	Cause    string
}

func (f *Fault) Error() string {
	if f.Position.Size() == 0 {
		return fmt.Sprintf("table %v is wrong: %s", f.Table, f.Cause)
	}
	return fmt.Sprintf("table %v is wrong at %v: %s", f.Table, f.Position, f.Cause)
}

// Positions returns the number of positions in some tables.
func Positions(tables []store.Table) (sum int64) {
	for _, t := range tables {
		sum += index.Positions(t.Size, t.Exit, index.Placements(t.Size, index.Cells(t.Size)))[t.Pieces]
	}
	return sum
}

// Tables proves the tables, and returns how many positions that was. The proof of
// a table rests on the one with a piece fewer, which must be among them. The first
// fault, in the table of fewest pieces, is a *Fault.
func Tables(ctx context.Context, db *query.DB, tables []store.Table, jobs int, progress func(t store.Table, proved int64)) (proved int64, err error) {
	tables = slices.Clone(tables)
	slices.SortStableFunc(tables, func(a, b store.Table) int { return cmp.Compare(a.Pieces, b.Pieces) })
	provers := make([]prover, jobs)
	recount := newRecount()
	err = inorder.Run(ctx, jobs, groups(tables), func(ctx context.Context, worker int, g group) func() error {
		p := &provers[worker]
		err := p.prove(ctx, db, g)
		return func() error {
			if err != nil {
				return err
			}
			proved += p.positions
			recount.add(g, p)
			if g.last {
				if err := recount.compare(db, g.table, g.board); err != nil {
					return err
				}
				recount = newRecount()
			}
			progress(g.table, proved)
			return nil
		}
	})
	return proved, err
}

// groupPieces is how many of the smallest pieces vary within a group.
const groupPieces = 4

// A group is the slabs that differ only in piece 4. Most moves stay within it.
type group struct {
	table store.Table
	board *index.Board
	slabs []index.Slab
	last  bool // of its table
}

func groups(tables []store.Table) iter.Seq[group] {
	return func(yield func(group) bool) {
		for _, t := range tables {
			board := index.NewBoard(t.Size, t.Exit)
			slabs, cells := board.Slabs(t.Pieces), uint32(t.Size*t.Size)
			for last := false; !last; {
				n := 0
				for n < len(slabs) && slabs[n].Number/cells == slabs[0].Number/cells {
					n++
				}
				if last = n == len(slabs); !yield(group{t, board, slabs[:n], last}) {
					return
				}
				slabs = slabs[n:]
			}
		}
	}
}
