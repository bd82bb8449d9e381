//go:build !wasm

package store

import (
	"context"
	"crypto/sha256"
	"fmt"
	"slices"
)

// Merge checks some databases and adds their tables to the one at path, which it
// creates if need be. It returns how many tables were new, and the file's size. If
// any is damaged, or two have other contents for a table, it writes nothing.
func Merge(ctx context.Context, path string, parts []string, options UpdateOptions) (added int, bytes int64, err error) {
	u, err := BeginUpdate(ctx, path, options)
	if err != nil {
		return 0, 0, err
	}
	defer u.Close()
	if u.damage != nil {
		return 0, 0, u.damage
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
		ours, err := fingerprint(u.sources[t], t)
		if err != nil {
			return err
		}
		theirs, err := fingerprint(f, t)
		if err != nil {
			return err
		}
		if !slices.Equal(ours, theirs) {
			other := u.path
			if file, ok := u.sources[t].(*File); ok {
				other = file.path
			}
			return &Error{path, t, ErrDisagree, fmt.Errorf("%s has other contents for it", other)}
		}
	}
	return nil
}

func fingerprint(s source, t Table) ([]byte, error) {
	sum := sha256.New()
	err := s.eachRecord(t, func(_, payload []byte) error {
		_, err := sum.Write(payload)
		return err
	})
	return sum.Sum(nil), err
}
