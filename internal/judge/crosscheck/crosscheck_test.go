package crosscheck

import (
	"context"
	"errors"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"testing"
	"time"

	"github.com/exitgrid/exitgrid/game"
	"github.com/exitgrid/exitgrid/internal/app/report"
	"github.com/exitgrid/exitgrid/internal/dev/fixture"
	"github.com/exitgrid/exitgrid/internal/judge/process"
	"github.com/exitgrid/exitgrid/internal/judge/suite"
	"github.com/exitgrid/exitgrid/query"
	"github.com/exitgrid/exitgrid/store"
)

// patient is a limit that only a hang reaches, however busy the machine.
const patient = 2 * time.Minute

type rig struct {
	db      *query.DB
	plan    Plan
	program string
}

func newRig(t *testing.T) rig {
	r := rig{db: fixture.Open(t, fixture.Build(t)), program: filepath.Join(t.TempDir(), "solution.exe")}
	if output, err := exec.Command("go", "build", "-o", r.program, "./testdata/solution").CombinedOutput(); err != nil {
		t.Fatalf("%v: %s", err, output)
	}
	var err error
	r.plan, err = Strong(t.Context(), r.db, r.db.Tables(), 1000, 1)
	fixture.Check(t, err)
	return r
}

func (r rig) with(fault string) Solution { return Program([]string{r.program, fault}, patient, 0) }

func run(t *testing.T, solution Solution, plan Plan) Outcome {
	t.Helper()
	outcome, err := Run(t.Context(), solution, plan, 1, func(int64) {})
	fixture.Check(t, err)
	return outcome
}

func (r rig) catch(t *testing.T, solution Solution, verdict Verdict, cause Cause) Shrunk {
	t.Helper()
	outcome := run(t, solution, r.plan)
	if outcome.Failed == nil {
		t.Fatal("it was accepted")
	}
	shrunk, err := Shrink(t.Context(), r.db, solution, *outcome.Failed, patient)
	if err != nil || shrunk.Verdict != verdict || shrunk.Cause != cause {
		t.Fatalf("%s with cause %d, %v: %v", shrunk.Verdict, shrunk.Cause, err, shrunk.Cases)
	}
	return shrunk
}

func TestTheBuiltInSolverAgrees(t *testing.T) {
	db := fixture.Open(t, fixture.Build(t))
	strong, err := Strong(t.Context(), db, db.Tables(), 1000, 1)
	fixture.Check(t, err)
	every, err := Every(t.Context(), db, store.Tables(2, 4, 4))
	fixture.Check(t, err)
	for want, plan := range map[int64]Plan{1000: strong, 143_036: every} {
		if o, err := Run(t.Context(), BuiltIn(0, 0), plan, 2, func(int64) {}); err != nil || o.Failed != nil || o.Cases != want || plan.Cases != want {
			t.Errorf("%d of %d cases agree, %v, %+v", o.Cases, plan.Cases, err, o.Failed)
		}
	}
}

