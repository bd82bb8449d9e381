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

// finish reads the journal out as detours, a block to a task. If the table is to
// be stored, it also codes, counts and digests them.
func (l *lane) finish(ctx context.Context, t *table, stored bool, g *gauge) (*store.Built, error) {
	built, digest := &store.Built{Entry: store.Entry{Table: t.name()}}, sha256.New()
	var whole tally
	var toBeat atomic.Int32 // whole's, for the workers to read
	blocks := t.Group(t.pieces, t.slabs)
	err := inorder.Run(ctx, min(len(l.workers), len(blocks)), slices.Values(blocks), func(_ context.Context, worker int, block index.Block) func() error {
		w := l.workers[worker]
		w.tally.reset(int(toBeat.Load()))
		coded := w.finishBlock(t, block, stored)
		return func() error {
			if coded == nil {
				return nil
			}
			built.Blocks = append(built.Blocks, store.Block{Number: block.Number, Coded: coded, Range: w.tally.bounds()})
			digest.Write(w.gather.Distances)
			whole.merge(&w.tally)
			toBeat.Store(int32(whole.toBeat))
			if len(built.Blocks)%64 == 0 {
				g.reach(searchShare + (1-searchShare)*float64(block.First)/float64(len(t.slabs)))
			}
			return nil
		}
	})
	if err != nil || !stored {
		return nil, err
	}
	whole.fill(&built.Entry)
	digest.Sum(built.SHA256[:0])
	return built, nil
}

// finishBlock returns the coded block, or nil if it is not stored.
func (w *worker) finishBlock(t *table, block index.Block, stored bool) []byte {
	w.gather.Distances = w.gather.Distances[:0]
	for i, slab := range block.Slabs {
		if kept := stored && slab.Weight > 0; kept || t.detours != nil {
			if sheets := w.unfold(t, block.First+i); kept {
				w.codeSlab(t, block.First+i, sheets)
			}
		}
	}
	if !stored || !block.Kept() {
		return nil
	}
	return w.encoder.Finish(1 << index.BlockShift(t.Size, t.pieces))
}

// unfold returns a slab's sheets as detours. An entry holds all that was reached
// by its layer, so the earlier layers are written over the later ones.
func (w *worker) unfold(t *table, slab int) [][64]byte {
	state, sheets := &t.states[slab], w.slab
	if t.detours != nil {
		sheets = t.detours[state.first*t.masks.Stride:]
	}
	for sheet := range (state.sheets &^ state.complete).All() {
		w.pen.scrap[0], w.pen.scrap[1] = t.shape(slab, sheet).Words, 0
		w.kernel.Scatter(&w.pen.scrap, kernel.NoWin, t.sheetIn(sheets, state, sheet))
	}
	for layer, run := range t.journal.runs(state) {
		for sheet, entry := range entries(run, t.masks.Order) {
			w.kernel.Scatter((*kernel.Entry)(entry), byte(layer), t.sheetIn(sheets, state, sheet))
		}
	}
	return sheets
}

func (t *table) sheetIn(slab [][64]byte, state *slabState, sheet game.Cell) *kernel.Bytes {
	return (*kernel.Bytes)(slab[state.sheets.Rank(sheet)*t.masks.Stride:])
}

func (t *table) detoursOf(state *slabState, sheet game.Cell) *kernel.Bytes {
	return (*kernel.Bytes)(t.detours[t.at(state, sheet):])
}

// codeSlab hands a slab's residuals to the encoder, and its starts to the tally.
func (w *worker) codeSlab(t *table, slab int, sheets [][64]byte) {
	state, outer := &t.states[slab], t.outer(slab)
	beneath := t.fewer.detoursOf(t.beneath(slab))
	var without [index.MaxOuter]*slabState
	for i := range outer {
		rest := t.slabs[slab].Outer
		without[i] = t.fewer.slabOf(slices.Delete(rest[:len(outer)], i, i+1))
	}
	residuals, gather := &w.residuals, &w.gather
	residuals.Others[len(outer)], residuals.Count = beneath, max(t.pieces-2, 0)
	gather.StartDistances, gather.StartDetours = gather.StartDistances[:0], gather.StartDetours[:0]
	place := int(t.slabs[slab].Number) & (1<<index.BlockShift(t.Size, t.pieces) - 1)
	steps := t.outerSteps(slab)

	for sheet := range state.sheets.All() {
		shape, detours := t.shape(slab, sheet), t.sheetIn(sheets, state, sheet)
		for i := range outer {
			residuals.Others[i] = t.fewer.detoursOf(without[i], sheet)
		}
		residuals.Shape, residuals.Sheet, residuals.Base = shape, detours, &beneath[sheet]
		w.encoder.Add(place, sheet, w.kernel.Residuals(t.masks, residuals), &residuals.Marks, &residuals.Residuals)

		gather.Shape, gather.Sheet, gather.Starts = shape, detours, t.startWords(slab, sheet)
		gather.Steps = steps + int(t.masks.Steps[sheet])
		w.kernel.Gather(t.masks, gather)
		w.sheetEnds[sheet] = len(gather.StartDistances)
	}
	w.countStarts(t, slab, steps)
}

// startWords returns the words of a sheet that leave the exit free.
func (t *table) startWords(slab int, sheet game.Cell) index.Set {
	words := t.shape(slab, sheet).Words
	switch {
	case t.pieces == 1:
		return words
	case t.pieces > 2 && sheet == t.Exit, slices.Contains(t.outer(slab), t.Exit):
		return 0
	}
	return words &^ index.Only(t.Exit)
}
