// Package packs names the files that hold the static site's tables. The site's writer and
// its engine both go by it.
package packs

import (
	"fmt"

	"github.com/exitgrid/exitgrid/game"
	"github.com/exitgrid/exitgrid/internal/table/catalogue"
	"github.com/exitgrid/exitgrid/store"
)

// The packs that every visit needs.
const (
	Catalogue = "tables/catalogue"
	Contest   = "tables/contest"
)

// Of returns the pack that has a table. Five pieces take forty times the bytes of fewer, so only
// they have a pack for each exit.
func Of(t store.Table) string {
	switch {
	case catalogue.InContest(t):
		return Contest
	case t.Pieces <= game.ContestPieces:
		return fmt.Sprintf("tables/size%d-few", t.Size)
	}
	return fmt.Sprintf("tables/size%d-exit%d%d", t.Size, t.Exit.Row(), t.Exit.Column())
}
