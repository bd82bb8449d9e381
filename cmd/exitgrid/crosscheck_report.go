package main

import (
	"fmt"
	"slices"
	"strings"

	"github.com/dustin/go-humanize"

	"github.com/exitgrid/exitgrid/internal/judge/crosscheck"
	"github.com/exitgrid/exitgrid/query"
)

// A crosscheckReport is all that is known of a solution.
type crosscheckReport struct {
	flags crosscheckFlags
	db    *query.DB
	plan  crosscheck.Plan
	crosscheck.Outcome
	rows []fileRow // with --keep-going

	deeper string // after AC

	shrunk      crosscheck.Shrunk // after a failure
	interrupted bool
	saved       string // the files' path, less the extension
}

// A fileRow is how one file went.
type fileRow struct {
	Number  int                `json:"number"`
	Name    string             `json:"name,omitempty"`
	Cases   int                `json:"cases"`
	Verdict crosscheck.Verdict `json:"verdict"`
	Seconds float64            `json:"seconds"`
	CPU     float64            `json:"cpu_seconds"`
	Memory  int64              `json:"memory_bytes"`
}

func newFileRow(number int, t crosscheck.Trial) fileRow {
	return fileRow{number, t.Name, len(t.Cases), t.Verdict, t.Time.Seconds(), t.CPU.Seconds(), t.Memory}
}

func (r *crosscheckReport) show() error {
	if r.flags.json {
		return r.showJSON()
	}
	if r.Failed == nil {
		return show(r.table() + r.acceptance())
	}
	text, err := r.failure()
	if err != nil {
		return err
	}
	return show(r.table() + text)
}

func (r *crosscheckReport) table() string {
	if len(r.rows) == 0 {
		return ""
	}
	lines, failed := []string{"file\tcases\tverdict\ttime\tCPU\tmemory\t"}, 0
	for _, row := range r.rows {
		memory := "-"
		if row.Memory > 0 {
			memory = inBytes(row.Memory)
		}
		line := fmt.Sprintf("%d\t%d\t%s\t%.3f s\t%.3f s\t%s\t", row.Number, row.Cases, row.Verdict, row.Seconds, row.CPU, memory)
		if row.Name != "" {
			line += "  " + strings.NewReplacer("\t", `\t`, "\n", `\n`).Replace(printable(row.Name))
		}
		if lines = append(lines, line); row.Verdict != crosscheck.Accepted {
			failed++
		}
	}
	return fmt.Sprintf("%s%d of %s failed.\n\n", columns(lines), failed, counted(r.Files, "file"))
}

func (r *crosscheckReport) acceptance() string {
	text := fmt.Sprintf("AC: %s in %s, all as the tables have them\n", counted(r.Cases, "case"), counted(r.Files, "file")) + r.costs()
	if r.plan.Starts > 0 {
		text += fmt.Sprintf("covered: %s of the %s of the chosen tables\n", humanize.Comma(r.Cases), counted(r.plan.Starts, "start"))
		text += "in full: " + shapesText(r.inFull()) + "\n"
	}
	if r.deeper != "" {
		text += "to go deeper: " + printable(r.deeper) + "\n"
	}
	text += stderrText(fmt.Sprintf("its stderr on file %d", r.ErrorsAt), r.Errors)
	return text + r.findings()
}

func (r *crosscheckReport) inFull() []crosscheck.Shape {
	if r.plan.Starts == 0 {
		return nil
	}
	return r.InFull(r.db)
}

// shapesText writes "2×2 with 1-2 pieces; 3×3 with 1 piece".
func shapesText(shapes []crosscheck.Shape) string {
	var sizes []string
	for len(shapes) > 0 {
		n := 1
		for n < len(shapes) && shapes[n] == (crosscheck.Shape{Size: shapes[0].Size, Pieces: shapes[0].Pieces + n}) {
			n++
		}
		pieces := counted(shapes[n-1].Pieces, "piece")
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

func (r *crosscheckReport) costs() string {
	text := fmt.Sprintf("slowest file: number %d, %s, %.3f s\n", r.SlowestAt, counted(len(r.Slowest.Cases), "case"), r.Slowest.Time.Seconds())
	if r.PeakMemory > 0 {
		text += "peak memory: " + inBytes(r.PeakMemory) + "\n"
	}
	if r.CPU > 0 {
		text += fmt.Sprintf("CPU time: at most %.3f s a file, %.3f s in all\n", r.MostCPU.Seconds(), r.CPU.Seconds())
	}
	return text
}

// findings points out what a sanitizer said on a file that was accepted all the same.
func (r *crosscheckReport) findings() string {
	if len(r.Findings) == 0 || r.FindingsAt == r.FailedAt {
		return ""
	}
	return fmt.Sprintf("warning: a sanitizer found a fault on file %d, which a judge's compiler may turn into a wrong answer:\n%s",
		r.FindingsAt, indented(strings.Join(slices.Compact(slices.Clone(r.Findings)), "\n")))
}

func stderrText(heading string, stderr []byte) string {
	if text := strings.TrimRight(string(stderr), " \t\n"); text != "" {
		return heading + ":\n" + indented(strings.TrimLeft(text, "\n"))
	}
	return ""
}

func indented(text string) string {
	return "  " + strings.ReplaceAll(printable(text), "\n", "\n  ") + "\n"
}
