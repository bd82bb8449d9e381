//go:build !wasm

package update

import (
	"context"
	"errors"
	"slices"

	"github.com/exitgrid/exitgrid/internal/table/catalogue"
	"github.com/exitgrid/exitgrid/internal/table/coding"
	"github.com/exitgrid/exitgrid/internal/table/file"
)

// load takes stock of the sound tables: those of the database, which may be damaged or not
// yet there, and those that an interrupted update left in the side folder.
func (u *Update) load(ctx context.Context) (err error) {
	u.published, err = file.Examine(ctx, u.target, u.path)
	if err != nil && !errors.Is(err, file.ErrMissing) {
		return err
	}
	if err == nil {
		u.bytes, u.compact = u.published.File.Bytes(), isCompact(u.published.File)
		u.addSound(u.published)
	}
	return u.loadParts(ctx)
}

// isCompact reports whether a file has any compact table.
func isCompact(f *file.File) bool { return f.Format() >= int(coding.Compact.Format()) }

func (u *Update) loadParts(ctx context.Context) error {
	before := len(u.sources)
	parts, _ := u.side.parts()
	for _, part := range parts {
		// What is lost of a part was never published, and is built again if wanted.
		found, err := file.Examine(ctx, part, part)
		if errors.Is(err, file.ErrNewerFormat) || errors.Is(err, file.ErrUnreadable) {
			return err
		}
		u.addSound(found)
	}
	u.changed = u.published.Damage != nil || len(u.sources) > before
	return ctx.Err()
}

func (u *Update) addSound(found file.Findings) {
	for _, t := range found.Sound {
		if !u.Has(t) {
			u.sources[t] = source{file: found.File}
		}
	}
}

// Has reports whether a sound copy of a table is at hand.
func (u *Update) Has(t catalogue.Table) bool { return u.sources[catalogue.Canonical(t)] != source{} }

// Damage returns the first damage found in the published file, or nil, and the
// tables that were lost to it.
func (u *Update) Damage() (lost []catalogue.Table, first error) {
	return slices.DeleteFunc(slices.Clone(u.published.Lost), u.Has), u.published.Damage
}

// Changed reports whether the database has to be written afresh, for a repair or for
// tables that it does not hold yet.
func (u *Update) Changed() bool { return u.changed }

// Bytes returns the size of the published file, or 0 if there is none.
func (u *Update) Bytes() int64 { return u.bytes }
