//go:build !wasm

package store

import (
	"context"
	"errors"
	"slices"

	"github.com/exitgrid/exitgrid/internal/system/disk"
)

// A Stock is what an update has to start from: the sound tables of a database,
// and those that an interrupted update left in the side folder.
type Stock struct {
	path    string // as the user gave it
	target  string // with links followed: the file that is examined, and the one that is replaced
	side    sideFolder
	files   []*File
	sources map[Table]source
	lost    []Table
	damage  error
	changed bool  // whether the published file is other than the sources
	bytes   int64 // of the published file
}

// TakeStock reads and checks all of a database, which may be damaged or not yet
// there. It writes nothing. A foreign or newer file is an error.
func TakeStock(ctx context.Context, path string) (*Stock, error) {
	s := newStock(path)
	if err := s.load(ctx); err != nil {
		s.Close()
		return nil, err
	}
	return s, nil
}

func newStock(path string) *Stock {
	return &Stock{path: path, target: disk.Resolve(path), side: sideFolder{path: disk.SideFolder(path)}, sources: map[Table]source{}}
}

func (s *Stock) load(ctx context.Context) error {
	var err error
	s.lost, s.damage, err = s.adopt(ctx, s.target, s.path)
	if err != nil && !errors.Is(err, ErrMissing) {
		return err
	}
	if err == nil {
		s.bytes = s.files[0].Bytes()
	}
	published := len(s.sources)
	parts, _ := s.side.parts()
	for _, part := range parts {
		// What is lost of a part was never published, and is built again if wanted.
		if _, _, err := s.adopt(ctx, part, part); errors.Is(err, ErrNewerFormat) || errors.Is(err, ErrUnreadable) {
			return err
		}
	}
	s.changed = s.damage != nil || len(s.sources) > published
	return ctx.Err()
}

// adopt takes a file's sound tables, and returns the others with the first damage found.
func (s *Stock) adopt(ctx context.Context, target, path string) (lost []Table, damage, err error) {
	f, err := openFile(target, path)
	if err != nil {
		return nil, nil, err
	}
	s.files = append(s.files, f)
	if err = f.loadTree(); err == nil {
		err = f.Check(ctx)
	}
	if errors.Is(err, ErrDamaged) {
		damage, err = err, f.loadSalvage(allRecords)
	}
	if err != nil {
		return nil, nil, err
	}
	for _, t := range f.tables {
		if damage != nil {
			err = f.CheckTable(ctx, t)
		}
		switch {
		case errors.Is(err, ErrDamaged):
			lost = append(lost, t)
		case err != nil:
			return nil, nil, err
		case !s.Has(t):
			s.sources[t] = f
		}
	}
	return lost, damage, nil
}

// Has reports whether a sound copy of a table is at hand.
func (s *Stock) Has(t Table) bool { return s.sources[t.stored()] != nil }

// Damage returns the first damage found in the published file, or nil, and the
// tables that were lost to it.
func (s *Stock) Damage() (lost []Table, first error) {
	return slices.DeleteFunc(slices.Clone(s.lost), s.Has), s.damage
}

// Bytes returns the size of the published file, or 0 if there is none.
func (s *Stock) Bytes() int64 { return s.bytes }

// Close closes the files that were read.
func (s *Stock) Close() {
	for _, f := range s.files {
		f.discard()
	}
	s.files = nil
}
