package query

import (
	"context"
	"math"
	"math/rand/v2"
	"slices"

	"github.com/exitgrid/exitgrid/game"
	"github.com/exitgrid/exitgrid/internal/table/index"
	"github.com/exitgrid/exitgrid/store"
)

// Sample returns n distinct starts that a filter takes, from some tables at all
// their exits, or all of them if there are fewer. They come table by table, and are
// the same for the same state of r. Every start is as likely as any other. Drawing rare
// ones may take as long as reading their tables.
func (db *DB) Sample(ctx context.Context, r *rand.Rand, tables []store.Table, f Filter, n int) ([]Case, error) {
	return sampler{db, r, f, false}.draw(ctx, tables, n)
}

// QuickSample is Sample for a caller that wants variety soon, and not uniformity. It draws
// rare starts from a few of the slabs that hold them, where Sample must read them all.
func (db *DB) QuickSample(ctx context.Context, r *rand.Rand, tables []store.Table, f Filter, n int) ([]Case, error) {
	return sampler{db, r, f, true}.draw(ctx, tables, n)
}

const (
	// A start is rare if the filter takes fewer than 1 in so many.
	rare = 2000
	// quickSlabs is how many slabs a quick draw reads between looks at whether it has enough.
	quickSlabs = 16
)

// A sampler has two ways to draw from a table. It can guess, which costs more the rarer
// the starts are, or read the table, which costs the same for any number of them.
type sampler struct {
	db     *DB
	random *rand.Rand
	filter Filter
	quick  bool
}

func (s sampler) draw(ctx context.Context, tables []store.Table, n int) ([]Case, error) {
	entries, err := s.db.Entries(tables)
	if err != nil {
		return nil, err
	}
	var cases []Case
	for i, share := range deal(s.random, entries, s.filter, n) {
		if share == 0 {
			continue
		}
		guessing, err := s.isBetterToGuess(entries[i], share)
		if err != nil {
			return nil, err
		}
		appendDrawn := s.read
		if guessing {
			appendDrawn = s.guess
		}
		if cases, err = appendDrawn(ctx, entries[i].Table, share, slices.Grow(cases, share)); err != nil {
			return nil, err
		}
	}
	return cases, nil
}

// isBetterToGuess compares the two ways' costs, in lookups.
func (s sampler) isBetterToGuess(e store.Entry, n int) (bool, error) {
	taken := s.filter.countAtOneExit(e)
	// Past half of the starts, most guesses would repeat an earlier one.
	if int64(n) > s.filter.Count(e)/2 || s.quick && taken*rare < e.Starts() {
		return false, nil
	}
	// Reading spends about a lookup on each start that it takes.
	guesses := float64(n) * float64(e.Starts()) / float64(taken)
	if guesses < float64(taken) {
		return true, nil
	}
	outline, err := s.db.outline(e.Table)
	if err != nil {
		return false, err
	}
	toRead := 0
	for _, r := range outline.ranges {
		if s.filter.mayMeet(r) {
			toRead++
		}
	}
	// A lookup takes about four times as long for each piece more, and reading a start no longer.
	startsPerLookup := math.Pow(4, float64(e.Pieces-1))
	return guesses < float64(taken)+float64(e.Starts())*float64(toRead)/float64(len(outline.ranges))/startsPerLookup, nil
}

// deal shares n draws among some tables, as a uniform draw from all their starts would.
func deal(r *rand.Rand, entries []store.Entry, f Filter, n int) []int {
	left, total := make([]int64, len(entries)), int64(0)
	for i, e := range entries {
		left[i] = f.Count(e)
		total += left[i]
	}
	shares := make([]int, len(entries))
	for ; n > 0 && total > 0; n, total = n-1, total-1 {
		i := 0
		for pick := r.Int64N(total); pick >= left[i]; i++ {
			pick -= left[i]
		}
		shares[i]++
		left[i]--
	}
	return shares
}

// guess appends n starts that it finds by setting the pieces down at random.
func (s sampler) guess(ctx context.Context, t store.Table, n int, cases []Case) ([]Case, error) {
	exits, seen := t.Exits(), make(map[game.Position]struct{}, n)
	for len(seen) < n {
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		p, ok := place(s.random, t, exits[s.random.IntN(len(exits))])
		if _, again := seen[p]; !ok || again {
			continue
		}
		distance, err := s.db.Distance(p)
		if err != nil {
			return nil, err
		}
		if c := (Case{p, distance}); s.filter.Meets(c) {
			cases, seen[p] = append(cases, c), struct{}{}
		}
	}
	return cases, nil
}

// place sets the pieces down anywhere, and reports whether that made a start.
func place(r *rand.Rand, t store.Table, exit game.Cell) (game.Position, bool) {
	cells, ok := index.Scatter(r, t.Size, make([]game.Cell, 0, index.MaxPieces), t.Pieces, index.Only(exit))
	if !ok {
		return game.Position{}, false
	}
	p, err := game.NewPosition(t.Size, exit, cells...)
	return p, err == nil
}

// read appends n starts that it finds by reading slabs in a random order. It keeps a
// reservoir: the k-th start found displaces a random one of the n with chance n/k.
func (s sampler) read(ctx context.Context, t store.Table, n int, cases []Case) ([]Case, error) {
	scan, slabs, err := candidates(s.db, t, s.filter)
	if err != nil {
		return nil, err
	}
	shuffle(s.random, slabs)
	first, found := len(cases), int64(0)
	var room [game.Symmetries]Case
	keep := func(c Case) {
		if c.Position != c.Position.Canonical() {
			return
		}
		for _, image := range appendImages(room[:0], c) {
			if found++; found <= int64(n) {
				cases = append(cases, image)
			} else if at := s.random.Int64N(found); at < int64(n) {
				cases[first+int(at)] = image
			}
		}
	}
	for some := range slices.Chunk(slabs, quickSlabs) {
		if err := scan.run(ctx, slices.Values(some), func(c Case) bool { keep(c); return true }); err != nil {
			return nil, err
		}
		if s.quick && found >= int64(n) {
			break
		}
	}
	shuffle(s.random, cases[first:])
	return cases, nil
}

func shuffle[T any](r *rand.Rand, items []T) {
	r.Shuffle(len(items), func(i, j int) { items[i], items[j] = items[j], items[i] })
}

// appendImages appends the distinct images of a case under the symmetries.
func appendImages(cases []Case, c Case) []Case {
	first := len(cases)
	for s := range game.Symmetries {
		if image := (Case{s.Position(c.Position), c.Distance}); !slices.Contains(cases[first:], image) {
			cases = append(cases, image)
		}
	}
	return cases
}
