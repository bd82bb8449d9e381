package coding

import (
	_ "embed"
	"slices"
	"unsafe"

	"github.com/exitgrid/exitgrid/game"
	"github.com/exitgrid/exitgrid/internal/table/index"
)

// The model of the compact coding gives the odds of each decision about one layer of a word:
//
//	isMarked      whether it has any cell
//	isPredicted   whether it is just what the neighbouring words predict
//	isFarFlung    whether it has a cell far from all of theirs
//	hasCell       then, for each cell that is left in doubt, whether it has that
//
// It is a logistic model. A decision has a few contexts, each a number made of things that
// are known by then, and each context picks a weight. The weights add up to the log-odds.

// The weights are signed bytes, fitted once by TestFitWeights. They are part of the format:
// other weights, or other contexts, would be another coding.
//
//go:embed weights.bin
var weights string

// A weightSet is the tables of weights for layer 1, or those for all the layers above it.
type weightSet [tablesInSet][1 << contextBits]int8

var weightSets = (*[2]weightSet)(unsafe.Pointer(unsafe.StringData(weights)))

const (
	contextBits  = 11
	wordContexts = 4
	cellContexts = 5
)

// Each decision has a table of weights for each of its contexts. These are the first of each.
const (
	isQuietMarked = 0
	isMarked      = isQuietMarked + 1
	isPredicted   = isMarked + wordContexts
	isFarFlung    = isPredicted + wordContexts
	hasCell       = isFarFlung + wordContexts
	tablesInSet   = hasCell + cellContexts
)

// A model holds what is known of a block's board.
type model struct {
	coder       arithmetic
	isFirstSlab bool
	// observe, if set, is told of each decision, so that weights can be fitted.
	observe func(w *weightSet, table int, contexts []uint16, yes bool)

	place       [index.SetCells]uint8
	row, sheets int                   // what a row down adds to a word's place, and what a place of piece 3 does
	steps       [index.SetCells]uint8 // to the exit, up to 7
	kind        uint16                // of table, in two bits
	byExit      [index.SetCells]uint8 // where each cell lies from the exit, in six bits

	neighbours neighbours
}

func (m *model) begin(b *index.Board, pieces int) {
	m.row, m.sheets = b.Size+1, (b.Size+1)*(b.Size+1)
	m.kind = uint16(min(max(b.Size-pieces+1, 0), 3))
	for c := range b.Cells.All() {
		rows, columns, steps := c.Row()-b.Exit.Row(), c.Column()-b.Exit.Column(), c.Steps(b.Exit)
		m.place[c], m.steps[c] = uint8(c.Row()*m.row+c.Column()), uint8(min(steps, 7))
		m.byExit[c] = uint8(bit(rows <= 0) | bit(rows == 0)<<1 | bit(columns <= 0)<<2 | bit(columns == 0)<<3 | bit(steps <= 1)<<4 | bit(steps <= 2)<<5)
	}
}

// at returns a word's place in a grid.
func (m *model) at(sheet, word game.Cell) int {
	return int(m.place[sheet%index.SetCells])*m.sheets + int(m.place[word%index.SetCells])
}

func (m *model) clear(g *grid) { clear(g[:m.sheets*m.sheets]) }

// weight returns the weight that a context picks in one of the tables.
func (w *weightSet) weight(table int, context uint16) int {
	return int(w[table][context%(1<<contextBits)])
}

// decideWord codes a decision about a layer as a whole.
func (m *model) decideWord(w *weightSet, table int, c *[wordContexts]uint16, yes bool) bool {
	if m.observe != nil {
		m.observe(w, table, slices.Clone(c[:]), yes)
	}
	return m.coder.decide(yes, chanceOf(w.weight(table, c[0])+w.weight(table+1, c[1])+w.weight(table+2, c[2])+w.weight(table+3, c[3])))
}

