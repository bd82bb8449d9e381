package crosscheck

import (
	"bytes"
	"context"
	"reflect"
	"slices"
	"strconv"
	"strings"
	"sync"
	"sync/atomic"
	"testing"

	"github.com/exitgrid/exitgrid/game"
	"github.com/exitgrid/exitgrid/internal/app/starts"
	"github.com/exitgrid/exitgrid/internal/dev/fixture"
	"github.com/exitgrid/exitgrid/internal/judge/process"
	"github.com/exitgrid/exitgrid/query"
	"github.com/exitgrid/exitgrid/store"
)

// spoiled returns a right solution whose answers are then changed.
func spoiled(spoil func(file File, answers []string, r *process.Result) []string) Solution {
	return func(_ context.Context, file File) (r process.Result, _ error) {
		var answers []string
		for _, c := range file.Cases {
			answers = append(answers, strconv.Itoa(c.Distance))
		}
		r.Output = []byte(strings.Join(spoil(file, answers, &r), "\n"))
		return r, nil
	}
}

func inputHas(file File, text string) bool {
	input, _ := file.Input()
	return bytes.Contains(input, []byte(text))
}

func TestADiagnosisIsCheckedBeforeItIsGiven(t *testing.T) {
	r := smallRig(t)
	for name, test := range map[string]struct {
		spoil   func(File, []string, *process.Result) []string
		cause   Cause
		silence Silence
	}{
		"trips on the empty line": {cause: BlankLines, spoil: func(f File, a []string, _ *process.Result) []string {
			if inputHas(f, "\n\n") {
				a[1] = "0"
			}
			return a
		}},
		"answers one case": {cause: AnswerCount, spoil: func(_ File, a []string, _ *process.Result) []string { return a[:1] }},
		"answers backward": {cause: LaterCases, spoil: func(_ File, a []string, _ *process.Result) []string {
			slices.Reverse(a)
			return a
		}},
		"is wrong alone, and crashes later": {cause: OneCase, spoil: func(_ File, a []string, r *process.Result) []string {
			if len(a) > 1 {
				r.End = process.Failed
			}
			return []string{"0"}
		}},
		"prints nothing": {cause: OneCase, silence: Silent, spoil: func(File, []string, *process.Result) []string { return nil }},
		"prints nothing for -1": {cause: OneCase, spoil: func(_ File, a []string, _ *process.Result) []string {
			return slices.DeleteFunc(a, func(answer string) bool { return answer == "-1" })
		}},
		"prints to stderr": {cause: OneCase, silence: ToStderr, spoil: func(_ File, a []string, r *process.Result) []string {
			r.Errors = []byte(strings.Join(a, "\n"))
			return nil
		}},
	} {
		t.Run(name, func(t *testing.T) {
			if shrunk := r.catch(t, spoiled(test.spoil), WrongAnswer, test.cause); shrunk.Silence != test.silence {
				t.Errorf("the silence is %q", shrunk.Silence)
			}
		})
	}

	file := filesOf(t, r.plan)[0]
	clean, _ := file.Input()
	file.Text = bytes.ReplaceAll(clean, []byte("\n"), []byte("\r\n"))
	r.plan = Given(file)
	for text, cause := range map[string]Cause{"\r": Layout, "x": OneCase} {
		shrunk := r.catch(t, spoiled(func(f File, a []string, _ *process.Result) []string {
			if inputHas(f, text) {
				a[0] = "0"
			}
			return a
		}), WrongAnswer, cause)
		if (shrunk.Text != nil) != (cause == Layout) {
			t.Errorf("with cause %s, the input is %q", cause, shrunk.Text)
		}
	}
}

func TestTheSmallestBoardIsFoundWhereNoSmallStepLeads(t *testing.T) {
	db := fixture.Open(t, fixture.Build(t, append(store.Tables(2, 4, 3), store.Tables(6, 6, 2)...)...))
	answer := func(text string) query.Case {
		file, err := Answer(t.Context(), Tables(db), text, []game.Position{fixture.Position(t, text)})
		fixture.Check(t, err)
		return file.Cases[0]
	}
	large, small := answer("xooooo/oooooo/oo2ooo/oooooo/oooooo/ooooo1"), answer("oo3o/oooo/1oxo/ooo2")
	for name, test := range map[string]struct {
		wrong   []query.Case
		want    query.Case
		untried starts.Shape
	}{
		"a smaller one fails":     {[]query.Case{large, small}, small, starts.Shape{}},
		"some tables are missing": {[]query.Case{large}, large, starts.Shape{Size: 5, Pieces: 1}},
	} {
		j := Judge{Jobs: 2, Solution: spoiled(func(f File, a []string, _ *process.Result) []string {
			for i, c := range f.Cases {
				if slices.Contains(test.wrong, c) {
					a[i] = "0"
				}
			}
			return a
		})}
		shrunk, err := j.Shrink(t.Context(), Tables(db), run(t, j.Solution, planOf([]query.Case{large})).Failure.found, 3, patient)
		if err != nil || shrunk.Cases[0] != test.want || shrunk.Untried != test.untried {
			t.Errorf("%s: shrunk to %v, with %v untried: %v", name, shrunk.Cases, shrunk.Untried, err)
		}
	}
}

