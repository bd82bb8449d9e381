package crosscheck

import (
	"fmt"
	"io"
	"strings"

	"github.com/dustin/go-humanize"

	"github.com/exitgrid/exitgrid/internal/app/report"
	"github.com/exitgrid/exitgrid/internal/judge/source"
	"github.com/exitgrid/exitgrid/query"
)

// A Report is all that a Check found of a solution.
type Report struct {
	Outcome
	Interrupted bool   // the shrinking was cut short by the context
	Deeper      string // the caller may set this, after AC, to a command that tries more

	options   Options
	reference Reference
	db        *query.DB // the reference's
	plan      Plan
	program   *source.Program // if the solution is a source
	rows      []fileRow       // with KeepGoing
	shrunk    Shrunk          // after a failure
	saved     string          // the path of the files that Save wrote, less the extension
}

// A fileRow is how one file went.
type fileRow struct {
	Number  int     `json:"number"`
	Name    string  `json:"name,omitempty"`
	Cases   int     `json:"cases"`
	Verdict Verdict `json:"verdict"`
	Seconds float64 `json:"seconds"`
	CPU     float64 `json:"cpu_seconds"`
	Memory  int64   `json:"memory_bytes"`
}

func newFileRow(number int, t Trial) fileRow {
	return fileRow{number, t.Name, len(t.Cases), t.Verdict, t.Time.Seconds(), t.CPU.Seconds(), t.Memory}
}

// WriteText writes the report for people.
func (r *Report) WriteText(w io.Writer, style report.Style) (err error) {
	var verdict string
	if r.Failed == nil {
		verdict = r.acceptance()
	} else if verdict, err = r.failure(style); err != nil {
		return err
	}
	_, err = io.WriteString(w, r.table()+verdict)
	return err
}

func (r *Report) table() string {
	if len(r.rows) == 0 {
		return ""
	}
	lines, failed := []string{"file\tcases\tverdict\ttime\tCPU\tmemory\t"}, 0
	for _, row := range r.rows {
		memory := "-"
		if row.Memory > 0 {
			memory = report.Bytes(row.Memory)
		}
		line := fmt.Sprintf("%d\t%d\t%s\t%.3f s\t%.3f s\t%s\t", row.Number, row.Cases, row.Verdict, row.Seconds, row.CPU, memory)
		if row.Name != "" {
			line += "  " + oneLine(row.Name)
		}
		if lines = append(lines, line); row.Verdict != Accepted {
			failed++
		}
	}
	return fmt.Sprintf("%s%d of %s failed.\n\n", report.Align(lines), failed, report.Count(r.Files, "file"))
}

func (r *Report) acceptance() string {
	source := "the tables have"
	if r.options.BySearch() {
		source = "the guided search has"
	}
	text := fmt.Sprintf("AC: %s in %s, all as %s them\n", report.Count(r.Cases, "case"), report.Count(r.Files, "file"), source) + r.costs()
	if r.plan.Starts > 0 {
		text += fmt.Sprintf("covered: %s of the %s of the chosen tables\n", humanize.Comma(r.Cases), report.Count(r.plan.Starts, "start"))
		text += "in full: " + shapesText(r.inFull()) + "\n"
	}
	if r.Deeper != "" {
		text += "to go deeper: " + report.Printable(r.Deeper) + "\n"
	}
	text += stderrText(fmt.Sprintf("its stderr on file %d", r.ErrorsAt), r.Errors)
	return text + r.noteLines(warning, remark)
}

func (r *Report) inFull() []Shape {
	if r.plan.Starts == 0 {
		return nil
	}
	return r.InFull(r.db)
}

// shapesText writes "2×2 with 1-2 pieces; 3×3 with 1 piece".
func shapesText(shapes []Shape) string {
	var sizes []string
	for len(shapes) > 0 {
		n := 1
		for n < len(shapes) && shapes[n] == (Shape{Size: shapes[0].Size, Pieces: shapes[0].Pieces + n}) {
			n++
		}
		pieces := report.Count(shapes[n-1].Pieces, "piece")
		if n > 1 {
			pieces = fmt.Sprintf("%d-%s", shapes[0].Pieces, pieces)
		}
		sizes, shapes = append(sizes, fmt.Sprintf("%d×%[1]d with %s", shapes[0].Size, pieces)), shapes[n:]
	}
	if len(sizes) == 0 {
		return "no table"
	}
	return strings.Join(sizes, "; ")
}

func (r *Report) costs() string {
	text := fmt.Sprintf("slowest file: number %d, %s, %.3f s\n", r.SlowestAt, report.Count(len(r.Slowest.Cases), "case"), r.Slowest.Time.Seconds())
	if r.PeakMemory > 0 {
		text += "peak memory: " + report.Bytes(r.PeakMemory) + "\n"
	}
	if r.CPU > 0 {
		text += fmt.Sprintf("CPU time: at most %.3f s a file, %.3f s in all\n", r.MostCPU.Seconds(), r.CPU.Seconds())
	}
	return text
}

func stderrText(heading string, stderr []byte) string {
	if text := strings.TrimRight(string(stderr), " \t\n"); text != "" {
		return heading + ":\n" + indented(strings.TrimLeft(text, "\n"))
	}
	return ""
}

func indented(text string) string {
	return "  " + strings.ReplaceAll(report.Printable(text), "\n", "\n  ") + "\n"
}
