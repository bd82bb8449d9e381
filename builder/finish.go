package builder

import (
	"context"
	"crypto/sha256"
	"slices"
	"sync/atomic"

	"github.com/exitgrid/exitgrid/game"
	"github.com/exitgrid/exitgrid/internal/system/inorder"
	"github.com/exitgrid/exitgrid/internal/table/index"
	"github.com/exitgrid/exitgrid/internal/table/kernel"
	"github.com/exitgrid/exitgrid/store"
)

// readAhead is how many blocks before its turn a block's journal is asked of the disk.
const readAhead = 64

// finish reads the journal out as detours, and codes, counts and digests them, a
// block to a task.
func (l *lane) finish(ctx context.Context, t *table, g *gauge) (*store.Built, error) {
	blocks := slices.DeleteFunc(t.Group(t.pieces, t.slabs), func(b index.Block) bool { return !b.Kept() })
	built, digest := &store.Built{Entry: store.Entry{Table: t.name()}, Blocks: make([]store.Block, 0, len(blocks))}, sha256.New()
	var whole tally
	var toBeat atomic.Int32 // whole's, for the workers to read
	for _, w := range l.workers {
		w.underSlab = -1
	}
	err := inorder.Run(ctx, min(len(l.workers), len(blocks)), slices.Values(blocks), func(_ context.Context, worker int, block index.Block) func() error {
		w := l.workers[worker]
		w.tally.reset(int(toBeat.Load()))
		coded := w.finishBlock(t, block)
		return func() error {
			built.Blocks = append(built.Blocks, store.Block{Number: block.Number, Coded: coded, Range: w.tally.bounds()})
			if later := len(built.Blocks) + readAhead; later < len(blocks) && l.pager.chores != nil {
				t.expect(blocks[later])
			}
			digest.Write(w.gather.Distances)
			whole.merge(&w.tally)
			toBeat.Store(int32(whole.toBeat))
			g.reach(searchShare + (1-searchShare)*float64(len(built.Blocks)-1)/float64(len(blocks)))
			return l.pager.failure()
		}
	})
	if err != nil {
		return nil, err
	}
	whole.fill(&built.Entry)
	digest.Sum(built.SHA256[:0])
	return built, nil
}

func (t *table) expect(block index.Block) {
	for _, state := range t.states[block.First:][:len(block.Slabs)] {
		for _, r := range state.runs {
			t.journal.pager.expect(t.journal.chunks[r.chunk])
		}
	}
}

// finishBlock returns the coded block, which is of no use if the journal has failed.
func (w *worker) finishBlock(t *table, block index.Block) []byte {
	w.gather.Distances = w.gather.Distances[:0]
	for i, slab := range block.Slabs {
		if slab.Weight > 0 && w.own.open(t, block.First+i) {
			w.codeSlab(t, block.First+i)
			w.own.close()
		}
	}
	return w.encoder.Finish(index.BlockSlabs(t.Size, t.pieces))
}

// codeSlab hands a slab's residuals to the encoder, and its starts to the tally. It
// goes a sheet at a time, so that all it reads is in the nearest cache.
func (w *worker) codeSlab(t *table, slab int) {
	outer, residuals, gather := t.outer(slab), &w.residuals, &w.gather
	under, sheetBeneath := t.beneath(slab)
	w.unfoldUnder(t.fewer, under)
	beneath := w.underSheet(t.fewer, sheetBeneath)
	// Without piece 4 a sheet is one of those just unfolded; without a larger piece, of another slab.
	larger := max(len(outer)-1, 0)
	for i := range larger {
		rest := t.slabs[slab].Outer
		w.without[i].open(t.fewer, t.fewer.find(slices.Delete(rest[:len(outer)], i, i+1)))
		residuals.Others[i] = &w.sheets[1+i]
	}
	residuals.Others[len(outer)], residuals.Count = beneath, max(t.pieces-2, 0)
	residuals.Sheet, gather.Sheet = &w.sheets[0], &w.sheets[0]
	gather.StartDistances, gather.StartDetours = gather.StartDistances[:0], gather.StartDetours[:0]
	_, place := index.InBlock(t.Size, t.pieces, int(t.slabs[slab].Number))
	steps := t.Steps(outer)

	for sheet := range t.states[slab].sheets.All() {
		shape := t.shape(slab, sheet)
		w.own.detours(&w.kernel, sheet, residuals.Sheet)
		for i := range larger {
			w.without[i].detours(&w.kernel, sheet, residuals.Others[i])
		}
		if len(outer) > 0 {
			residuals.Others[larger] = w.underSheet(t.fewer, sheet)
		}
		residuals.Shape, residuals.Base = shape, &beneath[sheet]
		w.encoder.Add(place, sheet, w.kernel.Residuals(t.masks, residuals), &residuals.Marks, &residuals.Residuals)

		gather.Shape, gather.Starts = shape, t.StartWords(t.pieces, &t.slabs[slab], sheet)
		gather.Steps = steps + int(t.masks.Steps[sheet])
		w.kernel.Gather(t.masks, gather)
		w.sheetEnds[sheet] = len(gather.StartDistances)
	}
	w.countStarts(t, slab, steps)
}

// unfoldUnder writes out a whole slab of the smaller table: the one without piece 4,
// which serves for every cell of that piece.
func (w *worker) unfoldUnder(fewer *table, slab int) {
	if w.underSlab == slab {
		return
	}
	w.underSlab = slab
	h := &w.without[0]
	h.open(fewer, slab) // it is resident, so this cannot fail and needs no close
	for sheet := range fewer.states[slab].sheets.All() {
		h.detours(&w.kernel, sheet, w.underSheet(fewer, sheet))
	}
}

func (w *worker) underSheet(fewer *table, sheet game.Cell) *kernel.Bytes {
	return (*kernel.Bytes)(w.under[fewer.states[w.underSlab].sheets.Rank(sheet)*fewer.masks.Stride:])
}
