package crosscheck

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
	"github.com/exitgrid/exitgrid/internal/system/lazy"
)

// A ClassTable has a row for each source that was judged.
type ClassTable struct {
	rows    []classRow
	sources int   // in the class; more than the rows if the run was cut short
	cases   int64 // that each was given
}

// AllAccepted reports whether every source of the class got AC.
func (t *ClassTable) AllAccepted() bool { return t.count(Accepted) == t.sources }

func (t *ClassTable) count(v Verdict) (n int) {
	for _, row := range t.rows {
		if row.Verdict == v {
			n++
		}
	}
	return n
}

// WriteText writes the table for people.
func (t *ClassTable) WriteText(w io.Writer) error {
	if len(t.rows) == 0 {
		return nil
	}
	cells := [][]string{{"source", "verdict", "time", "memory", "smallest failing board", "note"}}
	for _, row := range t.rows {
		seconds, memory := "-", "-"
		if row.Report != nil {
			seconds = fmt.Sprintf("%.3f s", row.Seconds)
		}
		if row.Memory > 0 {
			memory = report.Bytes(row.Memory)
		}
		cells = append(cells, []string{oneLine(row.Source), string(row.Verdict), seconds, memory, cmp.Or(row.Board, "-"), oneLine(row.Note)})
	}
	_, err := io.WriteString(w, alignLeft(cells)+"\n"+t.summary())
	return err
}

func (t *ClassTable) summary() string {
	var counts []string
	for _, v := range []Verdict{Accepted, WrongAnswer, TimeLimit, RuntimeError, OutputLimit, MemoryLimit, CompileError, JudgeError} {
		if n := t.count(v); n > 0 {
			counts = append(counts, fmt.Sprintf("%d %s", n, v))
		}
	}
	if left := t.sources - len(t.rows); left > 0 {
		counts = append(counts, fmt.Sprintf("%d unfinished", left))
	}
	text := fmt.Sprintf("%s on %s: %s\n", report.Count(t.sources, "source"), report.Count(t.cases, "case"), strings.Join(counts, ", "))
	if i := slices.IndexFunc(t.rows, func(row classRow) bool { return row.Saved != "" }); i >= 0 {
		text += "saved: each failing input beside its answers, such as " + oneLine(t.rows[i].Saved) + "\n"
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
func (t *ClassTable) WriteJSON(w io.Writer) error {
	for _, row := range t.rows {
		if err := json.NewEncoder(w).Encode(row); err != nil {
			return err
		}
	}
	return nil
}

// WriteCSV writes the table for a spreadsheet.
func (t *ClassTable) WriteCSV(w io.Writer) error {
	records := [][]string{{"source", "verdict", "seconds", "memory_bytes", "accepted_cases", "board", "saved", "note"}}
	for _, row := range t.rows {
		var seconds, memory string // an empty cell stays out of an average
		if row.Report != nil {
			seconds = fmt.Sprintf("%.3f", row.Seconds)
		}
		if row.Memory > 0 {
			memory = strconv.FormatInt(row.Memory, 10)
		}
		records = append(records, []string{
			textCell(row.Source), string(row.Verdict), seconds, memory, strconv.FormatInt(row.Accepted, 10),
			row.Board, textCell(row.Saved), textCell(row.Note),
		})
	}
	return csv.NewWriter(w).WriteAll(records)
}

var formula = lazy.Regexp(`^\pZ*[=+\-@＝＋－＠]`)

// textCell puts an apostrophe before what a spreadsheet would take for a formula.
func textCell(text string) string {
	if text = oneLine(text); formula().MatchString(text) {
		return "'" + text
	}
	return text
}

// oneLine escapes what would break a table's row, or act on a terminal.
func oneLine(text string) string {
	return strings.NewReplacer("\t", `\t`, "\n", `\n`).Replace(report.Printable(text))
}
