package query

import (
	"github.com/exitgrid/exitgrid/game"
	"github.com/exitgrid/exitgrid/store"
)

// A Case is a position with its answer.
type Case struct {
	Position game.Position `json:"position"`
	Distance int           `json:"distance"`
}

// Detours returns the detours that a best line takes, or game.Unsolvable.
func (c Case) Detours() int { return c.Position.Detours(c.Distance) }

// A Measure is a way to rate a position. By either, an unsolvable one is -1.
type Measure int

// The measures. Distance says how long a win is, and detours how hard it is to find.
const (
	ByDistance Measure = iota + 1
	ByDetours
)

// histogram returns a table's solvable starts at each value.
func (m Measure) histogram(e store.Entry) []int64 {
	if m == ByDetours {
		return e.ByDetours
	}
	return e.ByDistance
}

// Most returns the highest value of any start in some tables, or -1 if none is solvable.
func (m Measure) Most(entries ...store.Entry) int {
	most := game.Unsolvable
	for _, e := range entries {
		most = max(most, len(m.histogram(e))-1)
	}
	return most
}

// A Filter takes the positions whose measure is from Min to Max, both included.
// The zero Filter takes every position.
type Filter struct {
	By       Measure
	Min, Max int
}

// Only returns the filter of one value. Only(ByDistance, game.Unsolvable) takes
// the positions that cannot be won.
func Only(by Measure, value int) Filter { return Filter{by, value, value} }

func (f Filter) has(value int) bool { return f.By == 0 || f.Min <= value && value <= f.Max }

// Meets reports whether the filter takes a case.
func (f Filter) Meets(c Case) bool {
	if f.By == ByDetours {
		return f.has(c.Detours())
	}
	return f.has(c.Distance)
}

// Count returns how many starts of some tables the filter takes, at all their exits.
func (f Filter) Count(entries ...store.Entry) (n int64) {
	for _, e := range entries {
		n += f.countAtOneExit(e) * int64(len(e.Exits()))
	}
	return n
}

func (f Filter) countAtOneExit(e store.Entry) (n int64) {
	if f.has(game.Unsolvable) {
		n = e.Unsolvable
	}
	for value, starts := range f.By.histogram(e) {
		if f.has(value) {
			n += starts
		}
	}
	return n
}

// mayMeet reports whether a block can hold a start that the filter takes.
func (f Filter) mayMeet(r store.Range) bool {
	least, most := r.MinDistance, r.MaxDistance
	if f.By == ByDetours {
		least, most = r.MinDetours, r.MaxDetours
	}
	return f.By == 0 || r.Unsolvable && f.has(game.Unsolvable) || r.MaxDistance > 0 && f.Min <= int(most) && int(least) <= f.Max
}
