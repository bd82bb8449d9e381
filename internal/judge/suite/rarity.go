package suite

import (
	"cmp"
	"slices"

	"github.com/exitgrid/exitgrid/game"
)

// arrange picks a start for each sole detour, and orders both those and the rest so
// that the rarest come first: a rare mistake is one about a rare detour.
func arrange(starts []forcedStart) (sole, others []forcedStart) {
	seen := map[traits]bool{}
	for _, f := range starts {
		if f.best == 1 {
			if key := f.place(); !seen[key] {
				sole, seen[key] = append(sole, f), true
				continue
			}
		}
		others = append(others, f)
	}
	return rarestFirst(sole), rarestFirst(others)
}

// Traits are some figures of a forced start. Starts with the same traits are alike.
type traits [4]int

// place names the table, the piece, its cell and its direction, the same for all twins.
func (f forcedStart) place() traits {
	p, least := f.Position, 1<<12
	for s := range game.Symmetries {
		if s.Cell(p.Exit(), p.Size()) == p.Exit() {
			least = min(least, int(s.Cell(f.from, p.Size()))<<6|int(s.Cell(f.to, p.Size())))
		}
	}
	return traits{p.Size()<<6 | int(p.Exit()), p.Pieces(), f.piece, least}
}

// views are the ways in which a start may be rare.
var views = []func(forcedStart) traits{
	func(f forcedStart) traits { return traits{f.steps, f.piece} },
	func(f forcedStart) traits {
		if f.outside {
			return traits{f.gap, f.piece, f.Position.Pieces()}
		}
		return traits{-f.gap, f.piece, f.Position.Pieces()}
	},
	func(f forcedStart) traits { return traits{f.Detours(), f.piece, f.Position.Size()} },
	func(f forcedStart) traits { return traits{f.from.Steps(f.Position.Cell(0)), f.piece, f.best} },
}

// rarestFirst orders starts by how few before them are alike, in the view that
// makes that fewest, and then by how few are alike in all.
func rarestFirst(starts []forcedStart) []forcedStart {
	type rank struct{ before, alike, at int }
	ranks := make([]rank, len(starts))
	for i := range ranks {
		ranks[i] = rank{len(starts), len(starts), i}
	}
	order := func(a, b rank) int { return cmp.Or(a.before-b.before, a.alike-b.alike, a.at-b.at) }
	for _, view := range views {
		groups := map[traits][]int{}
		for i, f := range starts {
			key := view(f)
			groups[key] = append(groups[key], i)
		}
		for _, group := range groups {
			for before, i := range group {
				if r := (rank{before, len(group), i}); order(r, ranks[i]) < 0 {
					ranks[i] = r
				}
			}
		}
	}
	slices.SortFunc(ranks, order)
	ordered := make([]forcedStart, len(starts))
	for i, r := range ranks {
		ordered[i] = starts[r.at]
	}
	return ordered
}
