package bfs

import (
	"bytes"
	"slices"
	"sort"

	"github.com/exitgrid/exitgrid/game"
	"github.com/exitgrid/exitgrid/internal/table/bytecount"
	"github.com/exitgrid/exitgrid/internal/table/catalogue"
	"github.com/exitgrid/exitgrid/internal/table/coding"
	"github.com/exitgrid/exitgrid/internal/table/index"
)

// longestKept is how many of its longest starts a table's entry holds.
const longestKept = 12

// stats are the statistics of the starts of a block, or of a table.
type stats struct {
	unsolvable            int64
	byDistance, byDetours histogram
	longest               []longStart // by distance, and among equals in table order
	threshold             int         // a later start joins the longest only if its distance is greater
}

// A longStart is the start at an offset among those of a slab's nth sheet.
type longStart struct{ slab, nthSheet, offset, distance int }

type histogram []int64

func (h *histogram) add(value int, n int64) {
	for len(*h) <= value {
		*h = append(*h, 0)
	}
	(*h)[value] += n
}

func (h histogram) bounds() (least, most uint8) {
	first := slices.IndexFunc(h, func(n int64) bool { return n > 0 })
	return uint8(max(first, 0)), uint8(max(len(h)-1, 0))
}

func (s *stats) reset(threshold int) {
	*s = stats{byDistance: s.byDistance[:0], byDetours: s.byDetours[:0], longest: s.longest[:0], threshold: threshold}
}

// offer takes a start that comes after those held, if it is long enough.
func (s *stats) offer(l longStart) {
	if l.distance <= s.threshold {
		return
	}
	at := sort.Search(len(s.longest), func(i int) bool { return s.longest[i].distance < l.distance })
	if s.longest = slices.Insert(s.longest, at, l); len(s.longest) >= longestKept {
		s.longest = s.longest[:longestKept]
		s.threshold = max(s.threshold, s.longest[longestKept-1].distance)
	}
}

func (s *stats) merge(later *stats) {
	s.unsolvable += later.unsolvable
	for distance, n := range later.byDistance {
		s.byDistance.add(distance, n)
	}
	for detours, n := range later.byDetours {
		s.byDetours.add(detours, n)
	}
	for _, l := range later.longest {
		s.offer(l)
	}
}

func (s *stats) bounds() catalogue.Range {
	r := catalogue.Range{Unsolvable: s.unsolvable > 0}
	r.MinDistance, r.MaxDistance = s.byDistance.bounds()
	r.MinDetours, r.MaxDetours = s.byDetours.bounds()
	return r
}

// countStarts adds the slab that was just gathered to the encoder's statistics.
func (e *encoder) countStarts(t *table, slab, outerSteps int) {
	distances, detours, s := e.gather.StartDistances, e.gather.StartDetours, &e.ofBlock
	solvable, weight := len(detours), int64(t.slabs[slab].Weight)
	if state := &t.states[slab]; state.complete != state.bitmap.sheets {
		solvable -= bytes.Count(detours, []byte{coding.NoWin})
		s.unsolvable += int64(len(detours)-solvable) * weight
	}
	if solvable == 0 {
		return
	}
	e.count(&s.byDetours, detours, solvable, 0, weight)
	// No piece of a start is on the exit, so each adds a step at least.
	longest := e.count(&s.byDistance, distances, solvable, outerSteps+min(t.pieces, index.SlabPieces), weight)
	for distance := longest; distance > s.threshold; distance-- {
		for at := 0; distance > s.threshold; at++ {
			skipped := bytes.IndexByte(distances[at:], byte(distance))
			if skipped < 0 {
				break
			}
			at += skipped
			nth := sort.SearchInts(e.sheetOffsets, at+1) - 1
			s.offer(longStart{slab, nth, at - e.sheetOffsets[nth], distance})
		}
	}
}

// count adds the values of a stream's solvable starts to a histogram, from the least up,
// and returns the largest.
func (e *encoder) count(h *histogram, stream []byte, solvable, least int, weight int64) int {
	e.counts = e.counts[:0]
	for value := least; ; value++ {
		if value-least == len(e.counts) {
			e.counts = bytecount.Append(e.counts, stream, byte(value))
		}
		n := e.counts[value-least]
		h.add(value, int64(n)*weight)
		if solvable -= n; solvable == 0 {
			return value
		}
	}
}

func (l longStart) position(t *table) (start game.Position) {
	slab, sheet := &t.slabs[l.slab], t.states[l.slab].bitmap.sheets.Nth(l.nthSheet)
	shape, offset := t.shape(l.slab, sheet), l.offset
	for word := range t.board.StartWords(t.pieces, slab, sheet).All() {
		cells := t.masks.Legal(shape, word) &^ index.Only(t.board.Exit)
		if offset < cells.Len() {
			start, _ = t.board.Position(t.pieces, slab, cells.Nth(offset), word, sheet) // it is legal
			break
		}
		offset -= cells.Len()
	}
	return start
}
