package crosscheck

import (
	"bytes"
	"context"
	"slices"
	"strings"
	"time"

	"github.com/exitgrid/exitgrid/game"
	"github.com/exitgrid/exitgrid/internal/app/report"
	"github.com/exitgrid/exitgrid/query"
)

// A Cause is what a failure was found to depend on. Each is checked by running the
// solution with that one thing changed.
type Cause string

// The causes. In those from BlankLines to EarlierCases, each case passes by itself.
const (
	OneCase       Cause = "one-case"       // it shows by itself
	Layout        Cause = "layout"         // the user's file passes once it is cleaned
	BlankLines    Cause = "blank-lines"    // the cases pass with no empty line between them
	RunTogether   Cause = "run-together"   // the answers are right but for the space between them
	AnswerCount   Cause = "answer-count"   // there are too many answers, or too few
	LaterCases    Cause = "later-cases"    // the first answer is wrong when others follow
	EarlierCases  Cause = "earlier-cases"  // state is left over
	SumOfCases    Cause = "sum-of-cases"   // no one case is slow, but together they are
	SlowBoards    Cause = "slow-boards"    // only the file of a hunt is too slow
	BadExit       Cause = "bad-exit"       // the answers are right, and then it crashes or exits with a code other than 0
	AnyInput      Cause = "any-input"      // it crashes before it comes to a board
	MissingReturn Cause = "missing-return" // a function lacks a return, and the answers are right without optimization
	SideBySide    Cause = "side-by-side"   // it fails only while other runs of it are under way
	Unrepeatable  Cause = "unrepeatable"   // the same file passed when it was run again
	OutOfTime     Cause = "unknown"        // shrinking stopped before it knew
)

// blamesACase reports whether some case is worth showing.
func (c Cause) blamesACase() bool {
	return !slices.Contains([]Cause{SumOfCases, SlowBoards, BadExit, AnyInput, MissingReturn, SideBySide}, c)
}

func (t Trial) endsBadly() bool { return t.Verdict == RuntimeError && t.AllRight() }

// causeBeyondBoards looks for a fault that any board would show, before one is blamed.
func (s *shrinker) causeBeyondBoards(ctx context.Context) Cause {
	if s.best.endsBadly() {
		easiest, _ := game.ParsePosition("x1/oo") // it is a valid position
		if s.run(ctx, File{Cases: []query.Case{{Position: easiest, Distance: 1}}}) && s.last.endsBadly() {
			return BadExit
		}
	}
	if s.Unoptimized == nil || s.passes(ctx, s.best.File) || s.err != nil {
		return ""
	}
	var unoptimized Trial
	unoptimized, s.err = Judge{Solution: s.Unoptimized, Moves: s.Moves}.try(ctx, s.best.File)
	switch {
	case unoptimized.Verdict != Accepted && !unoptimized.endsBadly():
		return ""
	case s.best.endsBadly():
		return BadExit
	}
	return MissingReturn
}

// failsOnlySideBySide runs a file many times at once, and then as often one at a time.
// A solution that fails at random would most likely fail in both ways.
func (s *shrinker) failsOnlySideBySide(ctx context.Context, failed Trial) bool {
	const budget, fewestRuns, mostRuns = 5 * time.Second, 6, 200
	// Runs that were given the same input would write the same scratch file.
	reversed := File{Cases: slices.Clone(failed.Cases)}
	slices.Reverse(reversed.Cases)
	runs := min(max(int(budget/(failed.Time+1)), fewestRuns), mostRuns)
	plan := Given(slices.Repeat([]File{failed.File, reversed}, runs/2)...)
	failures := func(jobs int) (n int) {
		j := s.Judge
		j.Jobs = jobs
		s.err = j.Run(ctx, plan, func(t Trial) bool {
			if t.Verdict != Accepted {
				n++
			}
			return n < 2
		})
		return n
	}
	return s.Jobs > 1 && failures(s.Jobs) == 2 && failures(1) == 0 && s.err == nil
}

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
		if s.crashesWithNoBoard(ctx) {
			return AnyInput
		}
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

// crashesWithNoBoard reports whether a crash on the easiest of boards is the same with none.
func (s *shrinker) crashesWithNoBoard(ctx context.Context) bool {
	t := s.best
	return t.Verdict == RuntimeError && t.Cases[0].Distance == 1 && s.run(ctx, File{}) &&
		s.last.Status == t.Status && s.last.Exception() == t.Exception()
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
	case shrunk.StackOverflow || shrunk.Unloaded:
		return ""
	case shrunk.Verdict == WrongAnswer:
		return Silent
	// One that crashes may only have had its output in a buffer, unless the easiest
	// of boards crashes it too, and without a word. A limit explains itself.
	case shrunk.Verdict == RuntimeError && len(shrunk.Cases) == 1 && shrunk.Cases[0].Distance == 1 && len(shrunk.Errors) == 0:
		return Silent
	}
	return ""
}
