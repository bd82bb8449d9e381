//go:build !wasm

package update

import (
	"cmp"
	"context"
	"fmt"

	"github.com/exitgrid/exitgrid/internal/table/catalogue"
	"github.com/exitgrid/exitgrid/internal/table/file"
)

// Merge adds the tables of some parts to a database, in that database's coding. A new one is
// compact if every part is.
func Merge(ctx context.Context, path string, parts []string, options Options) (added int, bytes int64, err error) {
	u, err := Begin(ctx, path, options)
	if err != nil {
		return 0, 0, err
	}
	defer u.Close()
	if u.published.Damage != nil {
		return 0, 0, u.published.Damage
	}
	before, allCompact := len(u.sources), true
	for _, path := range parts {
		part, err := file.Open(path)
		if err != nil {
			return 0, 0, err
		}
		if err := cmp.Or(u.merge(ctx, part), part.Close()); err != nil {
			return 0, 0, err
		}
		allCompact = allCompact && isCompact(part)
	}
	if u.published.File == nil {
		u.compact = allCompact
	}
	if err := u.Publish(ctx); err != nil {
		return 0, 0, err
	}
	return len(u.sources) - before, u.bytes, nil
}

func (u *Update) merge(ctx context.Context, part *file.File) error {
	if err := part.Check(ctx); err != nil {
		return err
	}
	for _, t := range part.Tables() {
		if kept := u.sources[t].file; kept == nil {
			u.sources[t], u.changed = source{file: part}, true
		} else if err := kept.WhileReopened(func() error { return compareDigests(t, kept, part) }); err != nil {
			return err
		}
	}
	return nil
}

func compareDigests(t catalogue.Table, kept, part *file.File) error {
	ours, err := kept.Entry(t)
	if err != nil {
		return err
	}
	theirs, err := part.Entry(t)
	if err != nil || ours.SHA256 == theirs.SHA256 {
		return err
	}
	return &file.Error{Path: part.Path(), Table: t, Reason: file.ErrDisagree, Cause: fmt.Errorf("%s has other contents for it", kept.Path())}
}
