package crosscheck

import (
	"context"
	"errors"
	"io"
	"os/exec"
	"path/filepath"
	"slices"
	"sync"
	"testing"
	"time"

	"github.com/exitgrid/exitgrid/game"
	"github.com/exitgrid/exitgrid/internal/app/report"
	"github.com/exitgrid/exitgrid/internal/app/starts"
	"github.com/exitgrid/exitgrid/internal/app/terminal"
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

// opening is the files of the default cases, which are chosen once for all tests.
var opening []File

func newRig(t *testing.T) rig {
	r := rig{db: fixture.Open(t, fixture.Build(t))}
	if opening == nil {
		plan, err := Strong(t.Context(), r.db, r.db.Tables(), DefaultCases, 0, 1)
		fixture.Check(t, err)
		opening = filesOf(t, plan)
	}
	r.plan = Given(opening...)
	return r
}

func filesOf(t *testing.T, plan Plan) (files []File) {
	for file, err := range plan.Files {
		fixture.Check(t, err)
		files = append(files, file)
	}
	return files
}

func compiled(t *testing.T, folder string) string {
	program := filepath.Join(t.TempDir(), "solution.exe")
	if output, err := exec.Command("go", "build", "-o", program, folder).CombinedOutput(); err != nil {
		t.Fatalf("%v: %s", err, output)
	}
	return program
}

func planOf(cases []query.Case) Plan { return Given(File{Cases: cases}) }

func builtIn() Solution {
	return BuiltIn(nil, false, 0, 0)
}

func command(timeout time.Duration, memory int64, words ...string) Solution {
	return underLimits(process.Command{Words: words}.Run, timeout, memory)
}

func (r rig) with(fault string) Solution { return command(patient, 0, r.program, fault) }

// untilFailure returns a report of the files alone, with no shrinking.
func untilFailure(ctx context.Context, j Judge, plan Plan) (*Report, error) {
	r := newReport(Options{Log: terminal.NewLog(io.Discard)}, nil, plan)
	return r, r.run(ctx, j)
}

func run(t *testing.T, solution Solution, plan Plan) *Report {
	t.Helper()
	r, err := untilFailure(t.Context(), Judge{Solution: solution}, plan)
	fixture.Check(t, err)
	return r
}

func (r rig) catch(t *testing.T, solution Solution, verdict Verdict, cause Cause) Shrunk {
	t.Helper()
	outcome := run(t, solution, r.plan)
	if outcome.Failure == nil {
		t.Fatal("it was accepted")
	}
	// No smaller table is tried in full: that has a test of its own.
	shrunk, err := Judge{Solution: solution}.Shrink(t.Context(), Tables(r.db), outcome.Failure.found, 0, patient)
	if err != nil || shrunk.Verdict != verdict || shrunk.Cause != cause {
		t.Fatalf("%s with cause %s, %v: %v", shrunk.Verdict, shrunk.Cause, err, shrunk.Cases)
	}
	return shrunk
}

func TestTheBuiltInSolverAgrees(t *testing.T) {
	r := newRig(t)
	every, err := Every(t.Context(), r.db, store.Tables(2, 4, 4))
	fixture.Check(t, err)
	for want, plan := range map[int64]Plan{1000: r.plan, 143_036: every} {
		if o, err := untilFailure(t.Context(), Judge{Solution: builtIn(), Jobs: 2}, plan); err != nil || o.Failure != nil || o.Accepted != want || plan.Cases != want {
			t.Errorf("%d of %d cases agree, %v, %+v", o.Accepted, plan.Cases, err, o.Failure)
		}
	}
}

func TestFaultySolutions(t *testing.T) {
	r := newRig(t)
	r.program = compiled(t, "./testdata/solution")
	var generated []query.Case
	for file, err := range suite.Files(t.Context(), r.db, suite.Request{Tables: r.db.Tables(), Count: game.ContestCases, Seed: 1}, 1) {
		fixture.Check(t, err)
		generated = file
	}

	// Each fault, with the largest board that its shrunk case may have.
	for fault, size := range map[string]int{
		"diagonals-touch": 4, "row-ends-touch": 4, "never-adjacent": 4, "only-rows-touch": 4, "leaving-unchecked": 4,
		"exit-unchecked": 4, "exit-hides": 4, "only-smaller-block": 4, "only-larger-block": 4, "only-next-blocks": 4,
		"private-exit": 4, "any-order": 4, "largest-first": 4, "one-at-a-time": 4, "smallest-goes-straight": 4,
		"leaving-costs": 2, "diagonal-moves": 2, "moves-wrap": 4, "zero-for-unsolvable": 4, "overestimate": 4,
		"missing-answer": 4, "extra-answer": 4, "detour-limit": 6, "depth-limit": 6, "node-limit": 6, "last-exit-is-first": 6,
	} {
		t.Run(fault, func(t *testing.T) {
			if testing.Short() && fault != "leaving-costs" && fault != "extra-answer" {
				t.Skip("two faults stand for all in a short run")
			}
			t.Parallel()
			solution := r.with(fault)
			shrunk := r.catch(t, solution, WrongAnswer, OneCase)
			if len(shrunk.Cases) != 1 || shrunk.Cases[0].Position.Size() > size {
				t.Errorf("shrunk to %v", shrunk.Cases)
			}
			for c := range simpler(t.Context(), Tables(r.db), shrunk.Cases[0].Position) {
				if run(t, solution, planOf([]query.Case{c})).Failure != nil {
					t.Errorf("%v fails, and is simpler than %v", c, shrunk.Cases)
				}
			}
			if run(t, solution, planOf(generated)).Failure == nil {
				t.Error("a generated file passes it")
			}
		})
	}

	for fault, verdict := range map[string]Verdict{"stale-seen": WrongAnswer, "no-newline": WrongAnswer, "crash-after-three": RuntimeError} {
		t.Run(fault, func(t *testing.T) {
			solution := r.with(fault)
			cause := EarlierCases
			if fault == "no-newline" {
				cause = RunTogether
			}
			shrunk := r.catch(t, solution, verdict, cause)
			for i := range shrunk.Cases {
				if run(t, solution, planOf(slices.Concat(shrunk.Cases[:i], shrunk.Cases[i+1:]))).Failure != nil {
					t.Errorf("case %d of %v can be dropped", i+1, shrunk.Cases)
				}
			}
			if run(t, solution, planOf(generated)).Failure == nil {
				t.Error("a generated file passes it")
			}
		})
	}

	for verdict, solution := range map[Verdict]Solution{
		RuntimeError: r.with("crash"), OutputLimit: r.with("flood"), MemoryLimit: command(patient, 64<<20, r.program, "hog"),
	} {
		t.Run(string(verdict), func(t *testing.T) {
			if shrunk := r.catch(t, solution, verdict, OneCase); shrunk.Cases[0].Position.Pieces() != 3 {
				t.Errorf("shrunk to %v", shrunk.Cases)
			}
		})
	}

	t.Run("untidy output is accepted", func(t *testing.T) {
		if o := run(t, r.with("untidy"), planOf(generated)); o.Failure != nil || o.Accepted != 200 {
			t.Errorf("%+v", o.Failure)
		}
	})

	threePieces := planOf([]query.Case{{Position: fixture.Position(t, "xo1/o2o/3oo"), Distance: game.Unsolvable}})
	t.Run("a hang is stopped", func(t *testing.T) {
		if o := run(t, command(time.Millisecond, 0, r.program, "hang", t.TempDir()), threePieces); o.Failure == nil || o.Verdict != TimeLimit {
			t.Errorf("%+v", o.Failure)
		}
	})

	t.Run("a hang's child ends with it", func(t *testing.T) {
		children := t.TempDir()
		ctx, interrupt := context.WithCancel(t.Context())
		var judging sync.WaitGroup
		judging.Go(func() {
			j := Judge{Solution: command(patient, 0, r.program, "hang", children)}
			if _, err := untilFailure(ctx, j, threePieces); !errors.Is(err, context.Canceled) {
				t.Errorf("it ended with %v", err)
			}
		})
		fixture.Started(t, children)
		interrupt()
		judging.Wait()
		fixture.Ended(t, children)
	})
}

// simulated answers rightly, and takes the time that it is told to without spending it.
func simulated(takes func(cases []query.Case) time.Duration) Solution {
	return func(_ context.Context, file File) (r process.Result, err error) {
		if r.Time = takes(file.Cases); r.Time > DefaultTimeout {
			return process.Result{End: process.OverTime, Time: DefaultTimeout}, nil
		}
		_, r.Output, err = report.JudgeFiles(file.Cases)
		return r, err
	}
}

func TestShrinkingTellsCausesApart(t *testing.T) {
	r := newRig(t)
	const startUp = 400 * time.Millisecond

	sum := simulated(func(cases []query.Case) time.Duration {
		return startUp + time.Duration(len(cases))*20*time.Millisecond
	})
	r.catch(t, sum, TimeLimit, SumOfCases)

	hang := simulated(func(cases []query.Case) time.Duration {
		if slices.ContainsFunc(cases, func(c query.Case) bool { return c.Position.Pieces() >= 3 }) {
			return time.Hour
		}
		return startUp
	})
	if shrunk := r.catch(t, hang, TimeLimit, OneCase); shrunk.Cases[0].Position.Pieces() != 3 {
		t.Errorf("a hang with three pieces is shrunk to %v", shrunk.Cases)
	}

	state := simulated(func(cases []query.Case) time.Duration {
		if len(cases) > 30 {
			return time.Hour
		}
		return startUp
	})
	if shrunk := r.catch(t, state, TimeLimit, EarlierCases); len(shrunk.Cases) != 31 {
		t.Errorf("a hang at the 31st case is shrunk to %d", len(shrunk.Cases))
	}

	if shrunk, err := (Judge{Solution: state}).Shrink(t.Context(), Tables(r.db), run(t, state, r.plan).Failure.found, 4, 0); err != nil || shrunk.Cause != OutOfTime || len(shrunk.Cases) != 200 {
		t.Errorf("with no time: cause %s, %v", shrunk.Cause, err)
	}

	for verdict, end := range map[Verdict]process.End{RuntimeError: process.Failed, TimeLimit: process.OverTime} {
		runs := 0
		r.catch(t, func(ctx context.Context, file File) (process.Result, error) {
			if runs++; runs == 1 {
				return process.Result{End: end, Time: DefaultTimeout}, nil
			}
			return builtIn()(ctx, file)
		}, verdict, Unrepeatable)
	}
}

func TestACommandThatCannotStart(t *testing.T) {
	_, err := untilFailure(t.Context(), Judge{Solution: command(patient, 0, "./no-such-program"), Jobs: 2}, planOf(fixture.Answers(t, "contest")))
	if _, ok := errors.AsType[*process.StartError](err); !ok {
		t.Errorf("got %v", err)
	}
}

func TestOutputIsComparedByToken(t *testing.T) {
	for _, output := range []string{"12 -1", "\ufeff12\r\n-1\r\n", "12\x00-1\x00", "\xff\xfe1\x002\x00\n\x00-\x001\x00"} {
		if got := (Judge{}).answers([]byte(output)); !slices.Equal(got, []string{"12", "-1"}) {
			t.Errorf("%q is %q", output, got)
		}
	}
}

func TestTheTimeSaysOnlyHowManyFilesAreTried(t *testing.T) {
	db := fixture.Open(t, fixture.Build(t, store.Tables(2, 4, 2)...))
	plan := func(more time.Duration) Plan {
		plan, err := Strong(t.Context(), db, db.Tables(), 300, more, 7)
		fixture.Check(t, err)
		return plan
	}
	same := func(a, b File) bool { return slices.Equal(a.Cases, b.Cases) }
	brief, long := filesOf(t, plan(0)), filesOf(t, plan(time.Hour))
	if len(brief) != 3 || !slices.EqualFunc(brief, long[:3], same) || !slices.EqualFunc(long, filesOf(t, plan(2*time.Hour)), same) {
		t.Errorf("%d files are not the first of %d", len(brief), len(long))
	}
	for more, want := range map[time.Duration][]starts.Shape{0: nil, time.Hour: {
		{Size: 2, Pieces: 1}, {Size: 2, Pieces: 2}, {Size: 3, Pieces: 1}, {Size: 3, Pieces: 2}, {Size: 4, Pieces: 1}, {Size: 4, Pieces: 2},
	}} {
		if got := inFull(db, run(t, builtIn(), plan(more)).acceptedOf); !slices.Equal(got, want) {
			t.Errorf("in %v, these are tried in full: %v", more, got)
		}
	}
}

func TestAnyShortestWinIsRight(t *testing.T) {
	db := fixture.Open(t, fixture.Build(t, store.Tables(3, 3, 3)...))
	sample := query.Case{Position: fixture.Position(t, "x2o/ooo/oo1"), Distance: 7}
	stuck := query.Case{Position: fixture.Position(t, "xo1/o2o/3oo"), Distance: game.Unsolvable}
	for line, rightFor := range map[string]query.Case{
		"7 1L 1L 2R 1U 1U 2L 2L": sample, "7 2r 1l, 1l 1U 1U 2L 2L": sample, "1L 2R 1L 1U 1U 2L 2L": sample, "-1": stuck,
		"7": {}, "9 1L 1L 2R 1U 1U 2L 2L": {}, "7 1L 1L 1U 1U 2L 2L 2L": {}, "9 1U 1D 1L 1L 2R 1U 1U 2L 2L": {},
		"7 1L 1L 2R 1U 1U 2L 2L 2L": {}, "7 1L 1L 2R 1U 1U 2L 2R": {}, "-1 1L": {}, "0": {},
	} {
		claim, err := ParseClaim(line)
		fixture.Check(t, err)
		for _, c := range []query.Case{sample, stuck} {
			review, err := Replay(db, c.Position, claim)
			if right := c == rightFor; err != nil || review.Right() != right || (Judge{Moves: true}).isRight(c, line) != right {
				t.Errorf("%q for %v: %v", line, c.Position, err)
			}
		}
	}
}
