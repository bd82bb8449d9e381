package builder

import "github.com/exitgrid/exitgrid/internal/table/kernel"

// findSeeds gives each slab the changes that the smaller table logged for the sheet
// beneath it. A change's words are the cells of piece 2 from which the game is won in
// that layer, once piece 1 has left.
func (t *table) findSeeds(h *history) {
	opened, all := -1, make([]change, 0, usualRuns*len(t.slabs))
	for slab := range t.slabs {
		smaller, sheet := t.beneath(slab)
		if smaller != opened {
			h.open(t.fewer, smaller) // its journal is resident
			opened = smaller
		}
		first := len(all)
		for i := h.latest[sheet]; i != 0; i = h.changes[i].earlier {
			all = append(all, h.changes[i])
		}
		t.states[slab].seeds = all[first:]
	}
}

// takeSeeds returns a slab's seeds for its next layer, or nil if there are none.
func (s *slabState) takeSeeds(layer int) (entry *kernel.Entry) {
	if last := len(s.seeds) - 1; last >= 0 && int(s.seeds[last].layer) == layer {
		entry, s.seeds = s.seeds[last].entry, s.seeds[:last]
	}
	return entry
}