func smallRig(t *testing.T) rig {
	db := fixture.Open(t, fixture.Build(t, store.Tables(2, 4, 3)...))
	plan, err := Strong(t.Context(), db, db.Tables(), 100, 0, 1)
	fixture.Check(t, err)
	return rig{db: db, plan: Given(filesOf(t, plan)...)}
}

func hasThreePieces(f File) bool {
	return slices.ContainsFunc(f.Cases, func(c query.Case) bool { return c.Position.Pieces() == 3 })
}

func TestABoardIsBlamedForABadEndOnlyIfItMatters(t *testing.T) {
	r := smallRig(t)
	r.catch(t, spoiled(func(_ File, a []string, r *process.Result) []string {
		r.End = process.Failed
		return a
	}), RuntimeError, BadExit)

	shrunk := r.catch(t, spoiled(func(f File, a []string, r *process.Result) []string {
		if hasThreePieces(f) {
			r.End = process.Failed
		}
		return a
	}), RuntimeError, OneCase)
	if !hasThreePieces(shrunk.File) {
		t.Errorf("a crash that needs three pieces is shrunk to %v", shrunk.Cases)
	}

	wrongToo := spoiled(func(f File, a []string, r *process.Result) []string {
		if r.End = process.Failed; hasThreePieces(f) {
			a[0] = "0"
		}
		return a
	})
	r.plan = planOf(slices.Concat(filesOf(t, r.plan)[1].Cases, shrunk.Cases))
	if shrunk := r.catch(t, wrongToo, RuntimeError, OneCase); shrunk.AllRight() {
		t.Errorf("a wrong answer is lost in shrinking to %v", shrunk.Cases)
	}
}

func TestAMissingReturnIsBlamedOnlyIfItIsTheFault(t *testing.T) {
	r := smallRig(t)
	wrong := spoiled(func(File, []string, *process.Result) []string { return []string{"0"} })
	for cause, unoptimized := range map[Cause]Solution{MissingReturn: builtIn(), OneCase: wrong} {
		j := Judge{Solution: wrong, Unoptimized: unoptimized}
		if shrunk, err := j.Shrink(t.Context(), Tables(r.db), run(t, wrong, r.plan).Failure.found, 0, patient); err != nil || shrunk.Cause != cause {
			t.Errorf("the cause is %s, and not %s: %v", shrunk.Cause, cause, err)
		}
	}
}

func TestRunsThatSpoilEachOtherAreToldFromChance(t *testing.T) {
	r := smallRig(t)
	file := filesOf(t, r.plan)[0]
	reversed := slices.Clone(file.Cases)
	slices.Reverse(reversed)
	failed := Trial{File: file, Verdict: WrongAnswer, Agreed: len(file.Cases) - 1}
	for cause, byChance := range map[Cause]bool{SideBySide: false, Unrepeatable: true} {
		// The first two runs of the whole file in reverse wait for each other, so that they overlap.
		var reversedRuns atomic.Int32
		var overlap sync.WaitGroup
		overlap.Add(2)
		j := Judge{Jobs: 4, Solution: spoiled(func(f File, a []string, _ *process.Result) []string {
			if !slices.Equal(f.Cases, reversed) {
				return a
			}
			overlaps := reversedRuns.Add(1) <= 2
			if overlaps {
				overlap.Done()
				overlap.Wait()
			}
			if overlaps || byChance {
				a[0] = "0"
			}
			return a
		})}
		if shrunk, err := j.Shrink(t.Context(), Tables(r.db), failed, 0, patient); err != nil || shrunk.Cause != cause {
			t.Errorf("the cause is %s, and not %s: %v", shrunk.Cause, cause, err)
		}
	}
}

func TestALimitIsNotTakenForSilence(t *testing.T) {
	r := smallRig(t)
	for _, test := range []struct {
		result  process.Result
		verdict Verdict
		cause   Cause
		silence Silence
	}{
		{process.Result{End: process.OverTime}, TimeLimit, OneCase, ""},
		{process.Result{End: process.OverMemory}, MemoryLimit, OneCase, ""},
		{process.Result{End: process.Failed, StackOverflow: true}, RuntimeError, AnyInput, ""},
		{process.Result{End: process.Failed}, RuntimeError, AnyInput, Silent},
	} {
		solution := func(context.Context, File) (process.Result, error) { return test.result, nil }
		if shrunk := r.catch(t, solution, test.verdict, test.cause); shrunk.Silence != test.silence {
			t.Errorf("after %+v, the silence is %q", test.result, shrunk.Silence)
		}
	}
}

func TestTheFirstUntidyLineIsFound(t *testing.T) {
	for output, want := range map[string]*UntidyLine{
		"7\n-1\n":       nil,
		"7\n-1 \n":      {2, "-1 \n", "-1\n"},
		"7\n\n-1\n":     {2, "\n", "-1\n"},
		"7 -1\n":        {1, "7 -1\n", "7\n"},
		"7\n-1":         {2, "-1", "-1\n"},
		"7\n-1\n\n":     {3, "\n", ""},
		"\ufeff7\n-1\n": {1, "\ufeff7\n", "7\n"},
	} {
		trial := Trial{Result: process.Result{Output: []byte(output)}, Answers: []string{"7", "-1"}}
		if got := trial.firstUntidyLine(); !reflect.DeepEqual(got, want) {
			t.Errorf("in %q it is %+v", output, got)
		}
	}
}
