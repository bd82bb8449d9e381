package coding

import (
	"sync"

	"github.com/exitgrid/exitgrid/game"
	"github.com/exitgrid/exitgrid/internal/table/index"
)

// Compact, coding 2, is an arithmetic code of a block's residuals, a word at a time in table
// order. A word is a stack of layers, each a set of cells within the one below it:
//
//	residuals    layer 0    layer 1    layer 2    layer 3
//	 - 1 0       . # #      . # .      . . .      . . .
//	 2 1 -       # # .      # # .      # . .      . . .
//	 0 - -       # . .      . . .      . . .      . . .
//	             legal      at least 1 at least 2 empty, and so the last
//
// Layer 0 follows from the rules. Each of the others is much like that layer of the words
// one move away, from which model.go predicts it. Layers are coded in turn until one is empty.
//
// For example, take 2×2 with two pieces and the exit on 1,1. Suppose that its only residual were
// a 1, with piece 2 on the exit and piece 1 on 2,2. The coder's interval then goes like this:
//
//	piece 2   decision                 chance          low        high
//	1,1       has layer 1 any cell?    32,768   yes    00000000   7fffffff
//	          has it 2,2?              13,023   yes    00000000   196f7fff
//	          has layer 2 any cell?    32,768   no     0cb7c000   196f7fff
//	1,2       has layer 1 any cell?    32,768   no     1313a000   196f7fff
//	2,1       has layer 1 any cell?    32,768   no     16419000   196f7fff
//
// With piece 2 on 2,2, piece 1 has no legal cell. The block is the first byte of low, plus 1: 0x17.

const (
	// layers is the last layer that is modelled. The rest of a larger residual is written plainly.
	layers = 8
	// restBits is the width of that rest.
	restBits = 7
	// A cell's place in a grid is row×(size+1) + column, so that every cell has a place to
	// its left and one above it. Those off the board stay empty.
	places = (game.MaxSize + 1) * (game.MaxSize + 1)
)

// A grid holds a set of cells for each word of a slab, by the places of pieces 3 and 2.
type grid [places * places]index.Set

// A layer is the words coded so far in this slab, and those of the slab before.
type layer struct {
	now, before *grid
	used        bool // since the block began
}

// A compactor codes one block after another, in either direction.
type compactor struct {
	model model

	board  *index.Board
	pieces int
	layers [layers + 1]layer

	// While a block is read, these gather a sheet for the Encoder.
	encoder   Encoder
	marks     [index.SetCells]index.Set
	residuals [index.SetCells][index.SetCells]byte
}

var compactors = sync.Pool{New: func() any { return new(compactor) }}

// compact turns Patterns into Compact.
func compact(patterns []byte, place Place) ([]byte, error) {
	block, err := decodePatterns(patterns, place)
	if err != nil {
		return nil, err
	}
	c := compactors.Get().(*compactor)
	defer compactors.Put(c)
	c.model.coder = newWriting()
	c.codeBlock(place, block)
	return c.model.coder.finish(), nil
}

// expand turns Compact into Patterns. Any bytes give some residuals, in no more steps than
// the block has positions and layers, so only where they end can show that they are malformed.
func expand(coded []byte, place Place) ([]byte, error) {
	c := compactors.Get().(*compactor)
	defer compactors.Put(c)
	c.model.coder = newReading(coded)
	c.codeBlock(place, nil)
	patterns := c.encoder.Finish(place.Slabs())
	if !c.model.coder.isFinished() {
		return nil, errMalformed
	}
	return patterns, nil
}

// codeBlock writes the residuals of a block, or given none, reads them into the Encoder.
func (c *compactor) codeBlock(place Place, from *Block) {
	t := place.Table
	c.board, c.pieces = index.NewBoard(t.Size, t.Exit), t.Pieces
	c.model.begin(c.board, t.Pieces)
	for i := range c.layers {
		c.layers[i].used = false
	}
	var room [mostSlabs]index.Slab
	for i, slab := range c.board.AppendKept(room[:0], t.Pieces, place.Number) {
		_, inBlock := index.InBlock(t.Size, t.Pieces, int(slab.Number))
		c.model.isFirstSlab = i == 0
		for i := range c.layers {
			if l := &c.layers[i]; l.used {
				l.now, l.before = l.before, l.now
				c.model.clear(l.now)
			}
		}
		for sheet := range c.board.Sheets(t.Pieces, &slab).All() {
			if c.model.coder.isOverrun() {
				return
			}
			c.codeSheet(inBlock, sheet, c.board.Words(t.Pieces, &slab, sheet), from)
		}
	}
}

// layer returns one of the layers, which is empty when a block first comes to it.
func (c *compactor) layer(number int) *layer {
	l := &c.layers[number]
	if !l.used {
		if l.now == nil {
			l.now, l.before = new(grid), new(grid)
		}
		c.model.clear(l.now)
		c.model.clear(l.before)
		l.used = true
	}
	return l
}

func (c *compactor) codeSheet(slab int, sheet game.Cell, words index.Set, from *Block) {
	var given, marked index.Set
	var references []uint16
	if from != nil {
		given, references = from.Words(slab, sheet)
	}
	legal, first := c.layer(0).now, c.layer(1)
	for word := range words.All() {
		at, cells := c.model.at(sheet, word), words.Apart(word)
		if c.pieces == 1 {
			cells = c.board.Cells
		}
		legal[at] = cells &^ index.Only(c.board.Exit)
		var marks index.Set
		var residuals []byte
		if given.Has(word) {
			marks, residuals = from.Pattern(references[given.Rank(word)])
		}
		if c.marks[word] = c.model.code(&weightSets[0], legal, first, sheet, word, marks); c.marks[word] != 0 {
			marked |= index.Only(word)
			c.codeResiduals(sheet, word, marks, residuals)
		}
	}
	if from == nil {
		c.encoder.Add(slab, sheet, marked, &c.marks, &c.residuals)
	}
}

// codeResiduals codes the layers above the first of a marked word. When writing, it is
// given the word's pattern.
func (c *compactor) codeResiduals(sheet, word game.Cell, marks index.Set, given []byte) {
	residuals, cells := &c.residuals[word], c.marks[word]
	for number := 1; cells != 0; number++ {
		var larger index.Set
		for cell := range cells.All() {
			residuals[cell] = byte(number)
			if given != nil && int(given[marks.Rank(cell)]) > number {
				larger |= index.Only(cell)
			}
		}
		if number == layers {
			break
		}
		cells = c.model.code(&weightSets[1], c.layers[number].now, c.layer(number+1), sheet, word, larger)
	}
	for cell := range cells.All() {
		var want, rest byte
		if given != nil {
			want = given[marks.Rank(cell)] - layers
		}
		for bit := byte(1) << (restBits - 1); bit != 0; bit >>= 1 {
			if c.model.coder.decide(want&bit != 0, chanceOf(0)) {
				rest |= bit
			}
		}
		residuals[cell] = min(layers+rest, NoWin)
	}
}
