package query

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"
	"runtime"
	"slices"

	"github.com/exitgrid/exitgrid/game"
	"github.com/exitgrid/exitgrid/internal/table/index"
	"github.com/exitgrid/exitgrid/internal/table/proof"
	"github.com/exitgrid/exitgrid/store"
)

// ProofOptions says how to prove tables. The zero value uses every core.
type ProofOptions struct {
	// Jobs is the most threads to use; 0 means one for each core.
	Jobs int
	// Progress, if set, is told of the positions proved, by one goroutine at a time.
	Progress func(t store.Table, proved, total int64)
}

// A Fault is something wrong in a table whose checksums hold.
type Fault struct {
	Table    store.Table
	Position game.Position // the zero value for a fault in the catalogue
	Cause    string
}

func (f *Fault) Error() string {
	if f.Position.Size() == 0 {
		return fmt.Sprintf("table %v is wrong: %s", f.Table, f.Cause)
	}
	return fmt.Sprintf("table %v is wrong at %v: %s", f.Table, f.Position, f.Cause)
}

// proofSlabBytes holds the smaller slabs that the proof of 8×8 with six pieces comes back to.
const proofSlabBytes = 320 << 20

// Prove checks that every distance of some tables is one more than its best move's,
// which by induction from the won board makes it exact, and recounts their catalogue.
// A table's proof rests on the one with a piece fewer, so it proves those too. It
// returns the number of positions proved. The first fault, in the table of fewest
// pieces, is a *Fault.
func (db *DB) Prove(ctx context.Context, tables []store.Table, options ProofOptions) (proved int64, err error) {
	if err := db.Require(tables...); err != nil {
		return 0, err
	}
	positions, total := map[store.Table]int64{}, int64(0)
	for _, t := range tables {
		t = store.TableFor(t.Size, t.Pieces, t.Exit)
		counts := index.Positions(t.Size, t.Exit, index.Placements(t.Size, index.Cells(t.Size)))
		for ; t.Pieces > 0; t.Pieces-- {
			total += counts[t.Pieces] - positions[t]
			positions[t] = counts[t.Pieces]
		}
	}
	threads := runtime.GOMAXPROCS(0)
	if options.Jobs > 0 {
		threads = options.Jobs
	}
	team := proof.NewTeam(threads)
	for _, t := range slices.SortedFunc(maps.Keys(positions), func(a, b store.Table) int { return cmp.Or(a.Pieces-b.Pieces, a.Compare(b)) }) {
		err := db.prove(ctx, team, t, positions[t], func(n int64) {
			if options.Progress != nil {
				options.Progress(t, proved+n, total)
			}
		})
		if err != nil {
			return proved, err
		}
		proved += positions[t]
	}
	return proved, nil
}

func (db *DB) prove(ctx context.Context, team *proof.Team, t store.Table, positions int64, progress func(int64)) error {
	reader, _, err := db.reader(t, proofSlabBytes)
	if err != nil {
		return err
	}
	defer db.cache.trim()
	inContest := t.Size <= game.ContestSize && t.Pieces <= game.ContestPieces
	recount, err := team.Prove(ctx, proof.Table{Reader: reader, Pieces: t.Pieces, Lookup: db.Distance, AskAll: inContest}, progress)
	if fault, ok := errors.AsType[*proof.Fault](err); ok {
		return &Fault{t, fault.Position, fault.Cause}
	}
	if err != nil {
		return err
	}
	if recount.Positions != positions {
		return &Fault{Table: t, Cause: fmt.Sprintf("it reads as %d positions, not %d", recount.Positions, positions)}
	}
	return db.compareCatalogue(t, recount)
}

func (db *DB) compareCatalogue(t store.Table, r *proof.Recount) error {
	entry, err := db.Entry(t)
	if err != nil {
		return err
	}
	ranges, err := db.Ranges(t)
	if err != nil {
		return err
	}
	sameRange := func(s store.Range, r proof.Range) bool {
		return s == store.Range{
			MinDistance: r.Distances.Least, MaxDistance: r.Distances.Most, MinDetours: r.Detours.Least, MaxDetours: r.Detours.Most, Unsolvable: r.Unsolvable,
		}
	}
	var wrong string
	switch {
	case entry.Unsolvable != r.Unsolvable:
		wrong = "count of unsolvable starts"
	case !slices.Equal(entry.ByDistance, r.ByDistance):
		wrong = "histogram of distances"
	case !slices.Equal(entry.ByDetours, r.ByDetours):
		wrong = "histogram of detours"
	case !slices.EqualFunc(ranges, r.Ranges, sameRange):
		wrong = "range of a block"
	case !bytes.Equal(entry.SHA256[:], r.Digest.Sum(nil)):
		wrong = "SHA-256"
	default:
		return db.compareLongest(entry)
	}
	return &Fault{Table: t, Cause: fmt.Sprintf("the catalogue's %s is not that of its distances", wrong)}
}

// compareLongest checks that the listed starts begin with the longest, and leave
// out none that is longer than the last of them.
func (db *DB) compareLongest(entry store.Entry) error {
	fault := &Fault{Table: entry.Table, Cause: "the catalogue's longest starts are not the longest"}
	left, board := slices.Clone(entry.ByDistance), index.NewBoard(entry.Size, entry.Exit)
	if len(entry.Longest) == 0 && len(left) > 0 {
		return fault
	}
	for i, p := range entry.Longest {
		distance, err := db.Distance(p)
		if err != nil {
			return err
		}
		for len(left) > 0 && left[len(left)-1] == 0 {
			left = left[:len(left)-1]
		}
		if distance != len(left)-1 || distance < 0 || slices.Contains(entry.Longest[:i], p) {
			fault.Position = p
			return fault
		}
		left[distance]--
		if p.Pieces() > index.SlabPieces {
			left[distance] -= int64(board.Images[p.Cell(p.Pieces()-1)]) - 1
		}
	}
	return nil
}
