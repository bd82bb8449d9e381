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
