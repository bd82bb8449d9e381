package crosscheck

import (
	"bytes"
	"context"
	"strings"
	"testing"

	"github.com/exitgrid/exitgrid/game"
	"github.com/exitgrid/exitgrid/internal/app/report"
	"github.com/exitgrid/exitgrid/internal/dev/fixture"
	"github.com/exitgrid/exitgrid/internal/judge/process"
	"github.com/exitgrid/exitgrid/internal/judge/suite"
	"github.com/exitgrid/exitgrid/query"
	"github.com/exitgrid/exitgrid/store"
)

// The solver shares no code with package suite, and has its own names for its faults.
func TestEachMisreadingIsNamedAndNoOtherFault(t *testing.T) {
	program, named := compiled(t, "./testdata/solution"), map[string]bool{}
	for fault, want := range map[string]string{
		"diagonals-touch": "corners-touch", "private-exit": "exit-is-private", "smallest-goes-straight": "smallest-goes-straight",
		"leaving-unchecked": "leaves-unchecked", "one-at-a-time": "only-smallest-moves", "row-ends-touch": "row-ends-touch",
		"exit-unchecked": "exit-unchecked", "exit-hides": "exit-hides", "only-smaller-block": "only-smaller-block",
		"only-larger-block": "only-larger-block", "only-next-blocks": "only-next-blocks", "any-order": "any-leaves",
		"largest-first": "largest-first",

		"none": "", "never-adjacent": "", "only-rows-touch": "", "leaving-costs": "", "diagonal-moves": "", "moves-wrap": "",
		"zero-for-unsolvable": "", "overestimate": "", "stale-seen": "", "missing-answer": "",
	} {
		m, err := Judge{Solution: command(patient, 0, program, fault)}.misreading(t.Context())
		fixture.Check(t, err)
		if m == nil && want != "" || m != nil && m.Name != want {
			t.Errorf("%s is taken for %+v", fault, m)
		} else if m != nil {
			named[m.Name] = true
			_, illegal := m.Position.Play(m.Move)
			if (illegal != nil) != (m.Effect == suite.Allows) || !strings.Contains(m.picture(report.Style{}), m.Move.String()) {
				t.Errorf("%s %s %v on %v: %v", m.Name, m.Effect, m.Move, m.Position, illegal)
			}
		}
	}
	if len(named) != len(suite.Misreadings) {
		t.Errorf("only %v were named", named)
	}
}

func TestNoShortcutIsTakenForAMisreading(t *testing.T) {
	for _, s := range allShortcuts() {
		solution := func(_ context.Context, file File) (r process.Result, err error) {
			input, err := file.Input()
			var output bytes.Buffer
			s.run(s.name, bytes.NewReader(input), &output)
			return process.Result{Output: output.Bytes()}, err
		}
		if m, err := (Judge{Solution: solution}).misreading(t.Context()); m != nil || err != nil {
			t.Errorf("%s is taken for %+v: %v", s.name, m, err)
		}
	}
}

func TestOnlyAnAnswerThatIsTooHighGetsTheHintOfADetour(t *testing.T) {
	db := fixture.Open(t, fixture.Build(t, store.Tables(3, 3, 2)...))
	file := File{Cases: []query.Case{{Position: fixture.Position(t, "x2o/ooo/oo1"), Distance: 7}}}
	for answer, want := range map[string]Direction{"5": TooLow, "0": TooLow, "9": TooHigh, "-1": TooHigh, "-2": "", "seven": ""} {
		wrong := Trial{File: file, Verdict: WrongAnswer, Answers: []string{answer}}
		text, r := failedAs(t, db, Options{}, wrong, Shrunk{Trial: wrong, Cause: OneCase})
		if r.Failure.Direction != want || strings.Contains(text, "detour: move 4, 2R, from 1,2 to 1,3, 2 steps from the exit") != (want == TooHigh) || strings.Contains(text, "illegal move") != (want == TooLow) {
			t.Errorf("%s is %q:\n%s", answer, r.Failure.Direction, text)
		}
	}
}

func TestAnInfinityIsNotTooLow(t *testing.T) {
	unsolvable := File{Cases: []query.Case{{Position: fixture.Position(t, "x2/1o"), Distance: game.Unsolvable}}}
	for answer, want := range map[string]Direction{"2": TooLow, "1000000000": ""} {
		s := Shrunk{Trial: Trial{File: unsolvable, Verdict: WrongAnswer, Answers: []string{answer}}, Cause: OneCase}
		if got := s.direction(); got != want {
			t.Errorf("%s is %q", answer, got)
		}
	}
}

func TestARunThatWasCutOffBlamesNoBoard(t *testing.T) {
	r := newRig(t)
	late := Trial{File: opening[1], Verdict: TimeLimit}
	if text, j := failedAs(t, r.db, Options{}, late, Shrunk{Trial: late, Cause: OutOfTime, Stopped: true}); len(j.Failure.Shown) > 0 {
		t.Errorf("the report draws a board:\n%s", text)
	}
}
