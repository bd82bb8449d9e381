package report

import (
	"encoding/hex"
	"fmt"
	"slices"
	"strings"

	"github.com/dustin/go-humanize"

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
	c := Census{Format: db.Format(), Bytes: db.Bytes(), Tables: make([]TableFigures, 0, len(tables))}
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
	text := "size\tpieces\texit_row\texit_col\tstarts\tunsolvable\tlongest\tat_longest\tdistance_sum\tstarts_by_detours\n"
	for _, t := range c.Tables {
		row := []any{t.Size, t.Pieces, t.ExitRow, t.ExitColumn, t.Starts, t.Unsolvable, t.Longest, t.AtLongest, t.DistanceSum, Join(t.ByDetours, ",")}
		text += Join(row, "\t") + "\n"
	}
	return text
}

// Text returns a row for each table of the database at a path, with its histograms.
func (c Census) Text(path string) string {
	const byDetoursWidth = 10
	row := "%v\t%v\t%s\t%s\t%s\t%v\t  %-*s  %s"
	rows := []string{fmt.Sprintf(row, "size", "pieces", "exit", "starts", "unsolvable", "longest", byDetoursWidth, "by detours", "by distance")}
	for _, t := range c.Tables {
		rows = append(rows, strings.TrimRight(fmt.Sprintf(row, t.Size, t.Pieces, fmt.Sprint(t.ExitRow, ",", t.ExitColumn),
			humanize.Comma(t.Starts), humanize.Comma(t.Unsolvable), t.Longest, byDetoursWidth, sparkline(t.ByDetours, byDetoursWidth), sparkline(t.ByDistance, 14)), " "))
	}
	rows = append(rows, fmt.Sprintf("total\t\t\t%s\t%s\t%d\t", humanize.Comma(c.Starts), humanize.Comma(c.Unsolvable), c.Longest))
	return fmt.Sprintf("%s\n%s shown. %s is %s (%s).\n", Align(rows), Count(len(c.Tables), "table"), Printable(path), Count(c.Bytes, "byte"), Bytes(c.Bytes))
}

// sparkline draws a histogram from 0 to its last value, in at most so many columns.
func sparkline(histogram []int64, width int) string {
	if len(histogram) == 0 {
		return ""
	}
	var sums []int64
	for part := range slices.Chunk(histogram, (len(histogram)+width-1)/width) {
		sums = append(sums, 0)
		for _, n := range part {
			sums[len(sums)-1] += n
		}
	}
	bars, tallest := []rune(" ▁▂▃▄▅▆▇█"), max(slices.Max(sums), 1)
	line := make([]rune, len(sums))
	for i, n := range sums {
		line[i] = bars[(n*int64(len(bars)-1)+tallest-1)/tallest]
	}
	return string(line)
}
