package scope

import (
	"errors"
	"fmt"
	"strconv"
	"strings"

	"github.com/exitgrid/exitgrid/game"
	"github.com/exitgrid/exitgrid/internal/table/index"
	"github.com/exitgrid/exitgrid/query"
)

// A Span is the numbers from Min to Max, both included.
type Span struct{ Min, Max int }

// The limits of the spans that users give.
var (
	Sizes     = Span{game.MinSize, game.MaxSize}
	Pieces    = Span{1, index.MaxPieces}
	Distances = Span{0, 999} // and numbers of detours
)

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

// Filter returns the filter that takes the span's values of a measure.
func (s Span) Filter(by query.Measure) query.Filter {
	return query.Filter{By: by, Min: s.Min, Max: s.Max}
}

func (s Span) String() string {
	if s.Min == s.Max {
		return strconv.Itoa(s.Min)
	}
	return fmt.Sprintf("%d-%d", s.Min, s.Max)
}

// The command line's flags and the HTTP API's parameters share the parsers below too.

// ParseNumber reads a number from 1 to most.
func ParseNumber(text string, most int) (int, error) {
	n, err := strconv.Atoi(text)
	if err != nil || n < 1 || n > most {
		return 0, fmt.Errorf("it must be a number from 1 to %d", most)
	}
	return n, nil
}

// ParseCell reads "ROW,COL", a cell of a board of some size.
func ParseCell(text string, size int) (game.Cell, error) {
	rowText, columnText, _ := strings.Cut(text, ",")
	row, errRow := strconv.Atoi(strings.TrimSpace(rowText))
	column, errColumn := strconv.Atoi(strings.TrimSpace(columnText))
	if cell := game.At(row, column); errRow == nil && errColumn == nil && cell.On(size) {
		return cell, nil
	}
	return 0, errors.New("it must be a row and a column of the board, counted from 1, such as 1,2")
}

// ParseSeed reads the seed of some random numbers.
func ParseSeed(text string) (uint64, error) {
	seed, err := strconv.ParseUint(text, 10, 64)
	if err != nil {
		return 0, errors.New("it must be a whole number, 0 or more")
	}
	return seed, nil
}
