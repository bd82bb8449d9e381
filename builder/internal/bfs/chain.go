// Package bfs computes tables by breadth-first search backward from the won board, as
// "Building" in docs/algorithm.md tells. Read it in this order:
//
//	chain.go    each table of an exit is searched, encoded, and then seeds the next
//	table.go    what is known of each slab, and the seeds that the smaller table gives it
//	search.go   a search takes layers of detours, and a layer takes waves of slabs
//	sweep.go    a sweep expands a wave by one layer, and logs the changes in a journal
//	encode.go   the journal is read out as residuals, a block at a time
//
// The other files hold a table's statistics, or only save time and memory.
package bfs

import (
	"context"
	"errors"
	"fmt"
	"os"
	"slices"

	"github.com/exitgrid/exitgrid/builder/internal/journal"
	"github.com/exitgrid/exitgrid/builder/internal/kernel"
	"github.com/exitgrid/exitgrid/builder/internal/region"
	"github.com/exitgrid/exitgrid/game"
	"github.com/exitgrid/exitgrid/internal/system/inorder"
	"github.com/exitgrid/exitgrid/internal/table/catalogue"
	"github.com/exitgrid/exitgrid/internal/table/index"
)

// A Chain is the tables of one size and exit, from one piece up to Top. Those that are not
// Wanted are searched but not encoded: each is a small fraction of the next.
type Chain struct {
	Top       catalogue.Table
	Wanted    []catalogue.Table
	Positions index.Counts
	// NoStreaming makes even the least region hold every journal.
	NoStreaming bool

	board      *index.Board
	placements index.Counts
	footprints [index.MaxPieces + 1]footprint // the memory that each table's search takes
}

// Chains groups some tables, which must be in order, by size and exit.
func Chains(wanted []catalogue.Table) (chains []*Chain) {
	var placements [game.MaxSize + 1]index.Counts
	first := 0
	for i, top := range wanted {
		if i+1 < len(wanted) && wanted[i+1].Size == top.Size && wanted[i+1].Exit == top.Exit {
			continue
		}
		if placements[top.Size][0] == 0 {
			placements[top.Size] = index.Placements(top.Size, index.Cells(top.Size))
		}
		c := &Chain{Top: top, Wanted: wanted[first : i+1], board: index.NewBoard(top.Size, top.Exit), placements: placements[top.Size]}
		c.Positions = index.Positions(top.Size, top.Exit, c.placements)
		for pieces := 1; pieces <= top.Pieces; pieces++ {
			c.footprints[pieces] = newFootprint(c.board, pieces, pieces == top.Pieces)
		}
		chains, first = append(chains, c), i+1
	}
	return chains
}

// A Builder builds one chain after another, in the same memory.
type Builder struct {
	Threads int
	Region  []byte // the memory to work in, which begins on a page
	// Scratch creates the file that a journal too large for the memory streams through.
	Scratch func() (*os.File, error)
	// Track returns the function that is told what fraction of a wanted table is done.
	Track    func(t catalogue.Table, positions int64) func(fraction float64)
	Finished chan<- *catalogue.Built

	sweepers []*sweeper // one for each thread
	encoders []*encoder // more than that, because a finished block holds one until its turn
	arena    arena
	pager    *journal.Pager
}

// BuildChain sends each of a chain's wanted tables to Finished.
func (b *Builder) BuildChain(ctx context.Context, c *Chain, layout Layout) error {
	b.divideRegion(c.Top.Size, layout)
	defer b.pager.Close()

	smaller := wonTable(c.board, b.pager)
	for pieces := 1; pieces <= c.Top.Pieces; pieces++ {
		t := newTable(c.board, pieces, smaller, pieces == c.Top.Pieces, b.pager)
		wanted, report := slices.Contains(c.Wanted, t.name()), func(float64) {}
		if wanted {
			report = b.Track(t.name(), c.Positions[pieces])
		}
		if err := b.search(ctx, t, c.footprints[pieces], report); err != nil {
			return err
		}
		if wanted {
			built, err := b.encode(ctx, t, report)
			if err != nil {
				return err
			}
			b.Finished <- built
			report(1)
		}
		t.smaller, smaller = nil, t
	}
	return nil
}

func (b *Builder) divideRegion(size int, layout Layout) {
	for len(b.sweepers) < b.Threads {
		b.sweepers = append(b.sweepers, &sweeper{kernel: kernel.Chosen()})
	}
	for len(b.encoders) < inorder.Slots(b.Threads) {
		b.encoders = append(b.encoders, &encoder{kernel: kernel.Chosen()})
	}
	rest := b.Region
	chunks := region.Take[index.Set](&rest, int(layout.Journal/8))
	b.pager = journal.NewPager(chunks, layout.Streamed > 0, b.Scratch)
	b.arena = region.Take[index.Set](&rest, int(layout.Arena/8))
	for _, e := range b.encoders {
		e.takeBuffers(size, &rest)
	}
}

// ErrScratch is matched by the error for a scratch file that has failed.
var ErrScratch = errors.New("streaming through the side folder")

// err returns why the work cannot go on, or nil.
func (b *Builder) err(ctx context.Context) error {
	if err := b.pager.Err(); err != nil && ctx.Err() == nil {
		return fmt.Errorf("%w: %w", ErrScratch, err)
	}
	return ctx.Err()
}
