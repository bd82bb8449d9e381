package main

import (
	"cmp"
	"fmt"
	"path/filepath"
	"strings"

	"github.com/exitgrid/exitgrid/internal/app/report"
	"github.com/exitgrid/exitgrid/internal/judge/crosscheck"
	"github.com/exitgrid/exitgrid/query"
	"github.com/exitgrid/exitgrid/solver"
)

func costs(o crosscheck.Outcome) string {
	text := fmt.Sprintf("slowest file: number %d, %s, %.3f s\n", o.SlowestAt, counted(len(o.Slowest.Cases), "case"), o.Slowest.Time.Seconds())
	if o.PeakMemory > 0 {
		text += "peak memory: " + inBytes(o.PeakMemory) + "\n"
	}
	return text
}

func (f crosscheckFlags) describe(db *query.DB, o crosscheck.Outcome, s crosscheck.Shrunk) (string, error) {
	var text strings.Builder
	fmt.Fprintf(&text, "%s: %s on file %d, after %s\n", s.Verdict, s.Verdict.Meaning(), o.Files, counted(o.Cases, "accepted case"))
	text.WriteString(f.cause(s) + "\n")

	// Of many cases, the one to draw is where the answers stop being right.
	const mostDrawn = 4
	first, last := 0, len(s.Cases)-1
	if len(s.Cases) > mostDrawn {
		first = min(s.Agreed, last)
		last = first
	}
	for i := first; i <= last && s.Cause != crosscheck.SumOfCases; i++ {
		c := s.Cases[i]
		_, line, err := db.Line(c.Position)
		if err != nil {
			return "", err
		}
		fmt.Fprintf(&text, "\ncase %d of %d: %v\n%s", i+1, len(s.Cases), c.Position, pen().Board(c.Position))
		fmt.Fprintf(&text, "expected: %d\nactual:   %s\n", c.Distance, actual(s.Trial, i))
		if len(line) > 0 {
			fmt.Fprintf(&text, "best line: %s\n", joined(line, " "))
		}
	}
	text.WriteString("\n" + f.ending(s.Trial))
	if stderr := strings.TrimSpace(string(s.Errors)); stderr != "" && s.Verdict == crosscheck.RuntimeError {
		text.WriteString("the end of its stderr:\n  " + strings.ReplaceAll(printable(stderr), "\n", "\n  ") + "\n")
	}
	return text.String() + costs(o), nil
}

func (f crosscheckFlags) cause(s crosscheck.Shrunk) string {
	cases := counted(len(s.Cases), "case")
	switch s.Cause {
	case crosscheck.OneCase:
		return "Shrunk to one case."
	case crosscheck.EarlierCases:
		if s.RunTogether() {
			return "Shrunk to " + cases + ". The answers are right but run together: end each with a newline."
		}
		return "Shrunk to " + cases + ", of which none can be dropped: it shows only after an earlier case.\nLook for state left over from one case to the next, or an array that fills up."
	case crosscheck.SumOfCases:
		return "No one case is too slow: only the sum of these " + cases + " passes the limit."
	case crosscheck.Unrepeatable:
		return "The same " + cases + " did not fail that way again.\nLook for uninitialised memory or, after a time-out, a busy machine."
	}
	return fmt.Sprintf("Shrinking stopped after %v (--shrink-time), at %s.", f.shrinkTime, cases)
}

// actual returns what was printed for a case, and after the last one.
func actual(t crosscheck.Trial, i int) string {
	if i >= len(t.Answers) {
		return "(no answer)"
	}
	const most = 60
	answers := t.Answers[i : i+1]
	if i == len(t.Cases)-1 {
		answers = t.Answers[i:min(i+most, len(t.Answers))]
	}
	text := strings.Join(answers, " ")
	if len(text) > most {
		text = text[:most] + "..."
	}
	return printable(text)
}

func (f crosscheckFlags) ending(t crosscheck.Trial) string {
	switch t.Verdict {
	case crosscheck.RuntimeError:
		return "it ended with " + t.Status + "\n"
	case crosscheck.TimeLimit:
		return fmt.Sprintf("it was stopped after %v (--timeout)\n", f.timeout)
	case crosscheck.MemoryLimit:
		return "it passed " + inBytes(cmp.Or(f.memory, solver.DefaultMaxMemory)) + " (--memory)\n"
	case crosscheck.OutputLimit:
		return "it was stopped after " + inBytes(int64(len(t.Output))) + " of output\n"
	}
	if len(t.Answers) != len(t.Cases) {
		return fmt.Sprintf("it printed %s for %s\n", counted(len(t.Answers), "answer"), counted(len(t.Cases), "case"))
	}
	return ""
}

// saveFailure writes the input and its answers under a name that replaces nothing.
func saveFailure(folder string, s crosscheck.Shrunk) (stem string, err error) {
	input, answers, err := report.JudgeFiles(s.Cases)
	for n := 1; err == nil; n++ {
		stem = filepath.Join(folder, fmt.Sprintf("%s-%d", strings.ToLower(string(s.Verdict)), n))
		if files := map[string][]byte{stem + ".in": input, stem + ".ans": answers}; inTheWay(files) == "" {
			return stem, writeFiles(files)
		}
	}
	return "", err
}
