package query

import (
	"context"
	"iter"
	"math/rand/v2"

	"github.com/exitgrid/exitgrid/internal/table/proof"
	"github.com/exitgrid/exitgrid/internal/table/scan"
	"github.com/exitgrid/exitgrid/store"
)

// A Case is a Position with its Distance. Its method Detours returns the detours that a
// best line takes, or game.Unsolvable.
type Case = scan.Case

// A Measure is a way to rate a position. By either, an unsolvable one is -1. Its method
// Most returns the highest value of any start in some tables.
type Measure = scan.Measure

// The measures. Distance says how long a win is, and detours how hard it is to find.
const (
	ByDistance = scan.ByDistance
	ByDetours  = scan.ByDetours
)

// A Filter takes the positions whose value By a measure is from Min to Max, both
// included. The zero Filter takes every position. Its method Meets tests a case, and
// Count says how many starts of some tables it takes.
type Filter = scan.Filter

// Only returns the filter of one value. Only(ByDistance, game.Unsolvable) takes
// the positions that cannot be won.
func Only(by Measure, value int) Filter { return scan.Only(by, value) }

// Positions yields the positions of a table that a filter takes, with the exit on
// t.Exit. They are in order of the largest piece's cell, then the next largest's,
// and so on. An error is the last thing that it yields.
func (db *DB) Positions(ctx context.Context, t store.Table, f Filter) iter.Seq2[Case, error] {
	return scan.Every(ctx, db.reader(), t, f, false)
}

// Starts is Positions without those that have a piece on the exit.
func (db *DB) Starts(ctx context.Context, t store.Table, f Filter) iter.Seq2[Case, error] {
	return scan.Every(ctx, db.reader(), t, f, true)
}

// Hardest yields the solvable starts of some tables, distinct up to symmetry, from
// the highest measure down. By detours, ties go to the longer. Among equals, the
// order is that of the tables and then of each table. It reads only as far as the
// caller goes. An error is the last thing that it yields.
func (db *DB) Hardest(ctx context.Context, tables []store.Table, by Measure) iter.Seq2[Case, error] {
	return scan.Hardest(ctx, db.reader(), tables, by)
}

// Sample returns n distinct starts that a filter takes, from some tables at all
// their exits, or all of them if there are fewer. They come table by table, and are
// the same for the same state of r. Every start is as likely as any other. Drawing rare
// ones may take as long as reading their tables.
func (db *DB) Sample(ctx context.Context, r *rand.Rand, tables []store.Table, f Filter, n int) ([]Case, error) {
	return scan.Sample(ctx, db.reader(), r, tables, f, n)
}

// ProofOptions say how many Jobs prove tables, and what to tell of their Progress. The
// zero value uses every core.
type ProofOptions = proof.Options

// A Fault is something wrong in a Table whose checksums hold: its Cause, and the Position
// unless the fault is in the catalogue.
type Fault = proof.Fault

// Prove checks that every distance of some tables is one more than its best move's,
// which by induction from the won board makes it exact, and recounts their catalogue.
// A table's proof rests on the one with a piece fewer, so it proves those too. It
// returns the number of positions proved. The first fault, in the table of fewest
// pieces, is a *Fault.
func (db *DB) Prove(ctx context.Context, tables []store.Table, options ProofOptions) (proved int64, err error) {
	return proof.Prove(ctx, db.reader(), tables, options)
}
