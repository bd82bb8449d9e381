//go:build !wasm

package store

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/exitgrid/exitgrid/internal/system/disk"
)

// A Stock is what an update has to start from: the sound tables of a database,
// and those that an interrupted update left in the side folder.
//
// Deprecated: Use builder.DryRun to learn what a build would do, and [File.Check] to
// look for damage.
type Stock struct {
	path      string // as the user gave it
	target    string // with links followed: the file that is examined, and the one that is replaced
	side      sideFolder
	files     []*File
	sources   map[Table]source
	published findings
	changed   bool  // whether the published file is other than the sources
	bytes     int64 // of the published file
}

// findings are what the examination of one file shows.
type findings struct {
	file   *File
	lost   []Table
	damage error // the first
	guests *tree // nil if there are none to carry over
	// stranded says why the file's guests cannot be carried over.
	stranded error
}

// TakeStock reads and checks all of a database, which may be damaged or not yet
// there. It writes nothing. A foreign or newer file is an error.
//
// Deprecated: Use builder.DryRun, or [Open] and [File.Check].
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

func (s *Stock) load(ctx context.Context) (err error) {
	s.published, err = s.adopt(ctx, s.target, s.path)
	if err != nil && !errors.Is(err, ErrMissing) {
		return err
	}
	if err == nil {
		s.bytes = s.published.file.Bytes()
	}
	return s.loadParts(ctx)
}

func (s *Stock) loadParts(ctx context.Context) error {
	before := len(s.sources)
	parts, _ := s.side.parts()
	for _, part := range parts {
		// What is lost of a part was never published, and is built again if wanted.
		if _, err := s.adopt(ctx, part, part); errors.Is(err, ErrNewerFormat) || errors.Is(err, ErrUnreadable) {
			return err
		}
	}
	s.changed = s.published.damage != nil || len(s.sources) > before
	return ctx.Err()
}

// adopt takes a file's sound tables.
func (s *Stock) adopt(ctx context.Context, target, path string) (findings, error) {
	f, err := openFile(target, path)
	if err != nil {
		return findings{}, err
	}
	s.files = append(s.files, f)
	found, err := examine(ctx, f)
	if err != nil {
		return findings{}, err
	}
	for _, t := range f.tables {
		if found.damage != nil {
			err = f.CheckTable(ctx, t)
		}
		switch {
		case errors.Is(err, ErrDamaged):
			found.lost = append(found.lost, t)
		case err != nil:
			return findings{}, err
		case !s.Has(t):
			s.sources[t] = f
		}
	}
	return found, nil
}

// examine checks a file, and turns it to its salvage if it is damaged.
func examine(ctx context.Context, f *File) (findings, error) {
	found := findings{file: f}
	var hasGuests bool
	var contents error
	structure := f.loadTree()
	if structure == nil {
		contents = f.checkTables(ctx)
		hasGuests, structure = f.checkStructure(ctx)
	}
	for _, err := range []error{contents, structure} {
		if err != nil && !errors.Is(err, ErrDamaged) {
			return findings{}, err
		}
	}
	found.damage = cmp.Or(contents, structure)
	if structure == nil && hasGuests {
		found.guests = f.records.(*tree)
		if err := found.guests.eachGuest(func(guest) error { return ctx.Err() }); err != nil {
			found.stranded = fmt.Errorf("%w: %w", ErrOtherData, err)
		}
	}
	if found.damage != nil {
		s, err := f.loadSalvage(ctx, allRecords)
		if err != nil {
			return findings{}, err
		}
		if structure != nil && s.guest != nil {
			found.stranded = fmt.Errorf("%w, such as %.40q", ErrOtherData, s.guest)
		}
	}
	return found, nil
}

// Has reports whether a sound copy of a table is at hand.
func (s *Stock) Has(t Table) bool { return s.sources[t.stored()] != nil }

// Damage returns the first damage found in the published file, or nil, and the
// tables that were lost to it.
func (s *Stock) Damage() (lost []Table, first error) {
	return slices.DeleteFunc(slices.Clone(s.published.lost), s.Has), s.published.damage
}

// Changed reports whether the database has to be written afresh, for a repair or for
// tables that it does not hold yet.
func (s *Stock) Changed() bool { return s.changed }

// Bytes returns the size of the published file, or 0 if there is none.
func (s *Stock) Bytes() int64 { return s.bytes }

// Close closes the files that were read.
func (s *Stock) Close() {
	for _, f := range s.files {
		f.discard()
	}
	s.files = nil
}
