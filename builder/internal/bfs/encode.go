package bfs

import (
	"context"
	"crypto/sha256"
	"iter"
	"slices"
	"sync/atomic"

	"github.com/exitgrid/exitgrid/builder/internal/journal"
	"github.com/exitgrid/exitgrid/builder/internal/kernel"
	"github.com/exitgrid/exitgrid/builder/internal/region"
	"github.com/exitgrid/exitgrid/game"
	"github.com/exitgrid/exitgrid/internal/system/inorder"
	"github.com/exitgrid/exitgrid/internal/table/catalogue"
	"github.com/exitgrid/exitgrid/internal/table/coding"
	"github.com/exitgrid/exitgrid/internal/table/index"
)

// readAheadBlocks is how many blocks early a block's journal is read from the disk.
const readAheadBlocks = 64

// encode turns a searched table's journal into blocks, in parallel. It takes their digest
// and their statistics in order.
func (b *Builder) encode(ctx context.Context, t *table, report func(float64)) (*catalogue.Built, error) {
	smaller, spare := b.unpack(ctx, t.smaller)
	if t.top {
		b.pager.Grow(spare) // no later search will want the arena back
		t.journal.Finish()
	}
	blocks := slices.DeleteFunc(t.board.Group(t.pieces, t.slabs), func(b index.Block) bool { return !b.Kept() })
	coded, digest := make([]catalogue.Block, 0, len(blocks)), sha256.New()
	var total stats
	unread := blocks           // whose journal has yet to be asked for
	var threshold atomic.Int32 // the distance that a start must pass to be among the longest so far
	// The outer function runs on any thread, and the one that it returns runs in the blocks' order.
	err := inorder.Run(ctx, min(b.Threads, len(blocks)), tasksOf(t, blocks), func(_ context.Context, slot int, some []index.Block) func() error {
		e := b.encoders[slot]
		e.encodeBlocks(t, smaller, some, int(threshold.Load()))
		return func() error {
			coded = append(coded, e.coded...)
			if b.pager.Streaming() {
				begun := len(coded) + (len(b.encoders)-1)*len(some) // or about so many
				unread = t.readAhead(unread, len(blocks)-begun-readAheadBlocks)
			}
			digest.Write(e.gather.Distances)
			total.merge(&e.ofTask)
			threshold.Store(int32(total.threshold))
			report(searchFraction + (1-searchFraction)*float64(len(coded)-1)/float64(len(blocks)))
			return b.err(ctx)
		}
	})
	if err != nil {
		return nil, err
	}
	entry := catalogue.Entry{Table: t.name(), Unsolvable: total.unsolvable, ByDistance: total.byDistance, ByDetours: total.byDetours}
	for _, longest := range total.longest {
		entry.Longest = append(entry.Longest, longest.position(t))
	}
	digest.Sum(entry.SHA256[:0])
	return &catalogue.Built{Entry: entry, Blocks: coded}, nil
}

// readAhead asks for the journal of all but the last so many of some blocks, and returns those.
func (t *table) readAhead(blocks []index.Block, last int) []index.Block {
	for ; len(blocks) > max(last, 0); blocks = blocks[1:] {
		for i := range blocks[0].Slabs {
			t.journal.ReadAhead(t.states[blocks[0].First+i].runs)
		}
	}
	return blocks
}

// tasksOf yields as many blocks at a time as an encoder has room for. On a crowded board, one
// alone would take less time than handing it to a thread.
func tasksOf(t *table, blocks []index.Block) iter.Seq[[]index.Block] {
	return func(yield func([]index.Block) bool) {
		first, positions := 0, 0
		for i, block := range blocks {
			most := 0
			for _, slab := range block.Slabs {
				most += mostPositions(slab.Free.Len())
			}
			if positions += most; positions > taskPositions(t.board.Size) {
				if !yield(blocks[first:i]) {
					return
				}
				first, positions = i, most
			}
		}
		if first < len(blocks) {
			yield(blocks[first:])
		}
	}
}

// An encoder encodes a few blocks at a time.
type encoder struct {
	kernel          kernel.Kernel
	history         journal.History
	allWords        kernel.Entry // an entry that reaches all of a sheet
	sheet           *kernel.Bytes
	residuals       kernel.ResidualJob
	coder           coding.Encoder
	gather          kernel.GatherJob
	sheetOffsets    []int // where each of the slab's sheets begins in the gathered starts
	counts          []int
	coded           []catalogue.Block
	ofBlock, ofTask stats
}

