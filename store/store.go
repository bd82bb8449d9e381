// Package store is a database as a file: which tables it has, their figures, and whether
// it is sound. It never returns bytes that it has not checked.
//
// Most callers need only [Table], [Entry], [Error] and [Merge]: package builder writes
// databases, and package query answers from them.
//
// A database is a bbolt file, whose bytes docs/format.md describes. A published file is
// never written to again: a build or merge writes a new one and renames it into place.
// For WebAssembly, which bbolt does not run on, the package only reads.
package store

import (
	"github.com/exitgrid/exitgrid/game"
	"github.com/exitgrid/exitgrid/internal/table/catalogue"
	"github.com/exitgrid/exitgrid/internal/table/file"
	"github.com/exitgrid/exitgrid/internal/table/index"
)

// The format versions that this package reads and writes.
const (
	// FormatVersion is that of a database with no compact table.
	FormatVersion = 1
	// CompactFormatVersion is that of a database with any.
	CompactFormatVersion = 2
)

// A Table names the distances of one Size, number of Pieces and class of exits. Any
// Exit of the class names the same table, to every function that takes one. Those
// that return a Table give the class's first exit in reading order.
type Table = catalogue.Table

// An Entry is a Table with its figures, which are of the starts with the exit on the
// table's own cell: how many are Unsolvable, the histograms ByDistance and ByDetours, a
// few of the Longest, and the SHA256 of its distances.
type Entry = catalogue.Entry

// A Range bounds the distances and the detours of the starts in one block.
type Range = catalogue.Range

// TableFor returns the table that answers for an exit.
func TableFor(size, pieces int, exit game.Cell) Table { return catalogue.TableFor(size, pieces, exit) }

// Tables returns the tables of a range of sizes with 1 to the given number of
// pieces, in the order of Compare. It leaves out what is past the tables' limits.
func Tables(minSize, maxSize, pieces int) []Table { return catalogue.Tables(minSize, maxSize, pieces) }

// MostPieces returns the most pieces that there are tables for, at a size from
// game.MinSize to game.MaxSize.
func MostPieces(size int) int { return index.MostPieces(size) }

// An Error says why the database at a Path cannot serve: a Reason, which is one of the
// Err values, and perhaps a Table and a Cause. errors.Is matches the Reason and the Cause.
type Error = file.Error

// The reasons that a database cannot serve. Each comes wrapped in an *Error.
var (
	ErrMissing     = file.ErrMissing
	ErrNoTable     = file.ErrNoTable
	ErrDamaged     = file.ErrDamaged
	ErrForeign     = file.ErrForeign
	ErrNewerFormat = file.ErrNewerFormat
	ErrUnreadable  = file.ErrUnreadable
	ErrUnwritable  = file.ErrUnwritable
	ErrBusy        = file.ErrBusy
	ErrDisagree    = file.ErrDisagree
)
