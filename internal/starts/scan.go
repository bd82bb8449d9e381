package starts

import (
	"context"
	"iter"

	"github.com/exitgrid/exitgrid/game"
	"github.com/exitgrid/exitgrid/internal/index"
	"github.com/exitgrid/exitgrid/query"
	"github.com/exitgrid/exitgrid/store"
)

// Every yields every start with the exit on the given cell, in table order. An
// error is the last thing that it yields.
func Every(ctx context.Context, db *query.DB, size, pieces int, exit game.Cell) iter.Seq2[Case, error] {
	board := index.NewBoard(size, exit)
	return scan(ctx, db, board, pieces, board.Slabs(pieces))
}

func scan(ctx context.Context, db *query.DB, board *index.Board, pieces int, slabs []index.Slab) iter.Seq2[Case, error] {
	return func(yield func(Case, error) bool) {
		for _, slab := range slabs {
			if err := ctx.Err(); err != nil {
				yield(Case{}, err)
				return
			}
			for p := range board.Positions(pieces, slab) {
				if !p.IsStart() {
					continue
				}
				if distance, err := db.Distance(p); !yield(Case{p, distance}, err) || err != nil {
					return
				}
			}
		}
	}
}

// candidates returns the kept slabs of the blocks whose range meets a filter.
func candidates(db *query.DB, t store.Table, f Filter) (*index.Board, []index.Slab, error) {
	ranges, err := db.Ranges(t)
	if err != nil {
		return nil, nil, err
	}
	board := index.NewBoard(t.Size, t.Exit)
	var slabs []index.Slab
	for i, block := range board.Blocks(t.Pieces) {
		for _, slab := range block.Slabs {
			if slab.Weight > 0 && f.mayMeet(ranges[i]) {
				slabs = append(slabs, slab)
			}
		}
	}
	return board, slabs, nil
}
