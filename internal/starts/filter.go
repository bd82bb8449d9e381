// Package starts picks starts out of the tables: all of them, the longest, or some
// at random that meet a filter. The catalogue says how many there are and which
// blocks can hold them, so a rare start is found without a scan of its table.
package starts

import (
	"fmt"
	"math"
	"strconv"
	"strings"

	"github.com/exitgrid/exitgrid/game"
	"github.com/exitgrid/exitgrid/store"
)

// A Case is a start with its answer.
type Case struct {
	Position game.Position `json:"position"`
	Distance int           `json:"distance"`
}

// Detours returns the detours that a best line takes, or game.Unsolvable.
func (c Case) Detours() int {
	if c.Distance == game.Unsolvable {
		return game.Unsolvable
	}
	return (c.Distance - c.Position.Manhattan()) / 2
}

// Files returns the cases as a judge file and its answers.
func Files(cases []Case) (input, answers []byte, err error) {
	positions := make([]game.Position, len(cases))
	for i, c := range cases {
		positions[i], answers = c.Position, append(strconv.AppendInt(answers, int64(c.Distance), 10), '\n')
	}
	input, err = game.FormatJudge(positions)
	return input, answers, err
}

// A Span is the numbers from Min to Max, both included.
type Span struct{ Min, Max int }

// ParseSpan reads "N" or "A-B", within limits.
func ParseSpan(text string, limits Span) (Span, error) {
	first, last, isRange := strings.Cut(text, "-")
	if !isRange {
		last = first
	}
	least, errLeast := strconv.Atoi(first)
	most, errMost := strconv.Atoi(last)
	if errLeast != nil || errMost != nil || least > most || !limits.Has(least) || !limits.Has(most) {
		return Span{}, fmt.Errorf("it must be a number or a range A-B, from %d to %d", limits.Min, limits.Max)
	}
	return Span{least, most}, nil
}

// Has reports whether n is in the span.
func (s Span) Has(n int) bool { return s.Min <= n && n <= s.Max }

func (s Span) String() string {
	if s.Min == s.Max {
		return strconv.Itoa(s.Min)
	}
	return fmt.Sprintf("%d-%d", s.Min, s.Max)
}

// The limits of the spans that users give.
var (
	Sizes     = Span{game.MinSize, game.MaxSize}
	Pieces    = Span{1, game.MaxPieces}
	Distances = Span{0, 999}
)

// A Filter is a span of distances or of detours, in which -1 is "unsolvable".
type Filter struct {
	Span
	ByDetours bool
}

// Any is the filter that every start meets, and Unsolvable that of no win.
var (
	Any        = Filter{Span: Span{game.Unsolvable, math.MaxInt}}
	Unsolvable = Filter{Span: Span{game.Unsolvable, game.Unsolvable}}
)

// Meets reports whether a case meets the filter.
func (f Filter) Meets(c Case) bool {
	if f.ByDetours {
		return f.Has(c.Detours())
	}
	return f.Has(c.Distance)
}

// Count returns how many starts of a table meet the filter, at the table's own exit.
func (f Filter) Count(e store.Entry) (n int64) {
	if f.Has(game.Unsolvable) {
		n = e.Unsolvable
	}
	histogram := e.ByDistance
	if f.ByDetours {
		histogram = e.ByDetours
	}
	for value, starts := range histogram {
		if f.Has(value) {
			n += starts
		}
	}
	return n
}

func (f Filter) mayMeet(r store.Range) bool {
	least, most := r.MinDistance, r.MaxDistance
	if f.ByDetours {
		least, most = r.MinDetours, r.MaxDetours
	}
	return r.Unsolvable && f.Has(game.Unsolvable) || r.MaxDistance > 0 && f.Min <= int(most) && int(least) <= f.Max
}
