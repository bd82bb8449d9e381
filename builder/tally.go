package builder

import (
	"bytes"
	"slices"

	"github.com/exitgrid/exitgrid/game"
	"github.com/exitgrid/exitgrid/internal/table/index"
	"github.com/exitgrid/exitgrid/internal/table/kernel"
	"github.com/exitgrid/exitgrid/store"
)

// longestKept is how many of its longest starts a table's entry holds.
const longestKept = 12

// A tally holds the figures of some starts: a block's, or a table's.
type tally struct {
	unsolvable            int64
	byDistance, byDetours []int64
	longest               []rated // by distance, and among equals in table order
	toBeat                int     // the distance that a later start must beat to join them
}

type rated struct {
	start    game.Position
	distance int
}

func (t *tally) reset(toBeat int) {
	*t = tally{byDistance: t.byDistance[:0], byDetours: t.byDetours[:0], longest: t.longest[:0], toBeat: toBeat}
}

func addAt(histogram *[]int64, at int, n int64) {
	for len(*histogram) <= at {
		*histogram = append(*histogram, 0)
	}
	(*histogram)[at] += n
}

// count adds a stream's solvable starts to a histogram, and returns the largest value.
func (w *worker) count(histogram *[]int64, stream []byte, solvable, least int, weight int64) (most int) {
	w.counts = w.counts[:0]
	for most = least; ; most++ {
		if most-least == len(w.counts) {
			w.counts = w.kernel.Count(w.counts, stream, byte(most))
		}
		n := w.counts[most-least]
		addAt(histogram, most, int64(n)*weight)
		if solvable -= n; solvable == 0 {
			return most
		}
	}
}

// countStarts tallies the slab that was just gathered.
func (w *worker) countStarts(t *table, slab, steps int) {
	distances, detours, tally := w.gather.StartDistances, w.gather.StartDetours, &w.tally
	solvable, weight := len(detours), int64(t.slabs[slab].Weight)
	if state := &t.states[slab]; state.complete != state.sheets {
		solvable -= bytes.Count(detours, []byte{kernel.NoWin})
		tally.unsolvable += int64(len(detours)-solvable) * weight
	}
	if solvable == 0 {
		return
	}
	w.count(&tally.byDetours, detours, solvable, 0, weight)
	// No piece of a start is on the exit, so each adds a step at least.
	longest := w.count(&tally.byDistance, distances, solvable, steps+min(t.pieces, index.SlabPieces), weight)
	for distance := longest; distance > tally.toBeat; distance-- {
		for at := 0; distance > tally.toBeat; at++ {
			skipped := bytes.IndexByte(distances[at:], byte(distance))
			if skipped < 0 {
				break
			}
			at += skipped
			tally.offer(rated{w.startAt(t, slab, at), distance})
		}
	}
}

// startAt returns the start at a place in the slab's stream.
func (w *worker) startAt(t *table, slab, at int) game.Position {
	var cells [index.SlabPieces]game.Cell
	before := 0
	for cells[2] = range t.states[slab].sheets.All() {
		if at < w.sheetEnds[cells[2]] {
			break
		}
		before = w.sheetEnds[cells[2]]
	}
	at -= before
	shape := t.shape(slab, cells[2])
	for cells[1] = range t.StartWords(t.pieces, &t.slabs[slab], cells[2]).All() {
		legal := t.masks.Legal(shape, cells[1]) &^ index.Only(t.Exit)
		if at < legal.Len() {
			cells[0] = legal.Nth(at)
			break
		}
		at -= legal.Len()
	}
	start, _ := t.Position(t.pieces, &t.slabs[slab], cells) // legal by the masks
	return start
}

// offer takes a start that comes after those held, if it is long enough.
func (t *tally) offer(r rated) {
	if r.distance <= t.toBeat {
		return
	}
	at := len(t.longest)
	for at > 0 && t.longest[at-1].distance < r.distance {
		at--
	}
	t.longest = slices.Insert(t.longest, at, r)
	if len(t.longest) >= longestKept {
		t.longest = t.longest[:longestKept]
		t.toBeat = max(t.toBeat, t.longest[longestKept-1].distance)
	}
}

func (t *tally) merge(later *tally) {
	t.unsolvable += later.unsolvable
	for distance, n := range later.byDistance {
		addAt(&t.byDistance, distance, n)
	}
	for detours, n := range later.byDetours {
		addAt(&t.byDetours, detours, n)
	}
	for _, r := range later.longest {
		t.offer(r)
	}
}

func (t *tally) bounds() store.Range {
	ends := func(histogram []int64) (least, most uint8) {
		first := slices.IndexFunc(histogram, func(n int64) bool { return n > 0 })
		return uint8(max(first, 0)), uint8(max(len(histogram)-1, 0))
	}
	r := store.Range{Unsolvable: t.unsolvable > 0}
	r.MinDistance, r.MaxDistance = ends(t.byDistance)
	r.MinDetours, r.MaxDetours = ends(t.byDetours)
	return r
}

func (t *tally) fill(e *store.Entry) {
	e.Unsolvable, e.ByDistance, e.ByDetours = t.unsolvable, t.byDistance, t.byDetours
	for _, r := range t.longest {
		e.Longest = append(e.Longest, r.start)
	}
}
