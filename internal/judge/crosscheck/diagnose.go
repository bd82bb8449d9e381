package crosscheck

import (
	"bytes"
	"context"
	"strings"

	"github.com/exitgrid/exitgrid/internal/app/report"
	"github.com/exitgrid/exitgrid/query"
)

// A Cause is what a failure was found to depend on. Each is checked by running the
// solution with that one thing changed.
type Cause string

// The causes. In those from BlankLines to EarlierCases, each case passes by itself.
const (
	OneCase      Cause = "one-case"      // it shows by itself
	Layout       Cause = "layout"        // the user's file passes once it is cleaned
	BlankLines   Cause = "blank-lines"   // the cases pass with no empty line between them
	RunTogether  Cause = "run-together"  // the answers are right but for the space between them
	AnswerCount  Cause = "answer-count"  // there are too many answers, or too few
	LaterCases   Cause = "later-cases"   // the first answer is wrong when others follow
	EarlierCases Cause = "earlier-cases" // state is left over
	SumOfCases   Cause = "sum-of-cases"  // no one case is slow, but together they are
	Unrepeatable Cause = "unrepeatable"  // the same file passed when it was run again
	OutOfTime    Cause = "unknown"       // shrinking stopped before it knew
)

func (s *shrinker) passes(ctx context.Context, file File) bool {
	return s.run(ctx, file) && s.last.Verdict == Accepted
}

// adoptLast makes the last failure the best, whatever its verdict.
func (s *shrinker) adoptLast() {
	if s.err == nil {
		s.best = s.last
	}
}

// oneFailsAlone looks among several cases for one that fails by itself in another way.
func (s *shrinker) oneFailsAlone(ctx context.Context) bool {
	if len(s.best.Cases) == 1 {
		return false
	}
	for _, c := range s.best.Cases {
		if !s.passes(ctx, File{Cases: []query.Case{c}}) {
			s.adoptLast()
			return s.err == nil
		}
	}
	return false
}

// diagnose names the cause of a failure that cannot be cut down further.
func (s *shrinker) diagnose(ctx context.Context) Cause {
	t := s.best
	// A case at the edge of a limit is rightly blamed, though it may pass next time.
	atALimit := len(t.Cases) == 1 && (t.Verdict == TimeLimit || t.Verdict == MemoryLimit)
	if !atALimit && s.passes(ctx, t.File) {
		return Unrepeatable
	}
	if len(t.Cases) == 1 {
		return OneCase
	}
	input, answers, _ := report.JudgeFiles(t.Cases) // they have been run, so they make a file
	switch wrong := t.Verdict == WrongAnswer; {
	case s.passes(ctx, File{Cases: t.Cases, Text: bytes.ReplaceAll(input, []byte("\n\n"), []byte("\n"))}):
		return BlankLines
	case wrong && len(t.Answers) < len(t.Cases) && strings.Join(t.Answers, "") == strings.ReplaceAll(string(answers), "\n", ""):
		return RunTogether
	case wrong && len(t.Answers) != len(t.Cases):
		return AnswerCount
	case t.Agreed == 0 && len(t.Answers) > 0 && wrong:
		return LaterCases
	}
	return EarlierCases
}

// A Silence is the way in which a solution prints nothing at all, if it does.
type Silence string

// The silences.
const (
	Silent   Silence = "silent"
	ToStderr Silence = "to-stderr" // the right answers are there
)

// silence holds the failure as it was found beside the shrunk one.
func (j Judge) silence(found, shrunk Trial) Silence {
	switch {
	case len(found.Answers) > 0 || len(shrunk.Answers) > 0:
		return ""
	case j.agreed(shrunk.Cases, j.answers(shrunk.Errors)) == len(shrunk.Cases):
		return ToStderr
	// One that is stopped may only have had its output in a buffer, unless the
	// easiest of boards stops it too, and without a word.
	case shrunk.Verdict == WrongAnswer, len(shrunk.Cases) == 1 && shrunk.Cases[0].Distance == 1 && len(shrunk.Errors) == 0:
		return Silent
	}
	return ""
}
