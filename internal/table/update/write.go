//go:build !wasm

package update

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"iter"
	"maps"
	"slices"

	"github.com/exitgrid/exitgrid/internal/system/inorder"
	"github.com/exitgrid/exitgrid/internal/table/catalogue"
	"github.com/exitgrid/exitgrid/internal/table/coding"
	"github.com/exitgrid/exitgrid/internal/table/file"
)

// contents are what a new file is to hold.
type contents struct {
	sources  map[catalogue.Table]source
	codingOf func(catalogue.Table) coding.ID
	guests   *file.File // whose guests are carried over, or nil
	threads  int        // that change the coding of blocks
}

// write fills a new file and returns its size. On an error it removes the file.
func (u *Update) write(ctx context.Context, w *file.Writer, c contents) (size int64, err error) {
	if err = c.put(ctx, w); err == nil {
		size, err = w.Finish()
	}
	if err == nil {
		return size, nil
	}
	w.Discard()
	if _, isOfSource := errors.AsType[*file.Error](err); isOfSource || ctx.Err() != nil {
		return 0, err
	}
	return 0, u.Unwritable(err)
}

func (c contents) put(ctx context.Context, w *file.Writer) error {
	tables := slices.SortedFunc(maps.Keys(c.sources), catalogue.CompareCanonical)
	if err := w.PutHeader(tables, c.codingOf); err != nil {
		return err
	}
	read := func(context.Context) iter.Seq[record] { return c.records(tables) }
	recode := func(_ context.Context, r record) record {
		if r.isBlock {
			r.block, r.err = c.sources[r.place.Table].recode(c.codingOf(r.place.Table), r.block, r.place)
		}
		return r
	}
	// The records are read ahead, while bbolt writes those before them.
	for r := range inorder.Stream(ctx, c.threads, read, recode, func() {}) {
		err := cmp.Or(r.err, ctx.Err())
		if err == nil && r.isBlock {
			err = w.PutBlock(r.place.Table, c.codingOf(r.place.Table), r.place.Number, r.block)
		} else if err == nil {
			err = w.PutFigures(r.entry, r.ranges)
		}
		if err != nil {
			return err
		}
	}
	if err := ctx.Err(); err != nil || c.guests == nil {
		return err
	}
	return c.guests.WhileReopened(func() error { return w.PutGuests(ctx, c.guests) })
}

// A record is one of a table's blocks, or its figures, or the failure to read them.
type record struct {
	place   coding.Place
	isBlock bool
	block   []byte
	entry   catalogue.Entry
	ranges  []catalogue.Range
	err     error
}

var errStopped = errors.New("no more records are wanted")

// records yields what some tables are to be written as, in order.
func (c contents) records(tables []catalogue.Table) iter.Seq[record] {
	return func(yield func(record) bool) {
		for _, t := range tables {
			entry, ranges, err := c.sources[t].read(t, func(number int, coded []byte) error {
				if !yield(record{place: coding.Place{Table: t, Number: number}, isBlock: true, block: bytes.Clone(coded)}) {
					return errStopped
				}
				return nil
			})
			if errors.Is(err, errStopped) || !yield(record{place: coding.Place{Table: t}, entry: entry, ranges: ranges, err: err}) {
				return
			}
		}
	}
}
