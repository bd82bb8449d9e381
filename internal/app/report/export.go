package report

import (
	"bufio"
	"cmp"
	"context"
	"fmt"
	"io"
	"slices"
	"strconv"

	"github.com/exitgrid/exitgrid/game"
	"github.com/exitgrid/exitgrid/internal/table/index"
	"github.com/exitgrid/exitgrid/query"
	"github.com/exitgrid/exitgrid/store"
)

// An Export is some positions with their distances, as tab-separated rows under a header.
type Export struct {
	Exits     func(game.Cell) bool // chooses among the exits that a table answers for
	Filter    query.Filter
	Positions bool // those with a piece on the exit are included, and not only the starts
	Wide      bool // numbers follow the position and the distance
	Pieces    int  // the most on any board; one with fewer has 0 for the others' cells
	// Progress is told now and then how many rows have been written.
	Progress func(rows int64)
}

// exits returns the chosen ones of those that a table answers for.
func (e Export) exits(t store.Table) []game.Cell {
	return slices.DeleteFunc(t.Exits(), func(exit game.Cell) bool { return !e.Exits(exit) })
}

// Estimate returns roughly how much Write would write, by the catalogue.
func (e Export) Estimate(db *query.DB, tables []store.Table) (rows, bytes int64, err error) {
	entries, err := db.Entries(tables)
	for _, entry := range entries {
		n := e.Filter.Count(entry) / int64(len(entry.Exits())) * int64(len(e.exits(entry.Table)))
		if e.Positions && n > 0 {
			// The catalogue counts only starts. The filter is taken to keep as many of the others.
			positions := index.Positions(entry.Size, entry.Exit, index.Placements(entry.Size, index.Cells(entry.Size)))
			n = int64(float64(n) * float64(positions[entry.Pieces]) / float64(entry.Starts()))
		}
		rows, bytes = rows+n, bytes+n*e.rowBytes(entry.Size)
	}
	return rows, bytes, err
}

// rowBytes is the length of a row whose distance and Manhattan sum have two digits.
func (e Export) rowBytes(size int) int64 {
	bytes := size*(size+1) + len("00\n")
	if e.Wide {
		bytes += (2+e.Pieces)*len("\t0\t0") + len("\t00\t0")
	}
	return int64(bytes)
}

const rowsPerProgress = 1 << 16

// Write writes the rows of some tables.
func (e Export) Write(ctx context.Context, w io.Writer, db *query.DB, tables []store.Table) error {
	cases := db.Starts
	if e.Positions {
		cases = db.Positions
	}
	out := bufio.NewWriterSize(w, 64<<10)
	_, _ = out.WriteString(e.header()) // a later write or the flush returns any failure
	var rows int64
	for _, t := range tables {
		for _, t.Exit = range e.exits(t) {
			for c, err := range cases(ctx, t, e.Filter) {
				if err == nil {
					_, err = out.Write(e.appendRow(out.AvailableBuffer(), c))
				}
				if err != nil {
					return cmp.Or(err, out.Flush())
				}
				if rows++; rows%rowsPerProgress == 0 {
					e.Progress(rows)
				}
			}
		}
	}
	return out.Flush()
}

func (e Export) header() string {
	header := "position\tdistance"
	if e.Wide {
		header += "\tsize\tpieces\texit_row\texit_col"
		for i := range e.Pieces {
			header += fmt.Sprintf("\tpiece%d_row\tpiece%[1]d_col", i+1)
		}
		header += "\tmanhattan\tdetours"
	}
	return header + "\n"
}

func (e Export) appendRow(row []byte, c query.Case) []byte {
	p := c.Position
	row, _ = p.AppendText(row)
	row = appendField(row, c.Distance)
	if !e.Wide {
		return append(row, '\n')
	}
	row = appendDigits(row, p.Size(), p.Pieces())
	row = appendDigits(row, p.Exit().Row(), p.Exit().Column())
	for i := range p.Pieces() {
		row = appendDigits(row, p.Cell(i).Row(), p.Cell(i).Column())
	}
	for range e.Pieces - p.Pieces() {
		row = appendDigits(row, 0, 0)
	}
	return append(appendField(appendField(row, p.Manhattan()), c.Detours()), '\n')
}

func appendField(row []byte, n int) []byte { return strconv.AppendInt(append(row, '\t'), int64(n), 10) }

// appendDigits appends two fields of one digit each.
func appendDigits(row []byte, a, b int) []byte {
	return append(row, '\t', byte('0'+a), '\t', byte('0'+b))
}