// encodeBlocks fills coded, which is of no use if the journal has failed. Only a start that is
// longer than the threshold may be among the longest.
func (e *encoder) encodeBlocks(t *table, smaller *unpacked, blocks []index.Block, threshold int) {
	e.coded, e.gather.Distances = e.coded[:0], e.gather.Distances[:0]
	e.ofTask.reset(threshold)
	for _, block := range blocks {
		e.ofBlock.reset(e.ofTask.threshold)
		for i, slab := range block.Slabs {
			if slab.Kept() && e.history.Open(t.journal, t.states[block.First+i].runs) {
				e.encodeSlab(t, smaller, block.First+i)
				e.history.Close()
			}
		}
		bytes := e.coder.Finish(index.BlockSlabs(t.board.Size, t.pieces))
		e.coded = append(e.coded, catalogue.Block{Number: block.Number, Coded: bytes, Range: e.ofBlock.bounds()})
		e.ofTask.merge(&e.ofBlock)
	}
}

// encodeSlab hands a slab's residuals to the coder, a sheet at a time.
func (e *encoder) encodeSlab(t *table, smaller *unpacked, slab int) {
	outer, sheets, job := t.outer(slab), t.states[slab].bitmap.sheets, &e.residuals
	// What predicts the slab is the smaller table with each piece taken off.
	beneath, itsSheet := t.withoutPiece1(slab)
	withoutPiece1, withoutOuter := smaller.sheet(smaller.slabs[beneath], itsSheet), make([]unpackedSlab, 0, index.MaxOuter)
	for i := range outer {
		rest := t.slabs[slab].Outer
		withoutOuter = append(withoutOuter, smaller.slabs[t.smaller.find(slices.Delete(rest[:len(outer)], i, i+1))])
	}
	// With piece 3 or piece 1 off, the rest are renumbered, and the outer pieces name the same sheet.
	job.Others[len(outer)], job.Count = withoutPiece1, max(t.pieces-2, 0)
	e.gather.StartDistances, e.gather.StartDetours, e.sheetOffsets = e.gather.StartDistances[:0], e.gather.StartDetours[:0], e.sheetOffsets[:0]
	_, place := index.InBlock(t.board.Size, t.pieces, int(t.slabs[slab].Number))
	steps := t.board.Steps(outer)

	for sheet := range sheets.All() {
		prefetchNextSheet(t, slab, sheet, smaller, withoutOuter)
		e.readDetours(t, slab, sheet, e.sheet)
		job.Shape, job.Base = t.shape(slab, sheet), &withoutPiece1[sheet]
		for i, other := range withoutOuter {
			job.Others[i] = smaller.sheet(other, sheet)
		}
		markedWords := e.kernel.Residuals(t.masks, job) // subtracts the prediction
		e.coder.Add(place, sheet, markedWords, &job.Marks, &job.Residuals)
		e.gatherSheet(t, slab, sheet, steps)
	}
	e.countStarts(t, slab, steps)
}

// gatherSheet appends the distances of the sheet at hand, for the digest and the statistics.
func (e *encoder) gatherSheet(t *table, slab int, sheet game.Cell, outerSteps int) {
	job := &e.gather
	job.Shape, job.Starts = e.residuals.Shape, t.board.StartWords(t.pieces, &t.slabs[slab], sheet)
	job.Steps = outerSteps + int(t.masks.Steps[sheet])
	e.sheetOffsets = append(e.sheetOffsets, len(job.StartDistances))
	e.kernel.Gather(t.masks, job)
}

// readDetours writes a sheet of the open history out as a byte a placement. An entry holds
// all that was reached by its layer, so the earlier layers are written over the later ones.
func (e *encoder) readDetours(t *table, slab int, sheet game.Cell, into *kernel.Bytes) {
	if !t.states[slab].complete.Has(sheet) {
		e.allWords[0] = t.shape(slab, sheet).Words
		e.kernel.Scatter(&e.allWords, coding.NoWin, into)
	}
	for change := range e.history.Changes(sheet) {
		e.kernel.Scatter(change.Entry, change.Layer, into)
	}
}

const sheetBytes = len(kernel.Bytes{}) * len(kernel.Bytes{}[0])

// mostPositions bounds those of a slab with so many free cells.
func mostPositions(free int) int { return free * free * free }

// taskPositions bounds those of a task, and so of any block.
func taskPositions(size int) int {
	return mostPositions(size*size) * index.BlockSlabs(size, index.SlabPieces+1)
}

// streamBytes returns bounds on the positions of a slab and of a task, each with room
// for one vector more, in whole cache lines.
func streamBytes(size int) (slab, task int) {
	const line = 64
	return (mostPositions(size*size)/line + 2) * line, (taskPositions(size)/line + 2) * line
}

func (e *encoder) takeBuffers(size int, from *[]byte) {
	slab, task := streamBytes(size)
	e.sheet = &region.Take[kernel.Bytes](from, 1)[0]
	e.residuals.Sheet, e.gather.Sheet = e.sheet, e.sheet
	e.gather.Distances = region.Take[byte](from, task)
	e.gather.StartDistances, e.gather.StartDetours = region.Take[byte](from, slab), region.Take[byte](from, slab)
}
