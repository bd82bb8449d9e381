// Package npy writes tables as NumPy arrays of int8: one as a .npy file of version 1.0, or
// several as a .npz, which is a zip of those.
//
// An array has an axis for the exit, unless it is of one, and then for each piece, piece 1 first.
// The cells of each are in reading order. It is stored in Fortran order, where the first axis
// varies fastest. That is the tables' own order, so each slab is one run of the file.
package npy

import (
	"archive/zip"
	"bufio"
	"bytes"
	"cmp"
	"context"
	"encoding/binary"
	"fmt"
	"io"
	"runtime"
	"strings"

	"github.com/exitgrid/exitgrid/internal/system/budget"
	"github.com/exitgrid/exitgrid/internal/system/inorder"
	"github.com/exitgrid/exitgrid/internal/table/catalogue"
	"github.com/exitgrid/exitgrid/internal/table/index"
	"github.com/exitgrid/exitgrid/internal/table/slabs"
	"github.com/exitgrid/exitgrid/query"
)

// noPosition is -2 as a byte. An unsolvable position is -1, as everywhere.
const noPosition = 0xfe

// smallerSlabBytes holds the smaller tables' slabs that a walk comes back to.
const smallerSlabBytes = 320 << 20

// mostThreads is more than a disk keeps up with. Each holds two runs of up to 16 MiB.
const mostThreads = 4

// An Array is the distances of one size and number of pieces.
type Array struct {
	Size, Pieces int
	Exits        index.Set // one cell, or all
}

// Bytes returns the size of some arrays, which have a byte for each cell.
func Bytes(arrays ...Array) (bytes int64) {
	for _, a := range arrays {
		bytes += int64(index.SlabNumbers(a.Size, a.Pieces)) * int64(a.slabBytes())
	}
	return bytes
}

func (a Array) slabBytes() int {
	return a.Exits.Len() * index.Numbers(a.Size, min(a.Pieces, index.SlabPieces))
}

// WriteArchive writes arrays as a .npz, under names such as size6_pieces4. Like NumPy's
// savez, it does not compress them.
func WriteArchive(ctx context.Context, w io.Writer, db *query.DB, arrays []Array, progress func(done int64)) error {
	archive := zip.NewWriter(w)
	for i, a := range arrays {
		member, err := archive.CreateHeader(&zip.FileHeader{Name: fmt.Sprintf("size%d_pieces%d.npy", a.Size, a.Pieces)})
		if err != nil {
			return err
		}
		before := Bytes(arrays[:i]...)
		if err := Write(ctx, member, db, a, func(done int64) { progress(before + done) }); err != nil {
			return err
		}
	}
	return archive.Close()
}

// Write writes an array as a .npy, and tells progress of its bytes so far.
func Write(ctx context.Context, w io.Writer, db *query.DB, a Array, progress func(done int64)) error {
	var readers []*slabs.Reader
	for exit := range a.Exits.All() {
		r, err := db.Slabs(catalogue.Table{Size: a.Size, Pieces: a.Pieces, Exit: exit}, min(smallerSlabBytes, budget.ForLookups(0).Slabs)/int64(a.Exits.Len()))
		if err != nil {
			return err
		}
		readers = append(readers, r)
	}
	out := bufio.NewWriterSize(w, 256<<10)
	_, _ = out.Write(a.header()) // a later write or the flush returns any failure
	empty := bytes.Repeat([]byte{noPosition}, a.slabBytes())
	written := 0
	write := func(slab []byte) error {
		_, err := out.Write(slab)
		written++
		progress(int64(written) * int64(len(slab)))
		return cmp.Or(err, ctx.Err())
	}
	// The slabs that a table lacks have two outer pieces adjacent.
	fillUpTo := func(number int) (err error) {
		for written < number && err == nil {
			err = write(empty)
		}
		return err
	}
	threads := min(runtime.GOMAXPROCS(0), mostThreads)
	converters := make([]*converter, inorder.Slots(threads))
	err := inorder.Run(ctx, threads, readers[0].EachSlab(a.Pieces), func(_ context.Context, slot int, slab index.Slab) func() error {
		if converters[slot] == nil {
			converters[slot] = &converter{pieces: a.Pieces, empty: empty[:len(empty)/len(readers)]}
		}
		distances, err := converters[slot].interleave(readers, slab)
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
	return cmp.Or(fillUpTo(index.SlabNumbers(a.Size, a.Pieces)), out.Flush())
}

// header is the magic string, the version, the length of the rest, and a Python dictionary
// that is padded so that the array begins on a multiple of 64 bytes.
func (a Array) header() []byte {
	const magic, lengthBytes, alignment = "\x93NUMPY\x01\x00", 2, 64
	axes := a.Pieces + min(a.Exits.Len()-1, 1)
	shape := strings.TrimSpace(strings.Repeat(fmt.Sprintf("%d, ", a.Size*a.Size), axes))
	text := "{'descr': '|i1', 'fortran_order': True, 'shape': (" + shape + ")}"
	unpadded := len(magic) + lengthBytes + len(text) + len("\n")
	text += strings.Repeat(" ", (alignment-unpadded%alignment)%alignment) + "\n"
	return append(binary.LittleEndian.AppendUint16([]byte(magic), uint16(len(text))), text...)
}
