//go:build !wasm

package update

import (
	"cmp"
	"context"
	"errors"
	"maps"
	"slices"

	"github.com/exitgrid/exitgrid/internal/table/catalogue"
	"github.com/exitgrid/exitgrid/internal/table/coding"
	"github.com/exitgrid/exitgrid/internal/table/file"
)

// write fills a new file with some tables, and with the guests of another file unless
// that is nil. It returns the file's size. On an error it removes the file.
func (u *Update) write(ctx context.Context, w *file.Writer, sources map[catalogue.Table]source, guests *file.File) (size int64, err error) {
	if err = putAll(ctx, w, sources, guests); err == nil {
		size, err = w.Finish()
	}
	if err == nil {
		return size, nil
	}
	w.Discard()
	if _, isOfSource := errors.AsType[*file.Error](err); isOfSource || ctx.Err() != nil {
		return 0, err
	}
	return 0, u.unwritable(err)
}

func putAll(ctx context.Context, w *file.Writer, sources map[catalogue.Table]source, guests *file.File) error {
	tables := slices.SortedFunc(maps.Keys(sources), catalogue.CompareCanonical)
	if err := w.PutHeader(tables, func(t catalogue.Table) coding.ID { return sources[t].coding(t) }); err != nil {
		return err
	}
	for _, t := range tables {
		entry, ranges, err := sources[t].read(t, func(number int, coded []byte) error {
			return cmp.Or(ctx.Err(), w.PutBlock(t, number, coded))
		})
		if err == nil {
			err = w.PutFigures(entry, ranges)
		}
		if err != nil {
			return err
		}
	}
	if guests == nil {
		return nil
	}
	return guests.WhileReopened(func() error { return w.PutGuests(ctx, guests) })
}
