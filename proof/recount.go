package proof

import (
	"bytes"
	"crypto/sha256"
	"fmt"
	"hash"
	"slices"

	"github.com/exitgrid/exitgrid/game"
	"github.com/exitgrid/exitgrid/internal/table/index"
	"github.com/exitgrid/exitgrid/query"
	"github.com/exitgrid/exitgrid/store"
)

// figures count some starts as the catalogue does.
type figures struct {
	unsolvable            int64
	byDistance, byDetours [unsolvable]int64
}

func (f *figures) count(p game.Position, distance int) {
	switch {
	case !p.IsStart():
	case distance == game.Unsolvable:
		f.unsolvable++
	default:
		f.byDistance[distance]++
		f.byDetours[p.Detours(distance)]++
	}
}

func (f *figures) add(other *figures) {
	f.unsolvable += other.unsolvable
	for i := range f.byDistance {
		f.byDistance[i] += other.byDistance[i]
		f.byDetours[i] += other.byDetours[i]
	}
}

// span returns a histogram's first and last place that is not 0; -1 if there is none.
func span(histogram []int64) (first, last int) {
	for last = len(histogram) - 1; last >= 0 && histogram[last] == 0; {
		last--
	}
	return slices.IndexFunc(histogram, func(n int64) bool { return n != 0 }), last
}

func (f *figures) bounds() store.Range {
	r := store.Range{Unsolvable: f.unsolvable > 0}
	if first, last := span(f.byDistance[:]); last >= 0 {
		r.MinDistance, r.MaxDistance = uint8(first), uint8(last)
		first, last = span(f.byDetours[:])
		r.MinDetours, r.MaxDetours = uint8(first), uint8(last)
	}
	return r
}

// A recount works out what one table's catalogue should say.
type recount struct {
	whole, block figures
	blockNumber  int
	ranges       []store.Range
	digest       hash.Hash
}

func newRecount() *recount { return &recount{blockNumber: -1, digest: sha256.New()} }

func (r *recount) add(g group, p *prover) {
	r.digest.Write(p.kept)
	for i, slab := range g.slabs {
		r.whole.add(&p.slabs[i])
		if slab.Weight == 0 {
			continue
		}
		if number := int(slab.Number >> index.BlockShift(g.table.Size, g.table.Pieces)); number != r.blockNumber {
			r.block, r.blockNumber, r.ranges = figures{}, number, append(r.ranges, store.Range{})
		}
		r.block.add(&p.slabs[i])
		r.ranges[len(r.ranges)-1] = r.block.bounds()
	}
}

func (r *recount) compare(db *query.DB, t store.Table, board *index.Board) error {
	entry, err := db.Entry(t)
	if err != nil {
		return err
	}
	ranges, err := db.Ranges(t)
	if err != nil {
		return err
	}
	same := func(stored, counted []int64) bool {
		_, last := span(counted)
		return slices.Equal(stored, counted[:last+1])
	}
	var wrong string
	switch {
	case entry.Unsolvable != r.whole.unsolvable:
		wrong = "count of unsolvable starts"
	case !same(entry.ByDistance, r.whole.byDistance[:]):
		wrong = "histogram of distances"
	case !same(entry.ByDetours, r.whole.byDetours[:]):
		wrong = "histogram of detours"
	case !slices.Equal(ranges, r.ranges):
		wrong = "range of a block"
	case !bytes.Equal(entry.SHA256[:], r.digest.Sum(nil)):
		wrong = "SHA-256"
	default:
		return compareLongest(db, entry, board)
	}
	return &Fault{Table: t, Cause: fmt.Sprintf("the catalogue's %s is not that of its distances", wrong)}
}

// compareLongest checks that the listed starts begin with the longest, and leave
// out none that is longer than the last of them.
func compareLongest(db *query.DB, entry store.Entry, board *index.Board) error {
	fault := &Fault{Table: entry.Table, Cause: "the catalogue's longest starts are not the longest"}
	left := slices.Clone(entry.ByDistance)
	if len(entry.Longest) == 0 && len(left) > 0 {
		return fault
	}
	for i, p := range entry.Longest {
		distance, err := db.Distance(p)
		if err != nil {
			return err
		}
		if _, longest := span(left); distance != longest || longest < 0 || slices.Contains(entry.Longest[:i], p) {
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
