package crosscheck

import (
	"context"
	"runtime"
	"strconv"
	"strings"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/exitgrid/exitgrid/internal/judge/process"
	"github.com/exitgrid/exitgrid/query"
)

// A Verdict is a judge's word on one file.
type Verdict string

// The verdicts.
const (
	Accepted     Verdict = "AC"
	WrongAnswer  Verdict = "WA"
	TimeLimit    Verdict = "TLE"
	RuntimeError Verdict = "RE"
	OutputLimit  Verdict = "OLE"
	MemoryLimit  Verdict = "MLE"
)

// Verdicts lists them.
var Verdicts = []Verdict{Accepted, WrongAnswer, TimeLimit, RuntimeError, OutputLimit, MemoryLimit}

// Meaning spells the verdict out.
func (v Verdict) Meaning() string {
	return map[Verdict]string{
		Accepted: "accepted", WrongAnswer: "wrong answer", TimeLimit: "time limit exceeded",
		RuntimeError: "runtime error", OutputLimit: "output limit exceeded", MemoryLimit: "memory limit exceeded",
	}[v]
}

// A Trial is one file, run and judged.
type Trial struct {
	File
	process.Result
	Verdict Verdict
	Answers []string // what the solution printed: words, or with moves, lines
	// Agreed is how many answers are right before the first that is wrong or missing.
	Agreed int
}

// AllRight reports whether the answers are all right, however the run ended.
func (t Trial) AllRight() bool { return t.Agreed == len(t.Cases) && len(t.Answers) == len(t.Cases) }

// An UntidyLine is one that is right by its tokens, but not byte for byte.
type UntidyLine struct {
	Number        int    // from 1
	Printed, Tidy string // with the newline; empty for a line that is missing, or not wanted
}

func (t Trial) firstUntidyLine() *UntidyLine {
	output := string(t.Output)
	if runtime.GOOS == "windows" {
		output = strings.ReplaceAll(output, "\r\n", "\n") // the C library writes those by itself
	}
	for i, printed := range strings.SplitAfter(output, "\n") {
		tidy := ""
		if i < len(t.Answers) {
			tidy = t.Answers[i] + "\n"
		}
		if printed != tidy {
			return &UntidyLine{i + 1, printed, tidy}
		}
	}
	return nil
}

func (j Judge) try(ctx context.Context, file File) (Trial, error) {
	r, err := j.Solution(ctx, file)
	t := Trial{File: file, Result: r, Answers: j.answers(r.Output)}
	t.Agreed = j.agreed(file.Cases, t.Answers)
	t.Verdict = [...]Verdict{
		process.Succeeded: Accepted, process.Failed: RuntimeError, process.OverTime: TimeLimit,
		process.OverMemory: MemoryLimit, process.OverOutput: OutputLimit,
	}[r.End]
	if t.Verdict == Accepted && !t.AllRight() {
		t.Verdict = WrongAnswer
		// A solution that runs in a thread, for the sake of its stack, may crash and yet exit with 0.
		if t.LostAThread() {
			t.Verdict, t.Status = RuntimeError, "an exception in a thread"
		}
	}
	return t, err
}

func (j Judge) answers(output []byte) []string {
	if j.Moves {
		return Lines(output)
	}
	return strings.FieldsFunc(decoded(output), isSpace)
}

func (j Judge) agreed(cases []query.Case, answers []string) (n int) {
	for n < min(len(cases), len(answers)) && j.isRight(cases[n], answers[n]) {
		n++
	}
	return n
}

func (j Judge) isRight(c query.Case, answer string) bool {
	if !j.Moves {
		return answer == strconv.Itoa(c.Distance)
	}
	claim, err := ParseClaim(answer)
	return err == nil && claim.holds(c)
}

// Lines returns the lines of some output that are not blank.
func Lines(output []byte) (lines []string) {
	for line := range strings.FieldsFuncSeq(decoded(output), func(r rune) bool { return r == '\n' || r == '\r' }) {
		if words := strings.FieldsFunc(line, isSpace); len(words) > 0 {
			lines = append(lines, strings.Join(words, " "))
		}
	}
	return lines
}

// isSpace takes ASCII's white space, NULs and byte-order marks.
func isSpace(r rune) bool { return r == 0 || r == ' ' || r == '\ufeff' || '\t' <= r && r <= '\r' }

// decoded obeys a byte-order mark and drops it.
func decoded(output []byte) string {
	text, _, _ := transform.Bytes(unicode.BOMOverride(transform.Nop), output) // these decoders refuse nothing
	return string(text)
}
