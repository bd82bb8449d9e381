package suite

import (
	"cmp"
	"slices"

	"github.com/exitgrid/exitgrid/game"
	"github.com/exitgrid/exitgrid/internal/app/starts"
	"github.com/exitgrid/exitgrid/query"
	"github.com/exitgrid/exitgrid/store"
)

// Near twins are starts that differ in one thing and have different answers. A solution
// that remembers results under a key without that thing is wrong on the later of them,
// if both are in one file.

// A board is what a case states. It need not be a legal start.
type board struct {
	size  int
	exit  game.Cell
	cells []game.Cell
}

// mapped returns the board on another size, with the exit and every piece moved by a function.
func (b board) mapped(size int, move func(game.Cell) game.Cell) board {
	moved := board{size, move(b.exit), slices.Clone(b.cells)}
	for i, c := range b.cells {
		moved.cells[i] = move(c)
	}
	return moved
}

// A variation lists the boards that differ from one in a single thing. Where it could
// change any piece, it changes the given one.
type variation func(b board, piece int) []board

var variations = []variation{
	// The size, with the same rows and columns.
	func(b board, _ int) []board {
		return []board{{b.size - 1, b.exit, b.cells}, {b.size + 1, b.exit, b.cells}}
	},
	// The size, with the same numbers for the cells in reading order.
	func(b board, _ int) (list []board) {
		for _, size := range []int{b.size - 1, b.size + 1} {
			list = append(list, b.mapped(size, func(c game.Cell) game.Cell { return nthCell(size, (c.Row()-1)*b.size+c.Column()-1) }))
		}
		return list
	},
	// The walls: everything shifts by a cell.
	func(b board, _ int) (list []board) {
		for _, offset := range offsets {
			list = append(list, b.mapped(b.size, func(c game.Cell) game.Cell { return game.At(c.Row()+offset[0], c.Column()+offset[1]) }))
		}
		return list
	},
	// The exit.
	func(b board, _ int) (list []board) {
		for n := range b.size * b.size {
			list = append(list, board{b.size, nthCell(b.size, n), b.cells})
		}
		return list
	},
	// Where one piece stands.
	func(b board, piece int) (list []board) {
		for n := range b.size * b.size {
			list = append(list, board{b.size, b.exit, slices.Clone(b.cells)})
			list[n].cells[piece] = nthCell(b.size, n)
		}
		return list
	},
	// Whether one piece is there.
	func(b board, _ int) (list []board) {
		for i := range b.cells {
			list = append(list, board{b.size, b.exit, slices.Concat(b.cells[:i], b.cells[i+1:])})
		}
		return list
	},
	// One piece's number, which it swaps with another.
	func(b board, piece int) (list []board) {
		for i := range b.cells {
			list = append(list, board{b.size, b.exit, slices.Clone(b.cells)})
			list[i].cells[i], list[i].cells[piece] = b.cells[piece], b.cells[i]
		}
		return list
	},
}

func nthCell(size, n int) game.Cell { return game.At(1+n/size, 1+n%size) }

// nearTwins returns a function that follows the last case with a family of its near
// twins, by the variation that it has used least of those that give any.
func (g *generator) nearTwins() func() {
	used := make([]int, len(variations))
	return func() {
		base, order := g.last, g.random.Perm(len(variations))
		slices.SortStableFunc(order, func(i, j int) int { return used[i] - used[j] })
		for _, v := range order {
			if g.emit(g.family(base, variations[v])...); g.last != base {
				used[v]++
				return
			}
		}
	}
}

// family returns near twins of a case. Most families are small. After the first file
// a few are whole: a key that loses only a bit confuses few pairs, and n twins make n²/2.
func (g *generator) family(base query.Case, vary variation) []query.Case {
	const smallFamily, wholeOneIn = 2, 6
	p := base.Position
	twins := g.startsAmong(vary(board{p.Size(), p.Exit(), starts.Cells(p)}, g.random.IntN(p.Pieces())))
	twins = slices.DeleteFunc(twins, func(c query.Case) bool { return c.Distance == base.Distance })
	Shuffle(g.random, twins)
	// Other detours come first, since a solution may remember those and not the distance.
	slices.SortStableFunc(twins, func(a, b query.Case) int {
		return bit(a.Detours() == base.Detours()) - bit(b.Detours() == base.Detours())
	})
	if len(g.emitted) < game.ContestCases || g.random.IntN(wholeOneIn) > 0 {
		return twins[:min(len(twins), smallFamily)]
	}
	return twins
}

// startsAmong answers the boards that are starts of the requested tables.
func (g *generator) startsAmong(boards []board) (starts []query.Case) {
	for _, b := range boards {
		p, err := game.NewPosition(b.size, b.exit, b.cells...)
		c := query.Case{Position: p}
		if err != nil || !p.IsStart() || !slices.ContainsFunc(g.entries, func(e store.Entry) bool { return inTable(c, e.Table) }) {
			continue
		}
		c.Distance, err = g.db.Distance(p)
		if g.err = cmp.Or(g.err, err); g.request.Filter.Meets(c) {
			starts = append(starts, c)
		}
	}
	return starts
}
