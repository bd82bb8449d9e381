package store

import (
	"cmp"
	"context"
	"errors"
	"fmt"
)

// Check reads the whole file, and returns the first fault in its structure, its
// completeness or its checksums. It says nothing of whether a distance is right, nor
// of the buckets and keys that another program has added.
func (f *File) Check(ctx context.Context) error {
	if err := f.checkTables(ctx); err != nil {
		return err
	}
	_, err := f.checkStructure(ctx)
	return err
}

func (f *File) checkTables(ctx context.Context) error {
	for _, t := range f.tables {
		if err := f.CheckTable(ctx, t); err != nil {
			return err
		}
	}
	return nil
}

// checkStructure finds every page of our bucket in order and every key of ours there,
// and reports whether the file holds guests as well.
func (f *File) checkStructure(ctx context.Context) (hasGuests bool, err error) {
	t, whole := f.records.(*tree)
	if !whole {
		return false, f.fault(Table{}, errors.New("its pages are in disorder"))
	}
	records, expected := 0, 2 // the format and the list of tables
	for _, table := range f.tables {
		expected += len(table.blocks()) + 2
	}
	hasGuests = t.buckets.kind() != leafPage || t.buckets.len() > 1 || t.ours.sequence != 0
	err = t.walk(t.ours.top, func(it item) error {
		if !isOurKey(it.key) {
			hasGuests = true
		} else if it.flags == 0 {
			records++
		}
		return ctx.Err()
	})
	if ctx.Err() != nil {
		return false, ctx.Err()
	}
	if err == nil && records != expected {
		err = fmt.Errorf("it holds %d records, not %d", records, expected)
	}
	return hasGuests, f.fault(Table{}, cmp.Or(err, t.checkFreeList()))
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
		keys = append(keys, t.blockKey(block))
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
