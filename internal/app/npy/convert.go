package npy

import (
	"encoding/binary"
	"slices"

	"github.com/exitgrid/exitgrid/game"
	"github.com/exitgrid/exitgrid/internal/table/coding"
	"github.com/exitgrid/exitgrid/internal/table/index"
	"github.com/exitgrid/exitgrid/internal/table/slabs"
)

// A converter turns the detours of one slab at a time into its run of the array.
type converter struct {
	pieces int
	empty  []byte // one exit's run, with no position

	reader *slabs.Reader // of the exit at hand
	// By the cell of piece 1: its steps to the exit, and Illegal on the exit, where it has left.
	steps, onExit slabs.Word
	sheet         slabs.Sheet
	run, runs     []byte // of one exit, with room for a last row of eight bytes; and of all
}

// interleave returns a slab's run of the array: for each placement, a byte for each exit.
func (c *converter) interleave(readers []*slabs.Reader, slab index.Slab) ([]byte, error) {
	if len(readers) == 1 {
		return c.convert(readers[0], slab)
	}
	c.runs = slices.Grow(c.runs[:0], len(readers)*len(c.empty))[:len(readers)*len(c.empty)]
	for exit, r := range readers {
		run, err := c.convert(r, slab)
		if err != nil {
			return nil, err
		}
		for i, distance := range run {
			c.runs[i*len(readers)+exit] = distance
		}
	}
	return c.runs, nil
}

func (c *converter) convert(r *slabs.Reader, slab index.Slab) ([]byte, error) {
	c.reader, c.onExit = r, slabs.Word{}
	c.onExit[r.Exit] = slabs.Illegal
	for cell := range r.Cells.All() {
		c.steps[cell] = byte(cell.Steps(r.Exit))
	}
	outer := slab.Outer[:index.Outer(c.pieces)]
	var view slabs.View
	defer view.Close()
	if err := r.Open(&view, c.pieces, outer); err != nil {
		return nil, err
	}
	c.run = append(append(c.run[:0], c.empty...), make([]byte, game.MaxSize)...)
	for sheet := range view.Sheets().All() {
		words, steps := view.Words(sheet), r.Steps(outer)+sheet.Steps(r.Exit)
		view.Read(sheet, words, &c.sheet)
		for word := range words.All() {
			// The ghosts of a small table would be the leading digits, so they drop out.
			at := index.WithDigit(r.Size, index.Ordinal(r.Size, sheet), word) * r.Size * r.Size
			if c.pieces < index.SlabPieces {
				at %= len(c.empty)
			}
			c.convertWord(c.run[at:], slabs.WordOf(&c.sheet, word), steps+int(c.steps[word]))
		}
	}
	return c.run[:len(c.empty)], nil
}

// convertWord writes a word's distances a row of eight at a time, given the steps of the
// larger pieces. The cells that a smaller board lacks spill into the next row as noPosition.
//
//	detours   0 to 63          NoWin, 0x7f   Illegal, 0xff
//	byte      steps + 2 × it   0xff          0xfe
func (c *converter) convertWord(into []byte, word *slabs.Word, steps int) {
	load, size := binary.LittleEndian.Uint64, c.reader.Size
	for row := range size {
		at := row * game.MaxSize
		detours := load(word[at:]) | load(c.onExit[at:])
		special := detours >> 6 & coding.EveryByte * 0xff
		distances := uint64(steps)*coding.EveryByte + load(c.steps[at:]) + 2*(detours&^special)
		binary.LittleEndian.PutUint64(into[row*size:], (distances|special)^detours>>7&coding.EveryByte)
	}
}
