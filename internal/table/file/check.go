package file

import (
	"cmp"
	"context"
	"fmt"

	"github.com/exitgrid/exitgrid/internal/table/catalogue"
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

// checkStructure checks that the pages of our bucket are in order and hold every key of
// ours. It reports whether the file holds guests as well.
func (f *File) checkStructure(ctx context.Context) (hasGuests bool, err error) {
	t := f.tree
	records, expected := 0, 2 // the format and the list of tables
	for _, table := range f.tables {
		expected += len(catalogue.Blocks(table)) + 2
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
	return hasGuests, f.fault(catalogue.Table{}, cmp.Or(err, t.checkFreeList()))
}

// checkGuests checks the pages that hold what another program has added.
func (f *File) checkGuests(ctx context.Context) error {
	err := f.tree.eachGuest(func(guest) error { return ctx.Err() })
	return cmp.Or(ctx.Err(), f.fault(catalogue.Table{}, err))
}

// CheckTable is Check for one table.
func (f *File) CheckTable(ctx context.Context, t catalogue.Table) error {
	_, _, err := f.ReadTable(t, func(int, []byte) error { return ctx.Err() })
	return err
}
