//go:build !wasm

package store

import (
	"context"

	"github.com/exitgrid/exitgrid/internal/table/update"
)

// UpdateOptions say how long to Wait for another update, whether to SetAside a foreign
// file, whether it is only a DryRun, and whether to make the database Compact, on how many
// Jobs. The zero value gives up at any obstacle.
type UpdateOptions = update.Options

// Merge checks some databases and adds their tables to the one at path, which it
// creates if need be. It returns how many tables were new, and the file's size. If
// any is damaged, or two have other digests for a table, it writes nothing.
//
// The database keeps its coding, and a new one is compact if every part is.
//
// Of two copies with one digest, the first is kept, however each is coded. Merge
// takes a digest on trust; query.DB's Prove holds it to the distances.
func Merge(ctx context.Context, path string, parts []string, options UpdateOptions) (added int, bytes int64, err error) {
	return update.Merge(ctx, path, parts, options)
}

// An Update adds tables to a database.
//
// Deprecated: Use builder.Build to add tables, and [Merge] to join databases.
type Update = update.Update

// BeginUpdate locks a database and takes stock of it.
//
// Deprecated: Use builder.Build or [Merge].
func BeginUpdate(ctx context.Context, path string, options UpdateOptions) (*Update, error) {
	return update.Begin(ctx, path, options)
}

// A Stock is the sound tables that an update has to start from.
//
// Deprecated: Use builder.DryRun to learn what a build would do, and [File.Check] to
// look for damage.
type Stock = update.Stock

// TakeStock reads and checks all of a database, which may be damaged or not yet there.
//
// Deprecated: Use builder.DryRun, or [Open] and [File.Check].
func TakeStock(ctx context.Context, path string) (*Stock, error) { return update.TakeStock(ctx, path) }
