package starts

import (
	"context"
	"math/rand/v2"
	"slices"

	"github.com/exitgrid/exitgrid/game"
	"github.com/exitgrid/exitgrid/query"
	"github.com/exitgrid/exitgrid/store"
)

const (
	// rarest is the share of starts, 1 in so many, below which guessing gives way
	// to reading the blocks that can hold them.
	rarest = 2000
	// spread is how many starts are read before those found are deemed varied enough.
	spread = 200_000
)

// A Drawer draws starts at random, the same ones for the same seed.
type Drawer struct {
	DB *query.DB
	*rand.Rand
}

// NewDrawer returns a Drawer from a database.
func NewDrawer(db *query.DB, seed uint64) Drawer {
	return Drawer{db, rand.New(rand.NewPCG(seed, 3034))}
}

// Mix shuffles a list.
func Mix[T any](d Drawer, list []T) {
	d.Shuffle(len(list), func(i, j int) { list[i], list[j] = list[j], list[i] })
}

// Draw returns n distinct starts of a table that meet a filter, over all its exits,
// or all of them if there are fewer. Common ones are drawn uniformly, and rare
// ones from some of the blocks that hold them.
func (d Drawer) Draw(ctx context.Context, e store.Entry, f Filter, n int) ([]Case, error) {
	population := Population(e, f)
	if n = int(min(int64(n), population)); n == 0 {
		return nil, nil
	}
	guesses := int64(n) * (e.Starts() / f.Count(e))
	if f.Count(e)*rarest >= e.Starts() && int64(n) <= population/2 && guesses < 4*e.Starts() {
		return d.guess(ctx, e.Table, f, n)
	}
	return d.read(ctx, e.Table, f, n)
}

func (d Drawer) guess(ctx context.Context, t store.Table, f Filter, n int) ([]Case, error) {
	exits, seen := Exits(t), make(map[game.Position]bool, n)
	var found []Case
	for len(found) < n {
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		p, ok := d.place(t, exits[d.IntN(len(exits))])
		if !ok || seen[p] {
			continue
		}
		distance, err := d.DB.Distance(p)
		if err != nil {
			return nil, err
		}
		if c := (Case{p, distance}); f.Meets(c) {
			found, seen[p] = append(found, c), true
		}
	}
	return found, nil
}

// place sets the pieces down anywhere, and reports whether that made a start.
// Giving up at the first clash keeps all starts equally likely.
func (d Drawer) place(t store.Table, exit game.Cell) (game.Position, bool) {
	var cells [game.MaxPieces]game.Cell
	for i := range t.Pieces {
		cells[i] = game.At(1+d.IntN(t.Size), 1+d.IntN(t.Size))
		if cells[i] == exit || slices.ContainsFunc(cells[:i], func(c game.Cell) bool { return c.Steps(cells[i]) <= 1 }) {
			return game.Position{}, false
		}
	}
	p, err := game.NewPosition(t.Size, exit, cells[:t.Pieces]...)
	return p, err == nil
}

func (d Drawer) read(ctx context.Context, t store.Table, f Filter, n int) ([]Case, error) {
	board, slabs, err := candidates(d.DB, t, f)
	if err != nil {
		return nil, err
	}
	Mix(d, slabs)
	var found []Case
	read := 0
	for c, err := range scan(ctx, d.DB, board, t.Pieces, slabs) {
		if err != nil {
			return nil, err
		}
		if f.Meets(c) && c.Position == c.Position.Canonical() {
			found = appendImages(found, c)
		}
		if read++; read > spread && len(found) >= n {
			break
		}
	}
	Mix(d, found)
	return found[:min(n, len(found))], nil
}

func appendImages(cases []Case, c Case) []Case {
	first := len(cases)
	for s := range game.Symmetries {
		if image := (Case{s.Position(c.Position), c.Distance}); !slices.Contains(cases[first:], image) {
			cases = append(cases, image)
		}
	}
	return cases
}

// TurnTo returns an image of a case with the exit on a cell of the same class.
func (d Drawer) TurnTo(c Case, exit game.Cell) Case {
	images := slices.DeleteFunc(appendImages(nil, c), func(image Case) bool { return image.Position.Exit() != exit })
	return images[d.IntN(len(images))]
}

// Share deals n draws among some tables, as a uniform draw from all their starts
// that meet a filter would. There must be that many.
func (d Drawer) Share(entries []store.Entry, f Filter, n int) []int {
	left, total := make([]int64, len(entries)), int64(0)
	for i, e := range entries {
		left[i] = Population(e, f)
		total += left[i]
	}
	shares := make([]int, len(entries))
	for ; n > 0; n, total = n-1, total-1 {
		i := 0
		for pick := d.Int64N(total); pick >= left[i]; i++ {
			pick -= left[i]
		}
		shares[i]++
		left[i]--
	}
	return shares
}
