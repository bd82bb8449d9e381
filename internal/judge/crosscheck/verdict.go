package crosscheck

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"strconv"
	"strings"
	"time"

	"github.com/exitgrid/exitgrid/internal/app/report"
	"github.com/exitgrid/exitgrid/internal/judge/process"
	"github.com/exitgrid/exitgrid/query"
	"github.com/exitgrid/exitgrid/solver"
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

// Meaning spells the verdict out.
func (v Verdict) Meaning() string {
	return map[Verdict]string{
		Accepted: "accepted", WrongAnswer: "wrong answer", TimeLimit: "time limit exceeded",
		RuntimeError: "runtime error", OutputLimit: "output limit exceeded", MemoryLimit: "memory limit exceeded",
	}[v]
}

// outputLimit is a thousand times what a file's answers take.
const outputLimit = 1 << 20

// A Solution answers a file of cases.
type Solution func(ctx context.Context, cases []query.Case) (process.Result, error)

// Program returns the Solution that runs a command. A memory of 0 is no limit.
func Program(command []string, timeout time.Duration, memory int64) Solution {
	return func(ctx context.Context, cases []query.Case) (process.Result, error) {
		input, _, err := report.JudgeFiles(cases)
		if err != nil {
			return process.Result{}, err
		}
		return process.Run(ctx, command, input, process.Limits{Time: timeout, Memory: memory, Output: outputLimit})
	}
}

// BuiltIn returns the Solution of package solver. A timeout of 0 is no limit, and
// a memory of 0 is the solver's own.
func BuiltIn(timeout time.Duration, memory int64) Solution {
	return func(ctx context.Context, cases []query.Case) (r process.Result, _ error) {
		began, limited := time.Now(), ctx
		if timeout > 0 {
			var cancel func()
			limited, cancel = context.WithTimeout(ctx, timeout)
			defer cancel()
		}
		s := solver.Solver{MaxMemory: memory}
		for _, c := range cases {
			distance, err := s.Distance(limited, c.Position)
			if err != nil {
				if r.End = process.OverTime; errors.Is(err, solver.ErrMemory) {
					r.End = process.OverMemory
				}
				break
			}
			r.Output = fmt.Appendln(r.Output, distance)
		}
		r.Time = time.Since(began)
		return r, ctx.Err()
	}
}

// A Trial is one file, run and judged.
type Trial struct {
	process.Result
	Verdict Verdict
	Cases   []query.Case
	Answers []string // what the solution printed
	// Agreed is how many answers are right before the first that is wrong or missing.
	Agreed int
}

// RunTogether reports whether the answers are right but for the space between them.
func (t Trial) RunTogether() bool {
	_, answers, _ := report.JudgeFiles(t.Cases) // they have been run, so they make a file
	return len(t.Answers) < len(t.Cases) && strings.Join(t.Answers, "") == strings.Join(tokens(answers), "")
}

func (s Solution) try(ctx context.Context, cases []query.Case) (Trial, error) {
	r, err := s(ctx, cases)
	t := Trial{Result: r, Cases: cases, Answers: tokens(r.Output)}
	for t.Agreed < min(len(cases), len(t.Answers)) && t.Answers[t.Agreed] == strconv.Itoa(cases[t.Agreed].Distance) {
		t.Agreed++
	}
	t.Verdict = [...]Verdict{
		process.Succeeded: Accepted, process.Failed: RuntimeError, process.OverTime: TimeLimit,
		process.OverMemory: MemoryLimit, process.OverOutput: OutputLimit,
	}[r.End]
	if t.Verdict == Accepted && (t.Agreed < len(cases) || len(t.Answers) > len(cases)) {
		t.Verdict = WrongAnswer
	}
	return t, err
}

// tokens splits output at white space and NULs, less any byte-order mark.
func tokens(output []byte) []string {
	for _, wide := range []string{"\xff\xfe", "\xfe\xff"} {
		if rest, ok := bytes.CutPrefix(output, []byte(wide)); ok {
			output = bytes.ReplaceAll(rest, []byte{0}, nil) // all that a right answer needs of UTF-16
		}
	}
	var list []string
	for token := range bytes.FieldsFuncSeq(output, func(r rune) bool { return r == 0 || r == ' ' || r == '\ufeff' || '\t' <= r && r <= '\r' }) {
		list = append(list, string(token))
	}
	return list
}
