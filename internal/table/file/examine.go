package file

import (
	"cmp"
	"context"
	"errors"

	"github.com/exitgrid/exitgrid/internal/table/catalogue"
)

// Findings are what reading all of a file has shown.
type Findings struct {
	// File reads the sound tables. It is closed; see WhileReopened.
	File        *File
	Sound, Lost []catalogue.Table
	Damage      error // the first that was found, or nil
	// HasGuests is set if Writer.PutGuests has another program's data to carry over.
	HasGuests bool
	// Broken is set if the damage is to the file's structure. Only our own records can then
	// be found, so there is no telling what else the file holds.
	Broken bool
}

// Examine reads and checks all of the file at target, which errors call by path. If the
// file is damaged, it finds the tables that are still whole. A missing, foreign, newer
// or unreadable file is an error.
func Examine(ctx context.Context, target, path string) (Findings, error) {
	f, err := openFile(target, path)
	if err != nil {
		return Findings{}, err
	}
	defer f.Close()
	found := Findings{File: f}
	var contents error
	structure := f.loadTree()
	if structure == nil {
		contents = f.checkTables(ctx)
		found.HasGuests, structure = f.checkStructure(ctx)
	}
	if structure == nil && found.HasGuests {
		structure = f.checkGuests(ctx)
	}
	for _, err := range []error{contents, structure} {
		if err != nil && !errors.Is(err, ErrDamaged) {
			return Findings{}, err
		}
	}
	found.Broken, found.HasGuests = structure != nil, found.HasGuests && structure == nil
	if found.Damage = cmp.Or(contents, structure); found.Damage == nil {
		found.Sound = f.tables
		return found, nil
	}

	if err := f.loadSalvage(ctx, []stretch{{0, f.input.size}}); err != nil {
		return Findings{}, err
	}
	for _, t := range f.tables {
		switch err := f.CheckTable(ctx, t); {
		case err == nil:
			found.Sound = append(found.Sound, t)
		case errors.Is(err, ErrDamaged):
			found.Lost = append(found.Lost, t)
		default:
			return Findings{}, err
		}
	}
	return found, nil
}
