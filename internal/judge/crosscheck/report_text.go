package crosscheck

import (
	"fmt"
	"strings"

	"github.com/dustin/go-humanize"

	"github.com/exitgrid/exitgrid/internal/app/report"
)

// Text returns the report for people.
func (r *Report) Text(style report.Style) string {
	if r.Failure == nil {
		return r.table() + r.acceptance()
	}
	return r.table() + r.failure(style)
}

// Warnings returns what the compiler said of a source that compiled.
func (r *Report) Warnings() string {
	if r.program == nil {
		return ""
	}
	return r.program.Warnings
}

func (r *Report) table() string {
	if len(r.Rows) == 0 {
		return ""
	}
	lines, failed := []string{"file\tcases\tverdict\ttime\tCPU\tmemory\t"}, 0
	for _, row := range r.Rows {
		memory := "-"
		if row.Memory > 0 {
			memory = report.Bytes(row.Memory)
		}
		line := fmt.Sprintf("%d\t%d\t%s\t%.3f s\t%.3f s\t%s\t", row.Number, row.Cases, row.Verdict, row.Seconds, row.CPU, memory)
		if row.Name != "" {
			line += "  " + report.OneLine(row.Name)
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
	text := fmt.Sprintf("AC: %s in %s, all as %s them\n", report.Count(r.Accepted, "case"), report.Count(r.Files, "file"), source) + r.costs()
	if h := r.Hunt; h != nil {
		text += fmt.Sprintf("hunt for slow boards: %.3f s for a legal file of %s, %.0f%% of the limit\n", h.Seconds, report.Count(h.Cases, "case"), 100*h.Seconds/r.Limits.Seconds)
		text += savedText(h.Saved)
	}
	if r.Starts > 0 {
		text += fmt.Sprintf("covered: %s of the %s %s\n", humanize.Comma(r.Accepted), report.Count(r.Starts, "start"), r.plan.Range())
		text += "in full: " + shapesText(r.InFull) + "\n"
	}
	if r.Deeper != "" {
		text += "to go deeper: " + report.Printable(r.Deeper) + "\n"
	}
	return text + stderrText(fmt.Sprintf("its stderr on file %d", r.stderrAt), r.Stderr) + r.noteLines(warning, remark)
}

func (r *Report) failure(style report.Style) string {
	f := r.Failure
	text := fmt.Sprintf("%s: %s on file %d, after %s\n%s\n", r.Verdict, r.Verdict.Meaning(), f.File.Number, report.Count(f.after, "accepted case"), f.Diagnosis)
	for _, c := range f.Shown {
		text += fmt.Sprintf("\ncase %d of %d: %v\n%s", c.Number, f.Cases, c.Position, style.Board(c.Position))
		text += fmt.Sprintf("expected: %d\nactual:   %s\n", c.Expected, actual(r.shrunk.Trial, c.Number-1, r.options.Moves)) + c.lineText(f.Direction == TooHigh && f.Misreading == nil)
	}
	if f.Misreading != nil {
		text += f.Misreading.picture(style)
	}
	return text + "\n" + r.ending() + stderrText("its stderr", r.Stderr) + r.noteLines(warning, remark) + r.costs() + savedText(f.Saved)
}

func savedText(paths []string) string {
	if paths == nil {
		return ""
	}
	return "saved: " + report.Printable(strings.Join(paths, " and ")) + "\n"
}

func (r *Report) ending() string {
	switch t := r.shrunk; {
	case t.Verdict == RuntimeError:
		return "it ended with " + t.Status + "\n"
	case t.Verdict == TimeLimit:
		return fmt.Sprintf("it was stopped after %v (--timeout)\n", r.options.Timeout)
	case t.Verdict == MemoryLimit:
		return "it passed " + report.Bytes(r.Limits.Memory) + " (--memory)\n"
	case t.Verdict == OutputLimit && t.Status != "":
		return "it was stopped after it wrote " + t.Status + "\n"
	case t.Verdict == OutputLimit:
		return "it was stopped after " + report.Bytes(int64(len(t.Output))) + " of output\n"
	case len(t.Answers) != len(t.Cases):
		return fmt.Sprintf("it printed %s for %s\n", report.Count(len(t.Answers), "answer"), report.Count(len(t.Cases), "case"))
	}
	return ""
}

func (r *Report) costs() string {
	text := fmt.Sprintf("slowest file: number %d, %s, %.3f s\n", r.Slowest.Number, report.Count(r.Slowest.Cases, "case"), r.Slowest.Seconds)
	if r.Memory > 0 {
		text += "peak memory: " + report.Bytes(r.Memory) + "\n"
	}
	if r.CPU > 0 {
		text += fmt.Sprintf("CPU time: at most %.3f s a file, %.3f s in all\n", r.mostCPU, r.CPU)
	}
	return text + "limits: " + r.Limits.String() + "\n"
}

func stderrText(heading, stderr string) string {
	text := strings.TrimLeft(strings.TrimRight(stderr, " \t\n"), "\n")
	if text == "" {
		return ""
	}
	return heading + ":\n  " + strings.ReplaceAll(report.Printable(text), "\n", "\n  ") + "\n"
}
