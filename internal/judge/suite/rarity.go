package suite

import (
	"iter"
	"math"
	"math/rand/v2"
	"slices"

	"github.com/exitgrid/exitgrid/game"
	"github.com/exitgrid/exitgrid/query"
)

// A grouping gives a forced start a key, made of features by which a solution might
// rule out its move. A rare mistake is one about a small group.
type grouping func(*forcedStart) key

type key uint64

// keyOf packs up to eight features, a byte each, the first lowest.
func keyOf(features ...int) (k key) {
	for i, feature := range features {
		k |= key(uint8(feature)) << (8 * i)
	}
	return k
}

var groupings = []grouping{
	// The very move, in its table.
	func(f *forcedStart) key {
		p := f.Position
		return keyOf(p.Size(), int(p.Exit()), p.Pieces(), f.Index, int(f.From), int(f.To), f.best)
	},
	// Where the move ends, seen from the exit.
	func(f *forcedStart) key {
		along, across := f.fromExit()
		return keyOf(bit(f.Index == 0), along, across)
	},
	// How far the piece is from the others, before the move and after it, and whether it is
	// the longer of its two ways to the exit that it goes along.
	func(f *forcedStart) key {
		along, across := f.fromExit()
		return keyOf(f.Index, f.Position.Pieces(), gap(f.Position, f.Index, f.From), gap(f.Position, f.Index, f.To), bit(along+1 >= across))
	},
	// How far it is from the smallest piece, and that from the exit.
	func(f *forcedStart) key {
		smallest := f.Position.Cell(0)
		return keyOf(f.Index, f.From.Steps(smallest), smallest.Steps(f.Position.Exit()))
	},
	// The walls that the piece and the exit touch.
	func(f *forcedStart) key {
		size := f.Position.Size()
		return keyOf(f.Index, size, walls(f.From, size), walls(f.To, size), walls(f.Position.Exit(), size))
	},
	// Whether the board looks symmetric if the pieces' numbers are ignored.
	func(f *forcedStart) key {
		p := f.Position
		for s := game.Symmetry(1); s < game.Symmetries; s++ {
			if s.Cell(p.Exit(), p.Size()) != p.Exit() {
				continue
			}
			image, looksSame := s.Position(p), true
			for i := range p.Pieces() {
				looksSame = looksSame && p.LabelAt(image.Cell(i)) > 0
			}
			if looksSame && image != p {
				return keyOf(p.Pieces(), bit(image.Cell(0) == p.Cell(0)))
			}
		}
		return 0
	},
	// How hard the start is.
	func(f *forcedStart) key { return keyOf(f.Index, f.Detours(), f.Position.Size()) },
	// The loneliest other piece that has a free step, and must not take it yet.
	func(f *forcedStart) key {
		apart, piece := 0, 0
		for played, next := range f.Position.Moves() {
			if m := (move{f.Position.Step(played), next}); !m.IsDetour && m.Index != f.Index {
				if steps := gap(f.Position, m.Index, m.From); steps > apart {
					apart, piece = steps, m.Index
				}
			}
		}
		return keyOf(apart, piece, f.Position.Pieces()*bit(apart > 0))
	},
	// The order of two forced moves. Only this reaches a forced position with a
	// piece on the exit, which is no start.
	func(f *forcedStart) key {
		if f.second == (move{}) {
			return 0
		}
		return keyOf(1+f.Index, f.second.Index, bit(f.second.IsDetour), bit(f.next.IsStart()), f.To.Steps(f.second.From))
	},
}

// fromExit returns how far from the exit the move ends, along its own direction and across it.
func (f *forcedStart) fromExit() (along, across int) {
	exit := f.Position.Exit()
	rows, columns := abs(f.To.Row()-exit.Row()), abs(f.To.Column()-exit.Column())
	if f.To.Row() == f.From.Row() {
		return columns, rows
	}
	return rows, columns
}

// gap returns the steps from a cell to the nearest piece, other than the given one.
func gap(p game.Position, piece int, c game.Cell) int {
	least := math.MaxInt
	for i := range p.Pieces() {
		if i != piece {
			least = min(least, c.Steps(p.Cell(i)))
		}
	}
	return least
}

func walls(c game.Cell, size int) int {
	return bit(c.Row() == 1 || c.Row() == size) + bit(c.Column() == 1 || c.Column() == size)
}

func abs(n int) int { return max(n, -n) }

func bit(b bool) int {
	if b {
		return 1
	}
	return 0
}

// A family is a kind of case that takes from some groups of forced starts in turn.
type family struct {
	from, share int // as a kind has them
	groups      membership
}

// A membership appends the keys of the groups that a start is in.
type membership func(f *forcedStart, keys []key) []key

// families has one for each grouping and class, and one for each sort of trap.
var families = func() (all []family) {
	for _, by := range groupings {
		for class := range classes {
			all = append(all, family{0, 1, func(f *forcedStart, keys []key) []key {
				if f.class == class {
					keys = append(keys, by(f))
				}
				return keys
			}})
		}
	}
	return append(all,
		family{game.ContestCases, 5, func(f *forcedStart, keys []key) []key { return append(keys, f.overrated...) }},
		family{game.ContestCases, 6, func(f *forcedStart, keys []key) []key { return append(keys, f.confused...) }})
}()

type group struct {
	starts []*forcedStart
	tried  int // how many of them have been emitted, for any family
}

// rarestFirst yields a start of each group, the smallest group first, then another of each, and so
// on. A group that runs out goes on with its starts' other images. One loses a turn for each
// of its starts that came for another group.
func (p *pool) rarestFirst(r *rand.Rand, of membership) iter.Seq[query.Case] {
	var groups []*group
	var keys []key
	byKey := map[key]*group{}
	for _, f := range p.starts {
		keys = of(f, keys[:0])
		for _, k := range keys {
			g := byKey[k]
			if g == nil {
				g = new(group)
				byKey[k], groups = g, append(groups, g)
			}
			g.starts = append(g.starts, f)
		}
	}
	return func(yield func(query.Case) bool) {
		Shuffle(r, groups)
		slices.SortStableFunc(groups, func(a, b *group) int { return len(a.starts) - len(b.starts) })
		counted := 0
		for round := 0; len(groups) > 0; round++ {
			for _, g := range groups {
				for ; counted < len(p.taken); counted++ {
					for _, k := range of(p.taken[counted], keys[:0]) {
						byKey[k].tried++
					}
				}
				if unused := g.starts[min(round, len(g.starts)):]; len(unused) > 0 {
					pick := r.IntN(len(unused))
					unused[0], unused[pick] = unused[pick], unused[0]
				}
				if g.tried > round {
					continue
				}
				f := g.starts[round%len(g.starts)]
				image := f.image.Then(game.Symmetry(round / len(g.starts)))
				if p.taken = append(p.taken, f); !yield(query.Case{Position: image.Position(f.Position), Distance: f.Distance}) {
					return
				}
			}
			for len(groups) > 0 && round+1 == len(groups[0].starts)*int(game.Symmetries) {
				groups = groups[1:]
			}
		}
	}
}
