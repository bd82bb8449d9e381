package proof

import (
	"github.com/exitgrid/exitgrid/game"
	"github.com/exitgrid/exitgrid/internal/table/index"
	"github.com/exitgrid/exitgrid/internal/table/slabs"
)

// moves holds, for one board, where a piece can slide and what that costs.
type moves struct {
	slides [4]slide
	from   [index.SetCells][]step
	steps  slabs.Word // to the exit
	// costs has a word of each cost: 0 toward the exit, and 1 away from it.
	costs [2]slabs.Word
	// mirrors holds the symmetries that keep the exit, one for each image of a cell. The first changes nothing.
	mirrors [index.SetCells][]game.Symmetry
}

// A slide is one direction, for all cells at once.
type slide struct {
	offset int          // what it adds to a cell
	cells  [2]index.Set // those that it can start from, by cost
	costs  slabs.Word   // by cell; Illegal where it would leave the board
}

type step struct {
	to   game.Cell
	cost int
}

func newMoves(b *index.Board) *moves {
	m := new(moves)
	for c := range index.SetCells {
		m.costs[1][c], m.steps[c] = 1, byte(game.Cell(c).Steps(b.Exit))
	}
	for c := range b.Cells.All() {
		var images index.Set
		for s := range game.Symmetries {
			if image := s.Cell(c, b.Size); s.Cell(b.Exit, b.Size) == b.Exit && !images.Has(image) {
				images, m.mirrors[c] = images|index.Only(image), append(m.mirrors[c], s)
			}
		}
	}
	for i, way := range [...]struct{ rows, columns int }{{-1, 0}, {1, 0}, {0, -1}, {0, 1}} {
		s := &m.slides[i]
		for c := range game.Cell(index.SetCells) {
			to := game.At(c.Row()+way.rows, c.Column()+way.columns)
			if s.costs[c] = slabs.Illegal; !c.On(b.Size) || !to.On(b.Size) {
				continue
			}
			cost := max(to.Steps(b.Exit)-c.Steps(b.Exit), 0)
			s.offset, s.costs[c], s.cells[cost] = int(to)-int(c), byte(cost), s.cells[cost]|index.Only(c)
			m.from[c] = append(m.from[c], step{to, cost})
		}
	}
	return m
}

// onto returns the cells from which the slide ends on one of a set.
func (s *slide) onto(cells index.Set) index.Set {
	if s.offset < 0 {
		return cells << -s.offset
	}
	return cells >> s.offset
}
