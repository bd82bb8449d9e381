// Package npy writes a table as a NumPy array of int8, in version 1.0 of the .npy format.
//
// The array has an axis for each piece, piece 1 first, and the cells of each are in reading
// order. It is stored in Fortran order, where the first axis varies fastest. That is the
// table's own order, so each slab is one run of the file.
package npy

import (
	"bufio"
	"bytes"
	"cmp"
	"context"
	"encoding/binary"
	"fmt"
	"io"
	"runtime"
	"strings"

	"github.com/exitgrid/exitgrid/game"
	"github.com/exitgrid/exitgrid/internal/system/inorder"
	"github.com/exitgrid/exitgrid/internal/table/catalogue"
	"github.com/exitgrid/exitgrid/internal/table/coding"
	"github.com/exitgrid/exitgrid/internal/table/index"
	"github.com/exitgrid/exitgrid/internal/table/slabs"
	"github.com/exitgrid/exitgrid/query"
)

// noPosition is -2 as a byte. An unsolvable position is -1, as everywhere.
const noPosition = 0xfe

// smallerSlabBytes holds the smaller tables' slabs that a walk comes back to.
const smallerSlabBytes = 320 << 20

// Bytes returns the size of a table's array, which has a byte for each cell.
func Bytes(t catalogue.Table) int64 {
	return int64(index.SlabNumbers(t.Size, t.Pieces)) * int64(slabBytes(t))
}

func slabBytes(t catalogue.Table) int { return index.Numbers(t.Size, min(t.Pieces, index.SlabPieces)) }

// Write writes a table with the exit on t.Exit. It tells progress, if that is not nil, of the
// array's bytes so far.
func Write(ctx context.Context, w io.Writer, db *query.DB, t catalogue.Table, progress func(done int64)) error {
	r, err := db.Slabs(t, smallerSlabBytes)
	if err != nil {
		return err
	}
	out := bufio.NewWriterSize(w, 256<<10)
	_, _ = out.Write(header(t)) // a later write or the flush returns any failure
	empty := bytes.Repeat([]byte{noPosition}, slabBytes(t))
	written := 0
	write := func(slab []byte) error {
		_, err := out.Write(slab)
		if written++; progress != nil {
			progress(int64(written) * int64(len(slab)))
		}
		return cmp.Or(err, ctx.Err())
	}
	// The slabs that a table lacks have two outer pieces adjacent.
	fillUpTo := func(number int) (err error) {
		for written < number && err == nil {
			err = write(empty)
		}
		return err
	}
	threads := runtime.GOMAXPROCS(0)
	converters := make([]*converter, inorder.Slots(threads))
	err = inorder.Run(ctx, threads, r.EachSlab(t.Pieces), func(_ context.Context, slot int, slab index.Slab) func() error {
		if converters[slot] == nil {
			converters[slot] = newConverter(r, t.Pieces, empty)
		}
		distances, err := converters[slot].convert(slab)
		return func() error {
			if err := cmp.Or(err, fillUpTo(int(slab.Number))); err != nil {
				return err
			}
			return write(distances)
		}
	})
	if err != nil {
		return err
	}
	return cmp.Or(fillUpTo(index.SlabNumbers(t.Size, t.Pieces)), out.Flush())
}

// header is the magic string, the version, the length of the rest, and a Python dictionary
// that is padded so that the array begins on a multiple of 64 bytes.
func header(t catalogue.Table) []byte {
	const magic, lengthBytes, alignment = "\x93NUMPY\x01\x00", 2, 64
	shape := strings.TrimSpace(strings.Repeat(fmt.Sprintf("%d, ", t.Size*t.Size), t.Pieces))
	text := "{'descr': '|i1', 'fortran_order': True, 'shape': (" + shape + ")}"
	unpadded := len(magic) + lengthBytes + len(text) + len("\n")
	text += strings.Repeat(" ", (alignment-unpadded%alignment)%alignment) + "\n"
	return append(binary.LittleEndian.AppendUint16([]byte(magic), uint16(len(text))), text...)
}

// A converter turns the detours of one slab at a time into its run of the array.
type converter struct {
	reader *slabs.Reader
	pieces int
	empty  []byte
	// By the cell of piece 1: its steps to the exit, and Illegal on the exit, where it has left.
	steps, onExit slabs.Word

	sheet slabs.Sheet
	run   []byte // with room for a last row of eight bytes
}

func newConverter(r *slabs.Reader, pieces int, empty []byte) *converter {
	c := &converter{reader: r, pieces: pieces, empty: empty, run: make([]byte, len(empty)+game.MaxSize)}
	for cell := range r.Cells.All() {
		c.steps[cell] = byte(cell.Steps(r.Exit))
	}
	c.onExit[r.Exit] = slabs.Illegal
	return c
}

func (c *converter) convert(slab index.Slab) ([]byte, error) {
	r, outer := c.reader, slab.Outer[:index.Outer(c.pieces)]
	var view slabs.View
	defer view.Close()
	if err := r.Open(&view, c.pieces, outer); err != nil {
		return nil, err
	}
	copy(c.run, c.empty)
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
