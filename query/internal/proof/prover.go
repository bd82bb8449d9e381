package proof

import (
	"fmt"
	"slices"

	"github.com/exitgrid/exitgrid/game"
	"github.com/exitgrid/exitgrid/internal/table/catalogue"
	"github.com/exitgrid/exitgrid/internal/table/coding"
	"github.com/exitgrid/exitgrid/internal/table/index"
	"github.com/exitgrid/exitgrid/internal/table/slabs"
)

// A prover is one thread's work on a slab.
type prover struct {
	db      DB
	table   catalogue.Table
	reader  *slabs.Reader
	moves   *moves
	kernels kernels
	counter counter
	counts  []int // is reused by each histogram

	slab *index.Slab
	view slabs.View
	held []byte // the slab's sheets by cell, between margins

	neighbours [4 * index.MaxOuter]neighbour
	moved      *slabs.Sheet // one of a neighbour's
	// best gathers the detours that a sheet should have. Between sheets it is all NoWin.
	best  *slabs.Sheet
	noWin slabs.Word
}

// A neighbour is the slab after a move of an outer piece.
type neighbour struct {
	slabs.View
	cost int
}

const (
	sheetBytes = len(slabs.Sheet{})
	// margin lets a sheet be read shifted by a row of words, either way.
	margin = game.MaxSize * slabs.WordBytes
)

func newProver(db DB) *prover {
	p := &prover{db: db, kernels: chosen(), held: make([]byte, index.SetCells*sheetBytes+2*margin), moved: new(slabs.Sheet), best: new(slabs.Sheet)}
	for i := range p.best {
		p.best[i] = coding.NoWin
	}
	p.noWin = *slabs.WordOf(p.best, 0)
	return p
}

// sheet returns one of the slab's sheets, shifted by some bytes.
func (p *prover) sheet(c game.Cell, shift int) *slabs.Sheet {
	return (*slabs.Sheet)(p.held[margin+int(c)*game.MaxSize*p.reader.Size*slabs.WordBytes+shift:])
}

func (p *prover) proveBlock(block index.Block) error {
	defer func() {
		p.view.Close()
		for i := range p.neighbours {
			p.neighbours[i].Close()
		}
	}()
	p.counter.reset()
	for i := range block.Slabs {
		if err := p.proveSlab(&block.Slabs[i]); err != nil {
			return err
		}
	}
	return nil
}

func (p *prover) proveSlab(slab *index.Slab) error {
	p.slab = slab
	if err := p.reader.Open(&p.view, p.table.Pieces, slab.Outer[:index.Outer(p.table.Pieces)]); err != nil {
		return err
	}
	neighbours, err := p.openNeighbours()
	if err != nil {
		return err
	}
	for sheet := range p.view.Sheets().All() {
		p.view.Read(sheet, p.view.Words(sheet), p.sheet(sheet, 0))
	}
	for sheet := range p.view.Sheets().All() {
		p.findBest(sheet, neighbours)
		if wrong := p.kernels.settle(p.best, p.sheet(sheet, 0), p.view.Words(sheet)); wrong != 0 {
			return p.fault(sheet, wrong.First())
		}
	}
	p.count()
	return p.ask()
}

func (p *prover) openNeighbours() ([]neighbour, error) {
	cells, n := p.slab.Outer, 0
	outer := cells[:index.Outer(p.table.Pieces)]
	for i, from := range outer {
		for _, move := range p.moves.from[from] {
			if slices.ContainsFunc(p.slab.Outer[:len(outer)], func(c game.Cell) bool { return c != from && c.Steps(move.to) <= 1 }) {
				continue
			}
			outer[i], p.neighbours[n].cost = move.to, move.cost
			if err := p.reader.Open(&p.neighbours[n].View, p.table.Pieces, outer); err != nil {
				return nil, err
			}
			n++
		}
		outer[i] = from
	}
	return p.neighbours[:n], nil
}

// findBest lowers each of a sheet's placements to its best move. A move to an illegal
// placement lowers nothing, since that holds the highest byte.
func (p *prover) findBest(sheet game.Cell, neighbours []neighbour) {
	words, lower := p.view.Words(sheet), p.kernels.lower
	for i := range p.moves.slides {
		s := &p.moves.slides[i]
		lower(p.best, p.sheet(sheet, s.offset), words, &s.costs)
		for cost, cells := range s.cells {
			lower(p.best, p.sheet(sheet, s.offset*slabs.WordBytes), words&cells&s.onto(words), &p.moves.costs[cost])
		}
	}
	for _, move := range p.moves.from[sheet] {
		if p.view.Sheets().Has(move.to) {
			lower(p.best, p.sheet(move.to, 0), words&p.view.Words(move.to), &p.moves.costs[move.cost])
		}
	}
	for i := range neighbours {
		if n := &neighbours[i]; n.Sheets().Has(sheet) {
			both := words & n.Words(sheet)
			n.Read(sheet, both, p.moved)
			lower(p.best, p.moved, both, &p.moves.costs[n.cost])
		}
	}
	// On the exit, piece 1 has left, and the game is that of the smaller table.
	rest := p.view.WithoutFirst(sheet)
	for word := range words.All() {
		slabs.WordOf(p.best, word)[p.reader.Exit] = rest[word]
	}
}

// fault names the first wrong placement of a word.
func (p *prover) fault(sheet, word game.Cell) error {
	held, best := slabs.WordOf(p.sheet(sheet, 0), word), slabs.WordOf(p.best, word)
	var c game.Cell
	for held[c] == slabs.Illegal || held[c] == best[c] {
		c++
	}
	if c == p.reader.Exit {
		// That is no position, so name what is left of it.
		rest := append([]game.Cell{word, sheet}, p.slab.Outer[:index.Outer(p.table.Pieces)]...)
		slices.Reverse(rest[2:])
		at, _ := game.NewPosition(p.reader.Size, c, rest[:p.table.Pieces-1]...)
		return &Fault{p.table, at, "it holds another distance for this board, just after a smaller piece has left it"}
	}
	at, _ := p.reader.Position(p.table.Pieces, p.slab, [...]game.Cell{c, word, sheet})
	after := distance(at, best[c])
	if after != game.Unsolvable {
		after--
	}
	return &Fault{p.table, at, fmt.Sprintf("it holds %s, but its best move leads to %s", describe(distance(at, held[c])), describe(after))}
}

func distance(at game.Position, detours byte) int {
	if detours == coding.NoWin {
		return game.Unsolvable
	}
	return at.Manhattan() + 2*int(detours)
}

func describe(distance int) string {
	if distance == game.Unsolvable {
		return `"unsolvable"`
	}
	return fmt.Sprint("distance ", distance)
}
