// Package packs names the files that hold the static site's tables. The site's writer and
// its engine both go by it.
package packs

import (
	"fmt"

	"github.com/exitgrid/exitgrid/game"
	"github.com/exitgrid/exitgrid/internal/table/catalogue"
	"github.com/exitgrid/exitgrid/store"
)

// The packs that every visit needs. Some hosts refuse to serve a name that ends in .db, and
// some unpack one that ends in .gz.
const (
	Catalogue = "tables/catalogue.bin"
	Contest   = "tables/contest.bin"
)

// Of returns the pack that has a table. Past the contest's, each is of one size and exit, and
// five pieces are apart from fewer, which take a fortieth of the bytes.
func Of(t store.Table) string {
	if catalogue.InContest(t) {
		return Contest
	}
	return fmt.Sprintf("tables/size%d-exit%d%d-pieces%d.bin", t.Size, t.Exit.Row(), t.Exit.Column(), max(t.Pieces, game.ContestPieces))
}
