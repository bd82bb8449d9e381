package builder

import (
	"context"
	"crypto/sha256"
	"slices"
	"sync/atomic"

	"github.com/exitgrid/exitgrid/game"
	"github.com/exitgrid/exitgrid/internal/system/inorder"
	"github.com/exitgrid/exitgrid/internal/system/memory"
	"github.com/exitgrid/exitgrid/internal/table/index"
	"github.com/exitgrid/exitgrid/internal/table/kernel"
	"github.com/exitgrid/exitgrid/store"
)

// readAhead is how many blocks before its turn a block's journal is asked of the disk.
const readAhead = 64

// finish reads the journal out as detours, and codes, counts and digests them, a
// block to a task.
func (l *lane) finish(ctx context.Context, t *table, g *gauge) (*store.Built, error) {
	// The search is over, so the room of its bits serves again.
	room := memory.BytesOf(l.bits.words)
	if err := l.unfold(ctx, t.fewer, &room); err != nil {
		return nil, err
	}
	if t.last {
		l.pager.adopt(l.bits.words[len(l.bits.words)-int(wholeChunks(int64(len(room))))/8:])
	}
	blocks := slices.DeleteFunc(t.Group(t.pieces, t.slabs), func(b index.Block) bool { return !b.Kept() })
	built, digest := &store.Built{Entry: store.Entry{Table: t.name()}, Blocks: make([]store.Block, 0, len(blocks))}, sha256.New()
	var whole tally
	var toBeat atomic.Int32 // whole's, for the workers to read
	err := inorder.Run(ctx, min(l.threads, len(blocks)), slices.Values(blocks), func(_ context.Context, worker int, block index.Block) func() error {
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
		if slab.Weight > 0 && w.history.open(t, block.First+i) {
			w.codeSlab(t, block.First+i)
			w.history.close()
		}
	}
	return w.encoder.Finish(index.BlockSlabs(t.Size, t.pieces))
}

// codeSlab hands a slab's residuals to the encoder, and its starts to the tally.
func (w *worker) codeSlab(t *table, slab int) {
	outer, residuals, gather := t.outer(slab), &w.residuals, &w.gather
	beneath := t.fewer.detoursOf(t.beneath(slab))
	var without [index.MaxOuter]int
	for i := range outer {
		rest := t.slabs[slab].Outer
		without[i] = t.fewer.find(slices.Delete(rest[:len(outer)], i, i+1))
	}
	residuals.Others[len(outer)], residuals.Count = beneath, max(t.pieces-2, 0)
	residuals.Sheet, gather.Sheet = w.sheet, w.sheet
	gather.StartDistances, gather.StartDetours = gather.StartDistances[:0], gather.StartDetours[:0]
	_, place := index.InBlock(t.Size, t.pieces, int(t.slabs[slab].Number))
	steps := t.Steps(outer)

	for sheet := range t.states[slab].sheets.All() {
		shape := t.shape(slab, sheet)
		if later := t.states[slab].sheets &^ (2*index.Only(sheet) - 1); later != 0 {
			for _, smaller := range without[:len(outer)] {
				kernel.Fetch(&t.fewer.detoursOf(smaller, later.First())[0][0], t.shape(slab, later.First()).Words)
			}
		}
		w.history.detours(&w.kernel, sheet, w.sheet)
		for i := range outer {
			residuals.Others[i] = t.fewer.detoursOf(without[i], sheet)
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

// unfold writes out a table whose journal is resident as bytes, for the next table's
// residuals. It takes the room off the front of some memory.
func (l *lane) unfold(ctx context.Context, t *table, room *[]byte) error {
	slabs, words := make([]int32, len(t.slabs)), 0
	t.first = make([]int, len(t.slabs))
	for i := range slabs {
		slabs[i], t.first[i] = int32(i), words
		words += t.states[i].sheets.Len() * t.masks.Stride
	}
	t.detours = memory.Take[[64]byte](room, words+spareWords)
	share(ctx, l.threads, slabs, func(worker int, slabs []int32) {
		w := l.workers[worker]
		for _, slab := range slabs {
			w.history.open(t, int(slab))
			for sheet := range t.states[slab].sheets.All() {
				w.history.detours(&w.kernel, sheet, t.detoursOf(int(slab), sheet))
			}
		}
	})
	return ctx.Err()
}

func (t *table) detoursOf(slab int, sheet game.Cell) *kernel.Bytes {
	return (*kernel.Bytes)(t.detours[t.first[slab]+t.states[slab].sheets.Rank(sheet)*t.masks.Stride:])
}