func TestFaultySolutions(t *testing.T) {
	r := newRig(t)
	generated, err := suite.Choose(t.Context(), r.db, suite.Request{Tables: r.db.Tables(), Count: game.ContestCases, Seed: 1})
	fixture.Check(t, err)

	// Each fault, with the largest board that its shrunk case may have.
	for fault, size := range map[string]int{
		"diagonals-touch": 4, "row-ends-touch": 4, "never-adjacent": 4, "only-rows-touch": 4, "leaving-unchecked": 4,
		"exit-unchecked": 4, "exit-hides": 4, "only-smaller-block": 4, "only-larger-block": 4, "only-next-blocks": 4,
		"private-exit": 4, "any-order": 4, "largest-first": 4, "one-at-a-time": 4, "smallest-goes-straight": 4,
		"leaving-costs": 2, "diagonal-moves": 2, "moves-wrap": 4, "zero-for-unsolvable": 4, "overestimate": 4,
		"missing-answer": 4, "extra-answer": 4, "detour-limit": 6, "depth-limit": 6, "node-limit": 6, "last-exit-is-first": 6,
	} {
		t.Run(fault, func(t *testing.T) {
			t.Parallel()
			solution := r.with(fault)
			shrunk := r.catch(t, solution, WrongAnswer, OneCase)
			if len(shrunk.Cases) != 1 || shrunk.Cases[0].Position.Size() > size {
				t.Errorf("shrunk to %v", shrunk.Cases)
			}
			for c := range simpler(r.db, shrunk.Cases[0].Position) {
				if run(t, solution, planOf([]query.Case{c})).Failed != nil {
					t.Errorf("%v fails, and is simpler than %v", c, shrunk.Cases)
				}
			}
			if run(t, solution, planOf(generated)).Failed == nil {
				t.Error("a generated file passes it")
			}
		})
	}

	for fault, verdict := range map[string]Verdict{"stale-seen": WrongAnswer, "no-newline": WrongAnswer, "crash-after-three": RuntimeError} {
		t.Run(fault, func(t *testing.T) {
			solution := r.with(fault)
			shrunk := r.catch(t, solution, verdict, EarlierCases)
			if shrunk.RunTogether() != (fault == "no-newline") {
				t.Errorf("the answers are %q", shrunk.Answers)
			}
			for i := range shrunk.Cases {
				if run(t, solution, planOf(slices.Concat(shrunk.Cases[:i], shrunk.Cases[i+1:]))).Failed != nil {
					t.Errorf("case %d of %v can be dropped", i+1, shrunk.Cases)
				}
			}
			if run(t, solution, planOf(generated)).Failed == nil {
				t.Error("a generated file passes it")
			}
		})
	}

	for verdict, solution := range map[Verdict]Solution{
		RuntimeError: r.with("crash"), OutputLimit: r.with("flood"), MemoryLimit: Program([]string{r.program, "hog"}, patient, 64<<20),
	} {
		t.Run(string(verdict), func(t *testing.T) {
			if verdict == MemoryLimit && runtime.GOOS == "windows" {
				t.Skip("memory is not measured on Windows")
			}
			if shrunk := r.catch(t, solution, verdict, OneCase); shrunk.Cases[0].Position.Pieces() != 3 {
				t.Errorf("shrunk to %v", shrunk.Cases)
			}
		})
	}

	t.Run("untidy output is accepted", func(t *testing.T) {
		if o := run(t, r.with("untidy"), planOf(generated)); o.Failed != nil || o.Cases != 200 {
			t.Errorf("%+v", o.Failed)
		}
	})

	t.Run("a hang with a child", func(t *testing.T) {
		children := t.TempDir()
		if shrunk := r.catch(t, Program([]string{r.program, "hang", children}, time.Second, 0), TimeLimit, OneCase); shrunk.Cases[0].Position.Pieces() != 3 {
			t.Errorf("shrunk to %v", shrunk.Cases)
		}
		fixture.Ended(t, children)
	})
}

// simulated answers rightly, and takes the time that it is told to without spending it.
func simulated(takes func(cases []query.Case) time.Duration) Solution {
	return func(_ context.Context, cases []query.Case) (r process.Result, err error) {
		if r.Time = takes(cases); r.Time > DefaultTimeout {
			return process.Result{End: process.OverTime, Time: DefaultTimeout}, nil
		}
		_, r.Output, err = report.JudgeFiles(cases)
		return r, err
	}
}

func TestShrinkingTellsCausesApart(t *testing.T) {
	db := fixture.Open(t, fixture.Build(t))
	plan, err := Strong(t.Context(), db, db.Tables(), 1000, 1)
	fixture.Check(t, err)
	r := rig{db: db, plan: plan}
	const startUp = 400 * time.Millisecond

	sum := simulated(func(cases []query.Case) time.Duration {
		return startUp + time.Duration(len(cases))*20*time.Millisecond
	})
	r.catch(t, sum, TimeLimit, SumOfCases)

	state := simulated(func(cases []query.Case) time.Duration {
		if len(cases) > 30 {
			return time.Hour
		}
		return startUp
	})
	if shrunk := r.catch(t, state, TimeLimit, EarlierCases); len(shrunk.Cases) != 31 {
		t.Errorf("a hang at the 31st case is shrunk to %d", len(shrunk.Cases))
	}

	if shrunk, err := Shrink(t.Context(), db, state, *run(t, state, plan).Failed, 0); err != nil || shrunk.Cause != OutOfTime || len(shrunk.Cases) != 200 {
		t.Errorf("with no time: cause %d, %v", shrunk.Cause, err)
	}

	for verdict, end := range map[Verdict]process.End{RuntimeError: process.Failed, TimeLimit: process.OverTime} {
		runs := 0
		r.catch(t, func(ctx context.Context, cases []query.Case) (process.Result, error) {
			if runs++; runs == 1 {
				return process.Result{End: end, Time: DefaultTimeout}, nil
			}
			return BuiltIn(0, 0)(ctx, cases)
		}, verdict, Unrepeatable)
	}
}

func TestACommandThatCannotStart(t *testing.T) {
	_, err := Run(t.Context(), Program([]string{"./no-such-program"}, patient, 0), planOf(fixture.Answers(t, "contest")), 2, func(int64) {})
	if _, ok := errors.AsType[*process.StartError](err); !ok {
		t.Errorf("got %v", err)
	}
}

func TestOutputIsComparedByToken(t *testing.T) {
	for _, output := range []string{"12 -1", "\ufeff12\r\n-1\r\n", "12\x00-1\x00", "\xff\xfe1\x002\x00\n\x00-\x001\x00"} {
		if got := tokens([]byte(output)); !slices.Equal(got, []string{"12", "-1"}) {
			t.Errorf("%q is %q", output, got)
		}
	}
}
