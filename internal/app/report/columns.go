package report

import (
	"fmt"
	"strconv"

	"github.com/exitgrid/exitgrid/query"
)

// Columns is the layout of an export: tab-separated rows under a header.
type Columns struct {
	Wide   bool // numbers follow the position and the distance
	Pieces int  // the most on any board; one with fewer has 0 for the others' cells
}

// Header returns the line of the columns' names.
func (c Columns) Header() string {
	header := "position\tdistance"
	if c.Wide {
		header += "\tsize\tpieces\texit_row\texit_col"
		for i := range c.Pieces {
			header += fmt.Sprintf("\tpiece%d_row\tpiece%[1]d_col", i+1)
		}
		header += "\tmanhattan\tdetours"
	}
	return header + "\n"
}

// AppendRow appends a case's line.
func (c Columns) AppendRow(row []byte, one query.Case) []byte {
	p := one.Position
	row, _ = p.AppendText(row)
	row = appendField(row, one.Distance)
	if !c.Wide {
		return append(row, '\n')
	}
	row = appendDigits(row, p.Size(), p.Pieces())
	row = appendDigits(row, p.Exit().Row(), p.Exit().Column())
	for i := range p.Pieces() {
		row = appendDigits(row, p.Cell(i).Row(), p.Cell(i).Column())
	}
	for range c.Pieces - p.Pieces() {
		row = appendDigits(row, 0, 0)
	}
	return append(appendField(appendField(row, p.Manhattan()), one.Detours()), '\n')
}

func appendField(row []byte, n int) []byte { return strconv.AppendInt(append(row, '\t'), int64(n), 10) }

// appendDigits appends two fields of one digit each.
func appendDigits(row []byte, a, b int) []byte {
	return append(row, '\t', byte('0'+a), '\t', byte('0'+b))
}
