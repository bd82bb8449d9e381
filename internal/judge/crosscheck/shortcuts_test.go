package crosscheck

import (
	"context"
	"flag"
	"fmt"
	"os/exec"
	"runtime"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/exitgrid/exitgrid/internal/dev/fixture"
	"github.com/exitgrid/exitgrid/internal/judge/suite"
	"github.com/exitgrid/exitgrid/query"
)

var (
	allShortcuts = flag.Bool("shortcuts", false, "try every solver of testdata/shortcuts, which takes minutes")
	rounds       = flag.Int("rounds", 0, "how many default runs to give a right solver while the cores are kept busy")
)

func shortcutNames(t *testing.T, program string) []string {
	list, err := exec.Command(program).Output()
	fixture.Check(t, err)
	return strings.Fields(string(list))
}

// withDefaults does what crosscheck does with no flags, up to the first failure.
func withDefaults(t *testing.T, db *query.DB, seed uint64, command ...string) Outcome {
	plan, err := Strong(t.Context(), db, db.Tables(), DefaultCases, DefaultTime, seed)
	fixture.Check(t, err)
	o, err := Judge{Solution: Program(command, DefaultTimeout, 0), Jobs: runtime.GOMAXPROCS(0)}.Run(t.Context(), plan, UntilFailure)
	fixture.Check(t, err)
	return o
}

func TestTheFirstCasesFindRareMistakes(t *testing.T) {
	r, program := newRig(t), compiled(t, "./testdata/shortcuts")
	if o := run(t, Program([]string{program, "none"}, patient, 0), r.plan); o.Failed != nil {
		t.Fatalf("with no shortcut, it gets %s", o.Failed.Verdict)
	}
	for _, name := range []string{"six-steps", "eight-steps", "lonely-piece", "box-with-margin", "depth-cap", "closes-deep"} {
		if o := run(t, Program([]string{program, name}, patient, 0), r.plan); o.Failed == nil || o.Failed.Verdict != WrongAnswer {
			t.Errorf("%s gets no wrong answer", name)
		}
	}
}

func TestTheDefaultsFindEveryShortcut(t *testing.T) {
	if !*allShortcuts {
		t.Skip("it needs -shortcuts")
	}
	db, program := fixture.Open(t, fixture.Build(t)), compiled(t, "./testdata/shortcuts")
	for _, name := range shortcutNames(t, program) {
		if o := withDefaults(t, db, 1, program, name); o.Failed == nil || o.Failed.Verdict != WrongAnswer {
			t.Errorf("%s gets no wrong answer in %d cases", name, o.Cases)
		} else {
			t.Logf("%s is found on file %d", name, o.FailedAt)
		}
	}
}

// It prints the rows of the table in docs/contestants.md.
func TestEveryShortcutIsRarelyWrong(t *testing.T) {
	if !*allShortcuts {
		t.Skip("it needs -shortcuts")
	}
	const count, deepest, rarerThan = 10_000, 50_000, 500
	db, program := fixture.Open(t, fixture.Build(t)), compiled(t, "./testdata/shortcuts")
	plan, err := Strong(t.Context(), db, db.Tables(), DefaultCases, time.Hour, 1)
	fixture.Check(t, err)
	var strong []query.Case
	for file, err := range plan.Files {
		fixture.Check(t, err)
		if strong = append(strong, file.Cases...); len(strong) == deepest {
			break
		}
	}
	uniform, err := suite.Choose(t.Context(), db, suite.Request{Tables: db.Tables(), Count: count, Seed: 1, Uniform: true})
	fixture.Check(t, err)
	for _, name := range shortcutNames(t, program) {
		t.Run(name, func(t *testing.T) {
			j := Judge{Solution: Program([]string{program, name}, time.Hour, 0)}
			inStrong, inUniform := mistakes(t, j, strong[:count]), mistakes(t, j, uniform)
			found, from := inStrong, 0
			for len(found) == 0 && from+count < deepest {
				from += count
				found = mistakes(t, j, strong[from:from+count])
			}
			if len(found) == 0 || len(inUniform)*rarerThan >= count {
				t.Fatalf("it is wrong on %d strong cases and %d uniform ones", len(found), len(inUniform))
			}
			fmt.Printf("| `%s` | %d | %d | %d |\n", name, from+found[0], len(inStrong), len(inUniform))
		})
	}
}

// mistakes returns the numbers of the cases that are answered wrongly, from 1.
func mistakes(t *testing.T, j Judge, cases []query.Case) (numbers []int) {
	trial, err := j.try(t.Context(), File{Cases: cases})
	if err != nil || len(trial.Answers) != len(cases) {
		t.Fatalf("%s: %v", trial.Verdict, err)
	}
	for i, c := range cases {
		if !j.isRight(c, trial.Answers[i]) {
			numbers = append(numbers, i+1)
		}
	}
	return numbers
}

func TestARightSolverPassesOnABusyMachine(t *testing.T) {
	if *rounds == 0 {
		t.Skip("it needs -rounds")
	}
	db, program := fixture.Open(t, fixture.Build(t)), compiled(t, "./testdata/shortcuts")
	var load sync.WaitGroup
	defer load.Wait()
	busy, rest := context.WithCancel(t.Context())
	defer rest()
	// These are programs, since busy goroutines would starve only the judge.
	for range 2 * runtime.NumCPU() {
		load.Go(func() { _ = exec.CommandContext(busy, "sh", "-c", "while :; do :; done").Run() })
	}
	for round := range *rounds {
		o := withDefaults(t, db, uint64(round+1), program, "none")
		if o.Failed != nil {
			t.Errorf("seed %d: %s", round+1, o.Failed.Verdict)
		}
		t.Logf("seed %d: %d cases are accepted", round+1, o.Cases)
	}
}
