package suite

import (
	"iter"
	"slices"

	"github.com/exitgrid/exitgrid/game"
	"github.com/exitgrid/exitgrid/internal/table/index"
	"github.com/exitgrid/exitgrid/query"
)

// A trap is a position that every best line of a start passes through, and that a search may
// misjudge. Misjudging any other position costs it nothing. There are two sorts:
//
//   - One that is easier than it looks. An estimate that overrates it takes the search round it.
//   - One with a lookalike that is reached with fewer moves, or with fewer detours. A search
//     that takes the two for one position keeps only the lookalike.

// findTraps gives a forced start a key for each trap on its way.
func (t *table) findTraps(f *forcedStart) {
	overrated, confused := make([]key, 0, 128), make([]key, 0, 32)
	for c := range t.unavoidable(f.Case) {
		overrated, confused = t.overratings(c, overrated), t.lookalikes(f, c, confused)
	}
	f.overrated, f.confused = append([]key(nil), overrated...), append([]key(nil), confused...)
}

func appendNew(keys []key, k key) []key {
	if slices.Contains(keys, k) {
		return keys
	}
	return append(keys, k)
}

// unavoidable yields the positions that every best line of a start passes through, until the
// lines have spread out or a piece leaves.
func (t *table) unavoidable(start query.Case) iter.Seq[query.Case] {
	const widest = 3
	return func(yield func(query.Case) bool) {
		layer, next := append(make([]game.Position, 0, widest), start.Position), make([]game.Position, 0, widest)
		for distance := start.Distance - 1; ; distance, layer, next = distance-1, next, layer[:0] {
			for _, p := range layer {
				for _, after := range p.Moves() {
					if t.distance(after) != distance || slices.Contains(next, after) {
						continue
					}
					if len(next) == widest || after.Pieces() < t.Pieces {
						return
					}
					next = append(next, after)
				}
			}
			if len(next) == 0 || len(next) == 1 && !yield(query.Case{Position: next[0], Distance: distance}) {
				return
			}
		}
	}
}

// looks holds a byte for each of the ways in which a larger piece can seem to be in the way of a
// smaller one. So the looks of several pairs can be added.
type looks uint64

func (t *table) ratePairs() {
	cells := index.Cells(t.Size)
	for smaller := range cells.All() {
		for larger := range cells.Apart(smaller).All() {
			detours := 0
			if pair, err := game.NewPosition(t.Size, t.Exit, smaller, larger); err == nil {
				detours = max(pair.Detours(t.distance(pair)), 0)
			}
			// How much longer the smaller piece's way out is if it goes by the larger.
			aside := smaller.Steps(larger) + t.steps[larger] - t.steps[smaller]
			inLine := smaller.Row() == t.Exit.Row() || smaller.Column() == t.Exit.Column()
			t.looks[smaller][larger] = looks(keyOf(
				detours, bit(detours > 0), bit(aside == 0), bit(aside == 0 && inLine), bit(aside <= 2),
				bit(t.steps[larger] < t.steps[smaller]), max(2-t.steps[larger], 0), bit(smaller.Steps(larger) == 2)))
		}
	}
}

// overratings appends a key for each sum of looks that is more than a position's detours.
func (t *table) overratings(c query.Case, keys []key) []key {
	var all, ofSmallest, ofNext looks
	for larger := range t.Pieces {
		for smaller := range larger {
			pair := t.looks[c.Position.Cell(smaller)][c.Position.Cell(larger)]
			all, ofSmallest, ofNext = all+pair, ofSmallest+pair*looks(bit(smaller == 0)), ofNext+pair*looks(bit(smaller+1 == larger))
		}
	}
	detours, exitWalls := c.Detours(), walls(t.Exit, t.Size)
	for pairs, sums := range [...]looks{all, ofSmallest, ofNext} {
		for way := 0; sums != 0; way, sums = way+1, sums>>8 {
			if sum := int(uint8(sums)); sum > detours {
				keys = appendNew(keys, keyOf(pairs, way, sum, detours, exitWalls))
			}
		}
	}
	return keys
}

// lookalikes appends a key for each way of confusing positions that gives c a lookalike: a symmetry
// of the board that nearly keeps the exit, one about the exit that ignores the walls, or an
// exchange of two pieces. The key is of the start's first image, since mistakes seldom turn with it.
func (t *table) lookalikes(f *forcedStart, c query.Case, keys []key) []key {
	const ofBoard, aboutExit, exchange = 0, 1, 2
	var cells [index.MaxPieces]game.Cell
	moves, detours, startSteps := f.Distance-c.Distance, f.Detours()-c.Detours(), f.Position.Manhattan()
	try := func(way, which, detail int) {
		itsMoves, itsSteps := 0, 0
		for i, cell := range cells[:t.Pieces] {
			itsMoves, itsSteps = itsMoves+f.Position.Cell(i).Steps(cell), itsSteps+t.steps[cell%index.SetCells]
		}
		sooner, cheaper := itsMoves < moves, itsMoves+itsSteps < startSteps+2*detours
		if !sooner && !cheaper {
			return
		}
		if p, err := game.NewPosition(t.Size, t.Exit, cells[:t.Pieces]...); err == nil && p != c.Position && walksStraight(f.Position, p) {
			keys = appendNew(keys, keyOf(way, which, detail, t.Size, bit(sooner), bit(cheaper)))
		}
	}
	back := f.image.Then(f.image).Then(f.image) // done four times, any symmetry changes nothing
	for s := game.Symmetry(1); s < game.Symmetries; s++ {
		exit, seenAs := s.Cell(t.Exit, t.Size), int(back.Then(s).Then(f.image))
		if exit == t.Exit {
			continue
		}
		if exit.Steps(t.Exit) <= 2 {
			for i := range t.Pieces {
				cells[i] = s.Cell(c.Position.Cell(i), t.Size)
			}
			try(ofBoard, seenAs, bit(f.image.Cell(exit, t.Size) < f.image.Cell(t.Exit, t.Size)))
		}
		for i := range t.Pieces {
			cell := s.Cell(c.Position.Cell(i), t.Size)
			cells[i] = game.At(cell.Row()+t.Exit.Row()-exit.Row(), cell.Column()+t.Exit.Column()-exit.Column())
		}
		try(aboutExit, seenAs, 0)
	}
	for larger := range t.Pieces {
		for smaller := range larger {
			for i := range t.Pieces {
				cells[i] = c.Position.Cell(i)
			}
			cells[smaller], cells[larger] = cells[larger], cells[smaller]
			try(exchange, smaller, larger)
		}
	}
	return keys
}

// walksStraight reports whether the pieces get from one position to another if each in turn
// takes any step toward its place that it can.
func walksStraight(from, to game.Position) bool {
	for before := (game.Position{}); from != before && from != to; {
		before = from
		for played, next := range before.Moves() {
			if s := before.Step(played); next.Pieces() == to.Pieces() && s.To.Steps(to.Cell(s.Index)) < s.From.Steps(to.Cell(s.Index)) {
				from = next
				break
			}
		}
	}
	return from == to
}
