package report

import (
	"encoding/hex"
	"fmt"

	"github.com/exitgrid/exitgrid/query"
	"github.com/exitgrid/exitgrid/store"
)

// A Census is the figures of some tables, with their totals.
type Census struct {
	Format     int            `json:"format"`
	Bytes      int64          `json:"bytes"`
	Starts     int64          `json:"starts"`
	Unsolvable int64          `json:"unsolvable"`
	Longest    int            `json:"longest"`
	Tables     []TableFigures `json:"tables"`
}

// A TableFigures is one table's figures.
type TableFigures struct {
	Size        int     `json:"size"`
	Pieces      int     `json:"pieces"`
	ExitRow     int     `json:"exit_row"`
	ExitColumn  int     `json:"exit_col"`
	Starts      int64   `json:"starts"`
	Unsolvable  int64   `json:"unsolvable"`
	Longest     int     `json:"longest"`
	AtLongest   int64   `json:"at_longest"`
	DistanceSum int64   `json:"distance_sum"`
	ByDistance  []int64 `json:"starts_by_distance"`
	ByDetours   []int64 `json:"starts_by_detours"`
	SHA256      string  `json:"sha256"`
}

// TakeCensus reads the figures of the given tables.
func TakeCensus(db *query.DB, tables []store.Table) (Census, error) {
	c := Census{Format: store.FormatVersion, Bytes: db.Bytes(), Tables: make([]TableFigures, 0, len(tables))}
	for _, name := range tables {
		e, err := db.Entry(name)
		if err != nil {
			return Census{}, err
		}
		t := TableFigures{
			Size: e.Size, Pieces: e.Pieces, ExitRow: e.Exit.Row(), ExitColumn: e.Exit.Column(),
			Starts: e.Starts(), Unsolvable: e.Unsolvable, Longest: e.LongestDistance(),
			ByDistance: e.ByDistance, ByDetours: e.ByDetours, SHA256: hex.EncodeToString(e.SHA256[:]),
		}
		for distance, n := range e.ByDistance {
			t.AtLongest, t.DistanceSum = n, t.DistanceSum+int64(distance)*n
		}
		c.Tables = append(c.Tables, t)
		c.Starts, c.Unsolvable, c.Longest = c.Starts+t.Starts, c.Unsolvable+t.Unsolvable, max(c.Longest, t.Longest)
	}
	return c, nil
}

// TSV returns a row for each table, under a header.
func (c Census) TSV() string {
	text := []byte("size\tpieces\texit_row\texit_col\tstarts\tunsolvable\tlongest\tat_longest\tdistance_sum\tstarts_by_detours\n")
	for _, t := range c.Tables {
		for _, field := range []any{t.Size, t.Pieces, t.ExitRow, t.ExitColumn, t.Starts, t.Unsolvable, t.Longest, t.AtLongest, t.DistanceSum} {
			text = fmt.Append(text, field, "\t")
		}
		for i, n := range t.ByDetours {
			if i > 0 {
				text = append(text, ',')
			}
			text = fmt.Append(text, n)
		}
		text = append(text, '\n')
	}
	return string(text)
}
