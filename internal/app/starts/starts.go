// Package starts draws and changes starts at random, with no table.
package starts

import (
	"cmp"
	"math"
	"math/rand/v2"
	"slices"

	"github.com/exitgrid/exitgrid/game"
	"github.com/exitgrid/exitgrid/internal/table/index"
	"github.com/exitgrid/exitgrid/store"
)

// A Shape is a size with a number of pieces that fit on it.
type Shape struct {
	Size   int `json:"size"`
	Pieces int `json:"pieces"`
}

// ShapeOf returns a position's shape.
func ShapeOf(p game.Position) Shape { return Shape{p.Size(), p.Pieces()} }

// Compare orders shapes by size, and then by pieces.
func (s Shape) Compare(t Shape) int { return cmp.Or(s.Size-t.Size, s.Pieces-t.Pieces) }

// Around returns the least shape that has the size and the pieces of two.
func (s Shape) Around(t Shape) Shape { return Shape{max(s.Size, t.Size), max(s.Pieces, t.Pieces)} }

// Tables returns a shape's tables, one for each class of exits, if it can have any.
func (s Shape) Tables() []store.Table {
	return slices.DeleteFunc(store.Tables(s.Size, s.Size, s.Pieces), func(t store.Table) bool { return t.Pieces != s.Pieces })
}

// IsWinnable reports whether any start of a shape has a win. Only small boards get too full.
func (s Shape) IsWinnable() bool {
	most, isSmall := map[int]int{2: 1, 3: 3, 4: 6}[s.Size]
	return !isSmall || s.Pieces <= most
}

// Cells returns where the pieces stand, the smallest first.
func Cells(p game.Position) []game.Cell {
	cells := make([]game.Cell, p.Pieces())
	for i := range cells {
		cells[i] = p.Cell(i)
	}
	return cells
}

func randomCell(r *rand.Rand, size int) game.Cell { return game.At(1+r.IntN(size), 1+r.IntN(size)) }

// startOf returns the start with the pieces on some cells, if they make one.
func startOf(size int, exit game.Cell, cells []game.Cell) (p game.Position, ok bool) {
	if slices.Contains(cells, exit) {
		return p, false
	}
	p, err := game.NewPosition(size, exit, cells...)
	return p, err == nil
}

// fits reports whether a piece may stand on a cell, beside some others.
func fits(c game.Cell, others []game.Cell) bool {
	return !slices.ContainsFunc(others, func(other game.Cell) bool { return c.Steps(other) <= 1 })
}

// Uniform returns any start of some shapes, each as likely as any other. It draws among all
// the ways to set an exit and pieces down, until one is legal.
func Uniform(r *rand.Rand, shapes ...Shape) game.Position {
	ways, total := make([]float64, len(shapes)), 0.0
	for i, s := range shapes {
		total += math.Pow(float64(s.Size*s.Size), float64(1+s.Pieces))
		ways[i] = total
	}
	cells := make([]game.Cell, 0, game.MaxOnBoard)
	for {
		i, _ := slices.BinarySearch(ways, r.Float64()*total)
		if p, ok := shapes[i].complete(r, cells); ok {
			return p
		}
	}
}

// complete tries once to make a start by adding pieces to some, and an exit, at random.
func (s Shape) complete(r *rand.Rand, cells []game.Cell) (p game.Position, ok bool) {
	if cells, ok = index.Scatter(r, s.Size, cells, s.Pieces, 0); !ok {
		return p, false
	}
	r.Shuffle(len(cells), func(i, j int) { cells[i], cells[j] = cells[j], cells[i] })
	return startOf(s.Size, randomCell(r, s.Size), cells)
}

// Walled returns a start with a piece on every cell of a diagonal. None of those can ever
// move, and on a roomy board chance would not find an unsolvable start.
//
//	. . . 2
//	x . 4 .
//	. 1 . .
//	3 . . 5
func (s Shape) Walled(r *rand.Rand) game.Position {
	wall := make([]game.Cell, s.Size, game.MaxOnBoard)
	// On a crowded board the other pieces may not fit.
	for range 1000 {
		for i := range wall {
			wall[i] = game.At(i+1, i+1)
		}
		if p, ok := s.complete(r, wall); ok {
			return game.Symmetry(r.IntN(int(game.Symmetries))).Position(p)
		}
	}
	return Uniform(r, s)
}

// Knotted returns a start whose larger pieces tend to stand round the exit, where they have
// to make way for the smaller.
func (s Shape) Knotted(r *rand.Rand) game.Position {
	p := Uniform(r, s)
	exit, cells := p.Exit(), Cells(p)
	for range 8 * s.Pieces {
		i, c := r.IntN(s.Pieces), randomCell(r, s.Size)
		if c != exit && c.Steps(exit) < cells[i].Steps(exit) && fits(c, cells[:i]) && fits(c, cells[i+1:]) {
			cells[i] = c
		}
	}
	slices.SortStableFunc(cells, func(a, b game.Cell) int { return b.Steps(exit) - a.Steps(exit) })
	p, _ = startOf(s.Size, exit, cells) // every change has kept it a start
	return p
}
