//go:build !wasm

package store

import (
	"context"
	"fmt"
)

// Merge checks some databases and adds their tables to the one at path, which it
// creates if need be. It returns how many tables were new, and the file's size. If
// any is damaged, or two have other digests for a table, it writes nothing.
//
// Of two copies with one digest, the first is kept, however each is coded. Merge
// takes a digest on trust; package proof holds it to the distances.
func Merge(ctx context.Context, path string, parts []string, options UpdateOptions) (added int, bytes int64, err error) {
	u, err := BeginUpdate(ctx, path, options)
	if err != nil {
		return 0, 0, err
	}
	defer u.Close()
	if u.published.damage != nil {
		return 0, 0, u.published.damage
	}
	before := len(u.sources)
	for _, part := range parts {
		if err := u.merge(ctx, part); err != nil {
			return 0, 0, err
		}
	}
	if err := u.Publish(ctx); err != nil {
		return 0, 0, err
	}
	return len(u.sources) - before, u.bytes, nil
}

func (u *Update) merge(ctx context.Context, path string) error {
	f, err := Open(path)
	if err != nil {
		return err
	}
	u.files = append(u.files, f)
	if err := f.Check(ctx); err != nil {
		return err
	}
	for _, t := range f.tables {
		if !u.Has(t) {
			u.sources[t], u.changed = f, true
			continue
		}
		kept, _ := u.sources[t].(*File) // a merge has no other kind of source
		ours, err := kept.Entry(t)
		if err != nil {
			return err
		}
		theirs, err := f.Entry(t)
		if err != nil {
			return err
		}
		if ours.SHA256 != theirs.SHA256 {
			return &Error{path, t, ErrDisagree, fmt.Errorf("%s has other contents for it", kept.path)}
		}
	}
	return nil
}
