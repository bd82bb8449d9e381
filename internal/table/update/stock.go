//go:build !wasm

package update

import (
	"context"
	"errors"
	"slices"

	"github.com/exitgrid/exitgrid/internal/system/disk"
	"github.com/exitgrid/exitgrid/internal/table/catalogue"
	"github.com/exitgrid/exitgrid/internal/table/coding"
	"github.com/exitgrid/exitgrid/internal/table/file"
)

// A Stock is what an update has to start from: the sound tables of a database, and
// those that an interrupted update left in the side folder. It holds no file open.
type Stock struct {
	path      string // as the user gave it
	target    string // with links followed: the file that is examined, and the one that is replaced
	side      sideFolder
	sources   map[catalogue.Table]source
	published file.Findings // the zero value if there is no database yet
	compact   bool          // whether the tables that are added are made compact
	changed   bool          // whether the published file is other than the sources
	bytes     int64         // the size of the published file
}

// TakeStock reads and checks all of a database, which may be damaged or not yet
// there. It writes nothing. A foreign or newer file is an error.
func TakeStock(ctx context.Context, path string) (*Stock, error) {
	s := newStock(path)
	if err := s.load(ctx); err != nil {
		return nil, err
	}
	return s, nil
}

func newStock(path string) *Stock {
	return &Stock{path: path, target: disk.Resolve(path), side: sideFolder{path: disk.SideFolder(path)}, sources: map[catalogue.Table]source{}}
}

func (s *Stock) load(ctx context.Context) (err error) {
	s.published, err = file.Examine(ctx, s.target, s.path)
	if err != nil && !errors.Is(err, file.ErrMissing) {
		return err
	}
	if err == nil {
		s.bytes, s.compact = s.published.File.Bytes(), isCompact(s.published.File)
		s.addSound(s.published)
	}
	return s.loadParts(ctx)
}

// isCompact reports whether a file has any compact table.
func isCompact(f *file.File) bool { return f.Format() >= coding.Compact.Format() }

func (s *Stock) loadParts(ctx context.Context) error {
	before := len(s.sources)
	parts, _ := s.side.parts()
	for _, part := range parts {
		// What is lost of a part was never published, and is built again if wanted.
		found, err := file.Examine(ctx, part, part)
		if errors.Is(err, file.ErrNewerFormat) || errors.Is(err, file.ErrUnreadable) {
			return err
		}
		s.addSound(found)
	}
	s.changed = s.published.Damage != nil || len(s.sources) > before
	return ctx.Err()
}

func (s *Stock) addSound(found file.Findings) {
	for _, t := range found.Sound {
		if !s.Has(t) {
			s.sources[t] = source{file: found.File}
		}
	}
}

// Has reports whether a sound copy of a table is at hand.
func (s *Stock) Has(t catalogue.Table) bool { return s.sources[catalogue.Canonical(t)] != source{} }

// Damage returns the first damage found in the published file, or nil, and the
// tables that were lost to it.
func (s *Stock) Damage() (lost []catalogue.Table, first error) {
	return slices.DeleteFunc(slices.Clone(s.published.Lost), s.Has), s.published.Damage
}

// Changed reports whether the database has to be written afresh, for a repair or for
// tables that it does not hold yet.
func (s *Stock) Changed() bool { return s.changed }

// Bytes returns the size of the published file, or 0 if there is none.
func (s *Stock) Bytes() int64 { return s.bytes }

// Close does nothing. It remains because store.Stock has promised it.
func (s *Stock) Close() {}
