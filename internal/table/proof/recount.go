package proof

import (
	"bytes"
	"crypto/sha256"
	"hash"
	"slices"

	"github.com/exitgrid/exitgrid/internal/table/coding"
	"github.com/exitgrid/exitgrid/internal/table/index"
	"github.com/exitgrid/exitgrid/internal/table/slabs"
)

// Figures count some starts as the catalogue does. A histogram ends at its last
// value that occurs.
type Figures struct {
	Unsolvable            int64
	ByDistance, ByDetours []int64
}

func (f *Figures) reset() { *f = Figures{0, f.ByDistance[:0], f.ByDetours[:0]} }

func (f *Figures) add(other *Figures) {
	f.Unsolvable += other.Unsolvable
	f.ByDistance, f.ByDetours = summed(f.ByDistance, other.ByDistance), summed(f.ByDetours, other.ByDetours)
}

func summed(histogram, more []int64) []int64 {
	for value, n := range more {
		if n != 0 {
			histogram = append(histogram, make([]int64, max(value+1-len(histogram), 0))...)
			histogram[value] += n
		}
	}
	return histogram
}

// A Span is the least and the most value of a histogram; 0 and 0 if it is empty.
type Span struct{ Least, Most uint8 }

func spanOf(histogram []int64) Span {
	return Span{uint8(max(slices.IndexFunc(histogram, func(n int64) bool { return n != 0 }), 0)), uint8(max(len(histogram)-1, 0))}
}

// A Range bounds the starts of a stored block.
type Range struct {
	Distances, Detours Span
	Unsolvable         bool
}

// A Recount is what a table's catalogue should say.
type Recount struct {
	Figures
	Positions int64
	Ranges    []Range
	Digest    hash.Hash
}

func newRecount() *Recount { return &Recount{Digest: sha256.New()} }

func (r *Recount) add(block index.Block, c *counter) {
	r.Figures.add(&c.kept)
	r.Figures.add(&c.others)
	r.Positions += c.positions
	if block.Kept() {
		r.Ranges = append(r.Ranges, Range{spanOf(c.kept.ByDistance), spanOf(c.kept.ByDetours), c.kept.Unsolvable > 0})
		r.Digest.Write(c.distances)
	}
}

// A counter holds the figures of one block, and the distances of its kept slabs.
type counter struct {
	kept, others Figures
	positions    int64
	packing
	onExit [][2]int // the stretches of a slab's positions that are no starts
}

func (c *counter) reset() {
	c.kept.reset()
	c.others.reset()
	c.positions, c.distances = 0, c.distances[:0]
}

// count adds the slab that was just proved to the block's figures.
func (p *prover) count() {
	c, from := &p.counter, len(p.counter.distances)
	outerSteps := p.Reader.Steps(p.slab.Outer[:index.Outer(p.Pieces)])
	c.detours, c.onExit, c.steps, c.exit = c.detours[:0], c.onExit[:0], &p.steps, index.Only(p.Reader.Exit)
	for sheet := range p.view.Sheets().All() {
		c.distances, c.detours = slices.Grow(c.distances, sheetBytes+slabs.WordBytes), slices.Grow(c.detours, sheetBytes+slabs.WordBytes)
		c.sheet, c.larger = p.sheet(sheet, 0), outerSteps+int(p.steps[sheet])
		// The words that are no starts lie together: all of the sheet's, or the exit's alone.
		words := p.view.Words(sheet)
		others := words &^ p.Reader.StartWords(p.Pieces, p.slab, sheet)
		before := words & (others&-others - 1)
		p.kernels.pack(&c.packing, before)
		if others != 0 {
			begin := len(c.detours)
			p.kernels.pack(&c.packing, others)
			c.onExit = append(c.onExit, [2]int{begin, len(c.detours)})
			p.kernels.pack(&c.packing, words&^before&^others)
		}
	}
	c.positions += int64(len(c.detours))
	byDetours, byDistance := p.histogram(c.detours, 0, coding.NoWin), p.histogram(c.distances[from:], outerSteps, noDistance)
	slab := Figures{byDetours[coding.NoWin], byDistance[:noDistance], byDetours[:coding.NoWin]}
	if p.slab.Weight > 0 {
		c.kept.add(&slab)
	} else {
		c.others.add(&slab)
		c.distances = c.distances[:from]
	}
}

// histogram counts the starts among a slab's values, which are from least up or else none.
func (p *prover) histogram(values []byte, least int, none byte) (counts [1 << 8]int64) {
	counts[none] = int64(bytes.Count(values, []byte{none}))
	for first, left := least, int64(len(values))-counts[none]; left > 0; first += tallied {
		some := p.kernels.tally(values, byte(first))
		for i, n := range some[:min(tallied, int(none)-first)] {
			counts[first+i], left = n, left-n
		}
	}
	for _, stretch := range p.counter.onExit {
		for _, value := range values[stretch[0]:stretch[1]] {
			counts[value]--
		}
	}
	return counts
}
