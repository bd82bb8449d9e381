package climb

import (
	"fmt"
	"math"
	"slices"

	"github.com/exitgrid/exitgrid/game"
	"github.com/exitgrid/exitgrid/guided"
	"github.com/exitgrid/exitgrid/internal/app/scope"
	"github.com/exitgrid/exitgrid/internal/app/starts"
	"github.com/exitgrid/exitgrid/internal/judge/suite"
	"github.com/exitgrid/exitgrid/query"
	"github.com/exitgrid/exitgrid/store"
)

// detoursInReach is the most detours that are worth a climb. No bound has been proved, but
// this is over twice as many as any known start needs.
const detoursInReach = 64

// needsWin reports whether a filter leaves out the unsolvable starts.
func needsWin(f query.Filter) bool { return f.By != 0 && f.Min != game.Unsolvable }

// checkReach refuses a filter that no climb in some shapes could meet. It needs no table.
func checkReach(shapes []starts.Shape, f query.Filter) error {
	if needsWin(f) && !slices.ContainsFunc(shapes, starts.Shape.IsWinnable) {
		return &suite.TooFewError{}
	}
	if f.By == query.ByDetours && f.Min > detoursInReach {
		return fmt.Errorf("--detours is out of reach: the search looks for at most %d", detoursInReach)
	}
	if f.By != query.ByDistance || !needsWin(f) {
		return nil
	}
	reach := scope.Span{Min: math.MaxInt}
	for _, shape := range shapes {
		sums := manhattanSums(shape)
		reach = scope.Span{Min: min(reach.Min, sums.Min), Max: max(reach.Max, sums.Max+2*detoursInReach)}
	}
	switch {
	case f.Max < reach.Min:
		return fmt.Errorf("--distance is out of reach: every start of this --size and --pieces takes at least %d moves", reach.Min)
	case f.Min > reach.Max:
		return fmt.Errorf("--distance is out of reach: for this --size and --pieces, the search looks for at most %d moves", reach.Max)
	}
	return nil
}

// manhattanSums returns the least and the most Manhattan sum of a shape's starts.
func manhattanSums(shape starts.Shape) scope.Span {
	sums := scope.Span{Min: math.MaxInt}
	for _, t := range store.Tables(shape.Size, shape.Size, 1) {
		var cells []game.Cell
		for i := range shape.Size * shape.Size {
			if cell := game.At(1+i/shape.Size, 1+i%shape.Size); cell != t.Exit {
				cells = append(cells, cell)
			}
		}
		sums.Min = min(sums.Min, cheapestApart(cells, shape.Pieces, func(c game.Cell) int { return c.Steps(t.Exit) }))
		sums.Max = max(sums.Max, -cheapestApart(cells, shape.Pieces, func(c game.Cell) int { return -c.Steps(t.Exit) }))
	}
	return sums
}

// cheapestApart returns the least cost of n cells that share no edge, or math.MaxInt if there
// are not so many. It tries the cheap cells first, and so can give up on a choice early.
func cheapestApart(cells []game.Cell, n int, cost func(game.Cell) int) int {
	slices.SortFunc(cells, func(a, b game.Cell) int { return cost(a) - cost(b) })
	least := math.MaxInt
	var choose func(from []game.Cell, left, spent int, denied uint64)
	choose = func(from []game.Cell, left, spent int, denied uint64) {
		if left == 0 {
			least = min(least, spent)
			return
		}
		for i := 0; i+left <= len(from) && spent+left*cost(from[i]) < least; i++ {
			if c := from[i]; denied>>c&1 == 0 {
				choose(from[i+1:], left-1, spent+cost(c), denied|game.Beside(1<<c))
			}
		}
	}
	choose(cells, n, 0, 0)
	return least
}

// checkCatalogue refuses a filter that no start meets, where the tables that guide the
// search hold every start of a scope.
func checkCatalogue(db *query.DB, chosen scope.Scope, f query.Filter) error {
	if chosen.Pieces.Max > guided.Pieces {
		return nil
	}
	entries, err := db.Entries(chosen.All())
	if err == nil && f.Count(entries...) == 0 {
		return &suite.TooFewError{}
	}
	return err
}
