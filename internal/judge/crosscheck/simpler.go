package crosscheck

import (
	"context"
	"iter"
	"slices"

	"github.com/exitgrid/exitgrid/game"
	"github.com/exitgrid/exitgrid/internal/app/starts"
	"github.com/exitgrid/exitgrid/query"
)

// simpler yields the valid starts one step simpler than p, the largest steps first:
// with a piece fewer, with a row and a column fewer, or with a piece nearer the exit.
func simpler(ctx context.Context, reference Reference, p game.Position) iter.Seq[query.Case] {
	return func(yield func(query.Case) bool) {
		// offer passes over what is no start, or cannot be answered.
		offer := func(size int, exit game.Cell, cells []game.Cell) (more bool) {
			start, err := game.NewPosition(size, exit, cells...)
			if err != nil || start.Won() || !start.IsStart() {
				return true
			}
			distances, err := reference.Distances(ctx, []game.Position{start})
			return err != nil || yield(query.Case{Position: start, Distance: distances[0]})
		}
		size, exit, cells := p.Size(), p.Exit(), starts.Cells(p)
		for i := range slices.Backward(cells) {
			if !offer(size, exit, slices.Concat(cells[:i], cells[i+1:])) {
				return
			}
		}
		for smaller := range squeezed(size, append(slices.Clone(cells), exit)) {
			if !offer(size-1, smaller[len(cells)], smaller[:len(cells)]) {
				return
			}
		}
		for _, next := range p.Moves() {
			if next.Pieces() == len(cells) && next.Manhattan() < p.Manhattan() && !offer(size, exit, starts.Cells(next)) {
				return
			}
		}
	}
}

// squeezed yields the cells as they lie when an empty row and column are cut out.
func squeezed(size int, cells []game.Cell) iter.Seq[[]game.Cell] {
	closeUp := func(line, cut int) int { return line - min(max(line-cut, 0), 1) }
	return func(yield func([]game.Cell) bool) {
		var tried [][]game.Cell
		for row := size; row >= 1; row-- {
			for column := size; column >= 1; column-- {
				if slices.ContainsFunc(cells, func(c game.Cell) bool { return c.Row() == row || c.Column() == column }) {
					continue
				}
				smaller := make([]game.Cell, len(cells))
				for i, c := range cells {
					smaller[i] = game.At(closeUp(c.Row(), row), closeUp(c.Column(), column))
				}
				if slices.ContainsFunc(tried, func(t []game.Cell) bool { return slices.Equal(t, smaller) }) {
					continue
				}
				if tried = append(tried, smaller); !yield(smaller) {
					return
				}
			}
		}
	}
}
