package suite

import (
	"iter"
	"math"
	"slices"

	"github.com/exitgrid/exitgrid/game"
	"github.com/exitgrid/exitgrid/query"
)

// A grouping gives a forced start a key, made of features by which a solution might
// rule out its move. A rare mistake is one about a small group.
type grouping func(*forcedStart) key

type key [6]int

var groupings = []grouping{
	// The very move, in its table.
	func(f *forcedStart) key {
		p := f.Position
		return key{p.Size()<<8 | int(p.Exit()), p.Pieces(), f.piece, int(f.from), int(f.to), f.best}
	},
	// Where the move ends, seen from the exit.
	func(f *forcedStart) key {
		exit := f.Position.Exit()
		along, across := abs(f.to.Row()-exit.Row()), abs(f.to.Column()-exit.Column())
		if f.to.Row() == f.from.Row() {
			along, across = across, along
		}
		return key{bit(f.piece == 0), along, across}
	},
	// How far the piece is from the others, before the move and after it.
	func(f *forcedStart) key {
		return key{f.piece, f.Position.Pieces(), gap(f.Position, f.piece, f.from), gap(f.Position, f.piece, f.to)}
	},
	// How far it is from the smallest piece, and that from the exit.
	func(f *forcedStart) key {
		smallest := f.Position.Cell(0)
		return key{f.piece, f.from.Steps(smallest), smallest.Steps(f.Position.Exit())}
	},
	// The walls that the piece and the exit touch.
	func(f *forcedStart) key {
		size := f.Position.Size()
		return key{f.piece, size, walls(f.from, size), walls(f.to, size), walls(f.Position.Exit(), size)}
	},
	// Whether the board looks symmetric if the pieces' numbers are ignored.
	func(f *forcedStart) key {
		p := f.Position
		for s := range game.Symmetries {
			image, looksSame := s.Position(p), true
			for i := range p.Pieces() {
				looksSame = looksSame && p.LabelAt(image.Cell(i)) > 0
			}
			if looksSame && image != p && image.Exit() == p.Exit() {
				return key{p.Pieces(), bit(image.Cell(0) == p.Cell(0))}
			}
		}
		return key{}
	},
	// How hard the start is.
	func(f *forcedStart) key { return key{f.piece, f.Detours(), f.Position.Size()} },
	// The loneliest other piece that has a free step, and must not take it yet.
	func(f *forcedStart) (loneliest key) {
		for played, next := range f.Position.Moves() {
			if m := newMove(f.Position, played.Piece-1, next); !m.isDetour && m.piece != f.piece {
				if apart := gap(f.Position, m.piece, m.from); apart > loneliest[0] {
					loneliest = key{apart, m.piece, f.Position.Pieces()}
				}
			}
		}
		return loneliest
	},
	// The order of two forced moves. Only this reaches a forced position with a
	// piece on the exit, which is no start.
	func(f *forcedStart) key {
		if f.second == (move{}) {
			return key{}
		}
		return key{1 + f.piece, f.second.piece, bit(f.second.isDetour), bit(f.next.IsStart()), f.to.Steps(f.second.from)}
	},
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

// rarestFirst yields a start of each group, the smallest group first, then another of
// each, and so on. A group that runs out goes on with its starts' other images.
func rarestFirst(starts []forcedStart, class class, by grouping) iter.Seq[query.Case] {
	var groups [][]*forcedStart
	numbers := map[key]int{}
	for i := range starts {
		if f := &starts[i]; f.class == class {
			k := by(f)
			if _, known := numbers[k]; !known {
				numbers[k], groups = len(groups), append(groups, nil)
			}
			groups[numbers[k]] = append(groups[numbers[k]], f)
		}
	}
	slices.SortStableFunc(groups, func(a, b []*forcedStart) int { return len(a) - len(b) })
	return func(yield func(query.Case) bool) {
		for round := 0; len(groups) > 0; round++ {
			for _, group := range groups {
				f := group[round%len(group)]
				image := f.firstImage.Then(game.Symmetry(round / len(group)))
				if !yield(query.Case{Position: image.Position(f.Position), Distance: f.Distance}) {
					return
				}
			}
			for len(groups) > 0 && round+1 == len(groups[0])*int(game.Symmetries) {
				groups = groups[1:]
			}
		}
	}
}
