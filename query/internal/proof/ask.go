package proof

import (
	"fmt"
	"math/rand/v2"

	"github.com/exitgrid/exitgrid/game"
	"github.com/exitgrid/exitgrid/internal/table/catalogue"
	"github.com/exitgrid/exitgrid/internal/table/index"
	"github.com/exitgrid/exitgrid/internal/table/slabs"
)

// asked is how many positions of a slab are looked up, unless all are.
const asked = 4

// ask checks that the lookup that users get agrees with the slab that was just proved, and
// with its images: at every position within the contest's range, and beyond it at a few.
func (p *prover) ask() error {
	sheets := p.view.Sheets()
	if catalogue.InContest(p.table) {
		for sheet := range sheets.All() {
			for word := range p.view.Words(sheet).All() {
				if err := p.askAbout(sheet, word, p.reader.Cells); err != nil {
					return err
				}
			}
		}
		return nil
	}
	// A slab may have few positions or none, so it goes round the sheets until it has enough.
	r, left := rand.NewPCG(uint64(p.slab.Number), 0), asked
	pick := func(s index.Set) game.Cell { return s.Nth(int(r.Uint64() % uint64(s.Len()))) }
	for sheets != 0 && left > 0 {
		sheet := pick(sheets)
		sheets &^= index.Only(sheet)
		for words := p.view.Words(sheet); words != 0; {
			word := pick(words)
			words &^= index.Only(word)
			if cells := p.positions(sheet, word); cells != 0 {
				if err := p.askAbout(sheet, word, index.Only(pick(cells))); err != nil {
					return err
				}
				left, words = left-1, 0
			}
		}
	}
	return nil
}

// positions returns the cells of piece 1 that make a position of a word.
func (p *prover) positions(sheet, word game.Cell) index.Set {
	return p.reader.Between(slabs.WordOf(p.sheet(sheet, 0), word), &p.moves.costs[0], &p.noWin) &^ index.Only(p.reader.Exit)
}

func (p *prover) askAbout(sheet, word game.Cell, cells index.Set) error {
	held := slabs.WordOf(p.sheet(sheet, 0), word)
	othersSteps := p.reader.Steps(p.slab.Outer[:index.Outer(p.table.Pieces)]) + p.reader.Steps([]game.Cell{word, sheet})
	for c := range (cells & p.positions(sheet, word)).All() {
		at, err := p.reader.Position(p.table.Pieces, p.slab, c, word, sheet)
		if err != nil {
			return err
		}
		proved := distance(othersSteps+c.Steps(p.reader.Exit), held[c])
		for _, mirror := range p.moves.mirrors[p.slab.Outer[0]][:p.slab.Weight] {
			image := at
			if mirror != 0 {
				image = mirror.Position(at)
			}
			answer, err := p.db.Distance(image)
			if err != nil {
				return err
			}
			if answer != proved {
				return &Fault{p.table, image, fmt.Sprintf("it holds %s, but a lookup gives %s", describe(proved), describe(answer))}
			}
		}
	}
	return nil
}
