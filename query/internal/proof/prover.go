package proof

import (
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

	// nearer and farther are the slabs after a move of an outer piece toward the exit, and away.
	// Those that are farther but not stored are mirrored: none of them has a turn to look back.
	nearer, farther, mirrored []*neighbour
	neighbours                [4 * index.MaxOuter]neighbour
	moved                     *slabs.Sheet // one of a neighbour's
	// best gathers the detours that a sheet should have. Between sheets it is all NoWin.
	best  *slabs.Sheet
	noWin slabs.Word
}

type neighbour struct {
	slabs.View
	slab index.Slab // only its outer pieces are set
}

// read decodes into moved those of some words that the neighbour has too, and returns them.
func (n *neighbour) read(sheet game.Cell, words index.Set, moved *slabs.Sheet) index.Set {
	if !n.Sheets().Has(sheet) {
		return 0
	}
	if words &= n.Words(sheet); words != 0 {
		n.Read(sheet, words, moved)
	}
	return words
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

func (p *prover) proveBlocks(blocks []index.Block) error {
	defer func() {
		p.view.Close()
		for i := range p.neighbours {
			p.neighbours[i].Close()
		}
	}()
	p.counter.reset()
	for _, block := range blocks {
		for i := range block.Slabs {
			if !block.Slabs[i].Kept() {
				continue
			}
			if err := p.proveSlab(&block.Slabs[i]); err != nil {
				return err
			}
		}
		p.counter.endBlock()
	}
	return nil
}

func (p *prover) proveSlab(slab *index.Slab) error {
	p.slab = slab
	if err := p.reader.Open(&p.view, p.table.Pieces, slab.Outer[:index.Outer(p.table.Pieces)]); err != nil {
		return err
	}
	if err := p.openNeighbours(); err != nil {
		return err
	}
	for sheet := range p.view.Sheets().All() {
		p.view.Read(sheet, p.view.Words(sheet), p.sheet(sheet, 0))
	}
	for sheet := range p.view.Sheets().All() {
		if err := p.proveSheet(sheet); err != nil {
			return err
		}
	}
	p.count()
	return p.ask()
}

func (p *prover) openNeighbours() error {
	outer := p.slab.Outer[:index.Outer(p.table.Pieces)]
	p.nearer, p.farther, p.mirrored = p.nearer[:0], p.farther[:0], p.mirrored[:0]
	for i, from := range outer {
		for _, move := range p.moves.from[from] {
			if slices.ContainsFunc(outer, func(c game.Cell) bool { return c != from && c.Steps(move.to) <= 1 }) {
				continue
			}
			n := &p.neighbours[len(p.nearer)+len(p.farther)+len(p.mirrored)]
			n.slab.Outer = p.slab.Outer
			n.slab.Outer[i] = move.to
			if err := p.reader.Open(&n.View, p.table.Pieces, n.slab.Outer[:len(outer)]); err != nil {
				return err
			}
			switch {
			case move.cost == 0:
				p.nearer = append(p.nearer, n)
			case p.reader.Kept.Has(n.slab.Outer[0]):
				p.farther = append(p.farther, n)
			default:
				p.mirrored = append(p.mirrored, n)
			}
		}
	}
	return nil
}

func (p *prover) proveSheet(sheet game.Cell) error {
	words, held := p.view.Words(sheet), p.sheet(sheet, 0)
	p.lowerWithinSlab(sheet)
	for _, n := range p.nearer {
		if tooHigh := p.kernels.cross(p.best, p.moved, held, n.read(sheet, words, p.moved)); tooHigh != 0 {
			return p.faultOfNeighbour(n, sheet, tooHigh.First())
		}
	}
	for _, n := range p.mirrored {
		p.kernels.lower(p.best, p.moved, n.read(sheet, words, p.moved), &p.moves.costs[1])
	}
	wrong := p.settle(sheet, words)
	for i := 0; i < len(p.farther) && wrong != 0; i++ {
		if both := p.farther[i].read(sheet, wrong, p.moved); both != 0 {
			p.kernels.lower(p.best, p.moved, both, &p.moves.costs[1])
			wrong = wrong&^both | p.settle(sheet, both)
		}
	}
	if wrong != 0 {
		return p.fault(sheet, wrong.First())
	}
	return nil
}

// settle returns those of some words in which a placement does not hold what its best move so far gives.
func (p *prover) settle(sheet game.Cell, words index.Set) index.Set {
	// On the exit, piece 1 has left, and the game is that of the smaller table.
	rest := p.view.WithoutFirst(sheet)
	for word := range words.All() {
		slabs.WordOf(p.best, word)[p.reader.Exit] = rest[word]
	}
	return p.kernels.settle(p.best, p.sheet(sheet, 0), words)
}

// lowerWithinSlab lowers each of a sheet's placements to its best move of pieces 1 to 3. A move
// to an illegal placement lowers nothing, since that holds the highest byte.
func (p *prover) lowerWithinSlab(sheet game.Cell) {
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
}
