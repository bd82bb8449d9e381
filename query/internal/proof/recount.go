package proof

import (
	"bytes"
	"hash"
	"slices"

	"github.com/exitgrid/exitgrid/internal/table/bytecount"
	"github.com/exitgrid/exitgrid/internal/table/catalogue"
	"github.com/exitgrid/exitgrid/internal/table/coding"
	"github.com/exitgrid/exitgrid/internal/table/index"
	"github.com/exitgrid/exitgrid/internal/table/slabs"
)

// figures count some starts as the catalogue does. A histogram ends at its last
// value that occurs.
type figures struct {
	unsolvable            int64
	byDistance, byDetours []int64
}

func (f *figures) reset() { *f = figures{0, f.byDistance[:0], f.byDetours[:0]} }

func (f *figures) add(other *figures, times int64) {
	f.unsolvable += times * other.unsolvable
	f.byDistance, f.byDetours = summed(f.byDistance, other.byDistance, times), summed(f.byDetours, other.byDetours, times)
}

func summed(histogram, more []int64, times int64) []int64 {
	for value, n := range more {
		if n != 0 {
			histogram = append(histogram, make([]int64, max(value+1-len(histogram), 0))...)
			histogram[value] += times * n
		}
	}
	return histogram
}

// span returns the least and the most value of a histogram; 0 and 0 if it is empty.
func span(histogram []int64) (least, most uint8) {
	return uint8(max(slices.IndexFunc(histogram, func(n int64) bool { return n != 0 }), 0)), uint8(max(len(histogram)-1, 0))
}

// A recount is what a table's catalogue should say.
type recount struct {
	starts    figures
	positions int64
	ranges    []catalogue.Range
	digest    hash.Hash
}

func (r *recount) add(c *counter) {
	r.starts.add(&c.starts, 1)
	r.positions += c.positions
	r.ranges = append(r.ranges, c.ranges...)
	r.digest.Write(c.distances)
}

// A counter holds the figures of some blocks and their mirror images, and their own distances.
type counter struct {
	starts, inBlock figures // of the blocks that have ended, and of the next
	positions       int64
	ranges          []catalogue.Range
	packing
	onExit [][2]int // the stretches of a slab's positions that are no starts
}

func (c *counter) reset() {
	c.starts.reset()
	c.inBlock.reset()
	c.positions, c.ranges, c.distances = 0, c.ranges[:0], c.distances[:0]
}

func (c *counter) endBlock() {
	bounds := catalogue.Range{Unsolvable: c.inBlock.unsolvable > 0}
	bounds.MinDistance, bounds.MaxDistance = span(c.inBlock.byDistance)
	bounds.MinDetours, bounds.MaxDetours = span(c.inBlock.byDetours)
	c.ranges = append(c.ranges, bounds)
	c.starts.add(&c.inBlock, 1)
	c.inBlock.reset()
}

// count adds the slab that was just proved to the block's figures.
func (p *prover) count() {
	c, from := &p.counter, len(p.counter.distances)
	outerSteps := p.reader.Steps(p.slab.Outer[:index.Outer(p.table.Pieces)])
	c.detours, c.onExit, c.steps, c.exit = c.detours[:0], c.onExit[:0], &p.moves.steps, index.Only(p.reader.Exit)
	for sheet := range p.view.Sheets().All() {
		c.distances, c.detours = slices.Grow(c.distances, sheetBytes+slabs.WordBytes), slices.Grow(c.detours, sheetBytes+slabs.WordBytes)
		c.sheet, c.larger = p.sheet(sheet, 0), outerSteps+int(p.moves.steps[sheet])
		// The words that are no starts lie together: all of the sheet's, or the exit's alone.
		words := p.view.Words(sheet)
		others := words &^ p.reader.StartWords(p.table.Pieces, p.slab, sheet)
		before := words & (others&-others - 1)
		p.kernels.pack(&c.packing, before)
		if others != 0 {
			begin := len(c.detours)
			p.kernels.pack(&c.packing, others)
			c.onExit = append(c.onExit, [2]int{begin, len(c.detours)})
			p.kernels.pack(&c.packing, words&^before&^others)
		}
	}
	images := int64(p.slab.Weight)
	c.positions += images * int64(len(c.detours))
	byDetours, byDistance := p.histogram(c.detours, 0, coding.NoWin), p.histogram(c.distances[from:], outerSteps, noDistance)
	c.inBlock.add(&figures{byDetours[coding.NoWin], byDistance[:noDistance], byDetours[:coding.NoWin]}, images)
}

// histogram counts the starts among a slab's values, which are from least up or else none.
func (p *prover) histogram(values []byte, least int, none byte) (counts [1 << 8]int64) {
	counts[none] = int64(bytes.Count(values, []byte{none}))
	for first, left := least, int64(len(values))-counts[none]; left > 0; first += len(p.counts) {
		p.counts = bytecount.Append(p.counts[:0], values, byte(first))
		for i, n := range p.counts[:min(len(p.counts), int(none)-first)] {
			counts[first+i], left = int64(n), left-int64(n)
		}
	}
	for _, stretch := range p.counter.onExit {
		for _, value := range values[stretch[0]:stretch[1]] {
			counts[value]--
		}
	}
	return counts
}
