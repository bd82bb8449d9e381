package store

import (
	"context"
	"errors"
	"fmt"
)

// Check reads the whole file, and returns the first fault in its structure, its
// completeness or its checksums. It says nothing of whether a distance is right.
func (f *File) Check(ctx context.Context) error {
	expected := 2 // the format and the list of tables
	for _, t := range f.tables {
		if err := f.CheckTable(ctx, t); err != nil {
			return err
		}
		expected += len(t.blocks()) + 2
	}
	t, whole := f.records.(*tree)
	if !whole {
		return f.fault(Table{}, errors.New("its pages are in disorder"))
	}
	records, err := t.check()
	if err == nil && records != expected {
		err = fmt.Errorf("it holds %d records, not %d", records, expected)
	}
	return f.fault(Table{}, err)
}

// CheckTable is Check for one table.
func (f *File) CheckTable(ctx context.Context, t Table) error {
	t = t.stored()
	if _, err := f.Entry(t); err != nil {
		return err
	}
	return f.eachRecord(t, func(_, _ []byte) error { return ctx.Err() })
}

// eachRecord reads a table's records in key order.
func (f *File) eachRecord(t Table, use func(key, payload []byte) error) error {
	var keys [][]byte
	for _, block := range t.blocks() {
		keys = append(keys, t.blockKey(block.Number))
	}
	for _, key := range append(keys, t.key(entryKind), t.key(rangesKind)) {
		var failed error // kept apart, since it is no fault of this file
		err := f.readTable(t, key, func(payload []byte) error {
			failed = use(key, payload)
			return nil
		})
		if err != nil {
			return err
		}
		if failed != nil {
			return failed
		}
	}
	return nil
}
