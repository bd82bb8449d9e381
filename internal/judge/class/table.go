package class

import (
	"cmp"
	"encoding/csv"
	"encoding/json"
	"fmt"
	"io"
	"slices"
	"strconv"
	"strings"

	"github.com/rivo/uniseg"

	"github.com/exitgrid/exitgrid/internal/app/report"
	"github.com/exitgrid/exitgrid/internal/judge/crosscheck"
	"github.com/exitgrid/exitgrid/internal/system/lazy"
)

// A Table has a row for each source that was judged.
type Table struct {
	Rows    []*Row
	entries int   // in the class; more than the rows if the run was cut short
	cases   int64 // that each was given
}

// AllAccepted reports whether every source of the class got AC.
func (t *Table) AllAccepted() bool { return t.count(crosscheck.Accepted) == t.entries }

func (t *Table) count(v crosscheck.Verdict) (n int) {
	for _, row := range t.Rows {
		if row.Verdict == v {
			n++
		}
	}
	return n
}

// WriteText writes the table for people.
func (t *Table) WriteText(w io.Writer) error {
	if len(t.Rows) == 0 {
		return nil
	}
	cells := [][]string{{"source", "verdict", "time", "memory", "smallest failing board", "note"}}
	for _, row := range t.Rows {
		seconds, memory := "-", "-"
		if row.Report != nil {
			seconds = fmt.Sprintf("%.3f s", row.Seconds)
		}
		if row.Memory > 0 {
			memory = report.Bytes(row.Memory)
		}
		cells = append(cells, []string{report.OneLine(row.Source), string(row.Verdict), seconds, memory, cmp.Or(row.Board, "-"), report.OneLine(row.Note)})
	}
	_, err := io.WriteString(w, alignLeft(cells)+"\n"+t.summary())
	return err
}

func (t *Table) summary() string {
	var counts []string
	for _, v := range slices.Concat(crosscheck.Verdicts, []crosscheck.Verdict{CompileError, JudgeError}) {
		if n := t.count(v); n > 0 {
			counts = append(counts, fmt.Sprintf("%d %s", n, v))
		}
	}
	if left := t.entries - len(t.Rows); left > 0 {
		counts = append(counts, fmt.Sprintf("%d unfinished", left))
	}
	text := fmt.Sprintf("%s on %s: %s\n", report.Count(t.entries, "source"), report.Count(t.cases, "case"), strings.Join(counts, ", "))
	example := ""
	for _, row := range t.Rows {
		if example = cmp.Or(example, row.reportFile); row.Report == nil {
			continue
		}
		if limits := "limits: " + row.Report.Limits.String() + "\n"; !strings.Contains(text, limits) {
			text += limits
		}
	}
	if example != "" {
		text += "saved: a report for each, with any failing input, such as " + report.OneLine(example) + "\n"
	}
	return text
}

// alignLeft lines up columns. Unlike a tabwriter, it knows that Chinese names are twice as wide.
func alignLeft(rows [][]string) string {
	widths := make([]int, len(rows[0]))
	for _, row := range rows {
		for i, cell := range row {
			widths[i] = max(widths[i], uniseg.StringWidth(cell))
		}
	}
	var text strings.Builder
	for _, row := range rows {
		line := ""
		for i, cell := range row {
			line += cell + strings.Repeat(" ", widths[i]-uniseg.StringWidth(cell)+2)
		}
		text.WriteString(strings.TrimRight(line, " ") + "\n")
	}
	return text.String()
}

// WriteJSON writes an object for each source, one to a line.
func (t *Table) WriteJSON(w io.Writer) error {
	for _, row := range t.Rows {
		if err := json.NewEncoder(w).Encode(row); err != nil {
			return err
		}
	}
	return nil
}

// WriteCSV writes the table for a spreadsheet.
func (t *Table) WriteCSV(w io.Writer) error {
	records := [][]string{{"source", "verdict", "seconds", "memory_bytes", "accepted_cases", "board", "saved", "note", "student", "cases"}}
	for _, row := range t.Rows {
		var seconds, memory string // an empty cell stays out of an average
		if row.Report != nil {
			seconds = fmt.Sprintf("%.3f", row.Seconds)
		}
		if row.Memory > 0 {
			memory = strconv.FormatInt(row.Memory, 10)
		}
		records = append(records, []string{
			textCell(row.Source), string(row.Verdict), seconds, memory, strconv.FormatInt(row.Accepted, 10),
			row.Board, textCell(row.Saved), textCell(row.Note), textCell(row.Student), strconv.FormatInt(row.Tried, 10),
		})
	}
	// Without a byte-order mark, Excel reads the file in the system's old code page.
	if _, err := io.WriteString(w, "\ufeff"); err != nil {
		return err
	}
	return csv.NewWriter(w).WriteAll(records)
}

var formula = lazy.Regexp(`^\pZ*[=+\-@＝＋－＠]`)

// textCell puts an apostrophe before what a spreadsheet would take for a formula.
func textCell(text string) string {
	if text = report.OneLine(text); formula().MatchString(text) {
		return "'" + text
	}
	return text
}