// code codes one layer of a word, whose cells lie within the layer below, and returns it.
func (m *model) code(w *weightSet, below *grid, l *layer, sheet, word game.Cell, cells index.Set) index.Set {
	at, now := m.at(sheet, word), l.now
	open := below[at]
	if cells &= open; open == 0 {
		return 0
	}
	nearby := now[at-1] | now[at-m.row] | now[at-m.sheets] | now[at-m.row*m.sheets] | l.before[at] | now[m.at(word, sheet)]
	where := uint16(m.steps[sheet%index.SetCells])<<8 | uint16(m.steps[word%index.SetCells])<<5 | m.kind<<3 |
		bit(twoApart[sheet%index.SetCells].Has(word))<<2 | bit(word < sheet)<<1 | bit(m.isFirstSlab)
	// Most words are quiet: nothing near them is marked. They are seldom marked themselves.
	isQuiet := nearby&open == 0
	if isQuiet && m.observe != nil {
		m.observe(w, isQuietMarked, []uint16{where}, cells != 0)
	}
	if isQuiet && !m.coder.decide(cells != 0, chanceOf(w.weight(isQuietMarked, where))) {
		return 0
	}
	n := &m.neighbours
	m.look(n, below, l, sheet, word)
	contexts := n.ofWord(where)
	if !isQuiet && !m.decideWord(w, isMarked, &contexts, cells != 0) {
		return 0
	}
	if predicted := n.predicted & open; predicted != 0 && m.decideWord(w, isPredicted, &contexts, cells == predicted) {
		now[at] = predicted
		return predicted
	}
	doubtful := (nearby | nearby.Beside()) & open
	if doubtful == 0 || doubtful != open && m.decideWord(w, isFarFlung, &contexts, !isWithinReach(cells, doubtful)) {
		doubtful = open
	}
	now[at] = m.codeCells(w, n, doubtful, cells)
	return now[at]
}

// following returns the cells to the right of some and below them, and on the largest
// board the first of the next row. A cell that is marked puts those in doubt.
func following(cells index.Set) index.Set { return cells<<1 | cells<<8 }

// isWithinReach reports whether codeCells would come to all of some cells.
func isWithinReach(cells, doubtful index.Set) bool { return cells&^(doubtful|following(cells)) == 0 }

// codeCells codes the doubtful cells of a layer one by one, in reading order.
func (m *model) codeCells(w *weightSet, n *neighbours, doubtful, cells index.Set) (found index.Set) {
	known := n.ofCells()
	predicted, twin := n.predicted&n.open, n.twin&n.open
	for ; doubtful != 0; doubtful &= doubtful - 1 {
		c := doubtful.First() % index.SetCells
		this, column, row := index.Only(c), c&7, c&56
		// With the cell shifted to the top bit, those before it lie at fixed places below.
		before := uint16(found << (63 - c) >> 48)
		left, up, upLeft, upRight := before>>14&1, before>>7&1, before>>6&1, before>>8&1
		beside := left<<9 | up<<8
		c0 := uint16(uint8(known[0][column]>>row)) | beside | upLeft<<10
		c1 := uint16(uint8(known[1][column]>>row)) | beside | bit(twin&(this-1) != found)<<10
		c2 := uint16(uint8(known[2][column]>>row)) | beside | upRight<<10
		c3 := uint16(uint8(known[3][column]>>row)) | beside | bit(predicted&(this-1) != found)<<10
		c4 := uint16(m.byExit[c]) | bit(found != 0)<<6 | bit(predicted < this)<<7 | beside | upRight<<10
		if m.observe != nil {
			m.observe(w, hasCell, []uint16{c0, c1, c2, c3, c4}, cells&this != 0)
		}
		logOdds := w.weight(hasCell, c0) + w.weight(hasCell+1, c1) + w.weight(hasCell+2, c2) + w.weight(hasCell+3, c3) + w.weight(hasCell+4, c4)
		if m.coder.decide(cells&this != 0, chanceOf(logOdds)) {
			found |= this
			doubtful |= following(this) & n.open
		}
	}
	return found
}

func bit(holds bool) uint16 {
	if holds {
		return 1
	}
	return 0
}
