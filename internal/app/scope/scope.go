// Package scope turns the sizes and numbers of pieces that a user names into tables.
package scope

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"github.com/exitgrid/exitgrid/game"
	"github.com/exitgrid/exitgrid/query"
	"github.com/exitgrid/exitgrid/store"
)

// A Scope chooses tables by size and pieces. A zero Span leaves that open.
type Scope struct{ Size, Pieces Span }

// Contest is the contest's range.
var Contest = Scope{Span{game.MinSize, game.ContestSize}, Span{1, game.ContestPieces}}

// Or fills what a scope leaves open from another.
func (s Scope) Or(other Scope) Scope {
	return Scope{cmp.Or(s.Size, other.Size), cmp.Or(s.Pieces, other.Pieces)}
}

// All returns every table in the scope; what is left open is the contest's range.
func (s Scope) All() []store.Table {
	s = s.Or(Contest)
	return s.filter(store.Tables(s.Size.Min, s.Size.Max, s.Pieces.Max))
}

func (s Scope) filter(tables []store.Table) []store.Table {
	return slices.DeleteFunc(tables, func(t store.Table) bool {
		return s.Size != (Span{}) && !s.Size.Has(t.Size) || s.Pieces != (Span{}) && !s.Pieces.Has(t.Pieces)
	})
}

// Held returns the tables in the scope that a database holds. It is an error if any is Unmet.
func (s Scope) Held(db *query.DB) ([]store.Table, error) {
	unmet := s.Unmet(db.Tables())
	return s.filter(db.Tables()), Wanting(db.Require(unmet...), unmet...)
}

// Unmet returns the scope's tables of each size or number of pieces that it names, and that
// none of the held tables has.
func (s Scope) Unmet(held []store.Table) []store.Table {
	held = s.filter(held)
	return slices.DeleteFunc(s.All(), func(t store.Table) bool {
		return slices.ContainsFunc(held, func(u store.Table) bool {
			return (s.Size == Span{} || u.Size == t.Size) && (s.Pieces == Span{} || u.Pieces == t.Pieces)
		})
	})
}

// A wantError is an error of the database, with all the tables that were wanted of
// it, so that one build command can supply them.
type wantError struct {
	error
	tables []store.Table
}

func (e *wantError) Unwrap() error { return e.error }

// Wanting adds the wanted tables to an error that is not nil.
func Wanting(err error, tables ...store.Table) error {
	if err == nil || len(tables) == 0 {
		return err
	}
	return &wantError{err, tables}
}

// Wanted returns the tables that were wanted when a database failed with cause, which err wraps.
func Wanted(err error, cause *store.Error) []store.Table {
	if want, ok := errors.AsType[*wantError](err); ok {
		return want.tables
	}
	return []store.Table{cause.Table}
}

// BuildFlags returns the flags of the least build that includes some tables.
func BuildFlags(tables []store.Table) string {
	sizes, pieces := Span{tables[0].Size, tables[0].Size}, 0
	for _, t := range tables {
		sizes, pieces = Span{min(sizes.Min, t.Size), max(sizes.Max, t.Size)}, max(pieces, t.Pieces)
	}
	flags := fmt.Sprintf(" --size %v --pieces %d", sizes, pieces)
	board := func(t store.Table) store.Table { return store.TableFor(t.Size, 1, t.Exit) }
	if slices.ContainsFunc(tables, func(t store.Table) bool { return board(t) != board(tables[0]) }) {
		return flags
	}
	return fmt.Sprintf("%s --exit %v", flags, board(tables[0]).Exit)
}

// Check refuses a scope that names more pieces than one of its sizes has tables for.
func (s Scope) Check() error {
	size := cmp.Or(s.Size.Max, game.ContestSize)
	if most := store.MostPieces(size); s.Pieces.Max > most {
		return fmt.Errorf("size %d has tables of at most %d pieces: %s", size, most, Limits)
	}
	return nil
}

// MostApart returns the most pieces that a board holds: one colour of a chessboard.
func MostApart(size int) int { return (size*size + 1) / 2 }

// Limits says which tables there are.
var Limits = fmt.Sprintf("there are tables for sizes %v with up to %d pieces, with %d up to size 6, and with %d up to size 5",
	Sizes, game.MaxPieces, store.MostPieces(6), store.MostPieces(5))
