package crosscheck

import (
	"context"
	"io"
	"strings"
	"testing"

	"github.com/exitgrid/exitgrid/game"
	"github.com/exitgrid/exitgrid/internal/app/answer"
	"github.com/exitgrid/exitgrid/internal/app/database"
	"github.com/exitgrid/exitgrid/internal/app/oracle"
	"github.com/exitgrid/exitgrid/internal/app/report"
	"github.com/exitgrid/exitgrid/internal/app/scope"
	"github.com/exitgrid/exitgrid/internal/app/terminal"
	"github.com/exitgrid/exitgrid/internal/dev/fixture"
	"github.com/exitgrid/exitgrid/internal/judge/process"
	"github.com/exitgrid/exitgrid/query"
	"github.com/exitgrid/exitgrid/solver"
	"github.com/exitgrid/exitgrid/store"
)

// The solution looks its answers up in tables that the check does not have, and is wrong
// only where six pieces or more take eight detours or more.
func TestAFailurePastTheTablesIsFoundAndShrunk(t *testing.T) {
	whole := fixture.Open(t, fixture.Build(t, append(store.Tables(2, 4, 7), store.Tables(5, 5, 6)...)...))
	tables := database.Find(fixture.Build(t, store.Tables(2, 5, 5)...), func(string) {})
	defer tables.Close()
	searcher := (&answer.Source{Tables: tables, Log: terminal.NewLog(io.Discard)}).Searcher(2)
	judge := Judge{Jobs: 2, Solution: func(_ context.Context, file File) (r process.Result, _ error) {
		for _, c := range file.Cases {
			distance, err := whole.Distance(c.Position)
			if err != nil {
				return r, err
			}
			if c.Position.Pieces() >= 6 && c.Position.Detours(distance) >= 8 {
				distance += 2
			}
			r.Output = report.AppendText(r.Output, distance, nil)
		}
		return r, nil
	}}
	plan, err := Climbed(t.Context(), searcher, scope.Scope{Size: scope.Span{Min: 5, Max: 5}, Pieces: scope.Span{Min: 6, Max: 6}}, 40, 0, 1)
	fixture.Check(t, err)
	outcome, err := untilFailure(t.Context(), judge, plan)
	if err != nil || outcome.Failure == nil {
		t.Fatalf("no failure: %v", err)
	}
	// With no pieces allowed in smaller shapes, only the small steps shrink it.
	shrunk, err := judge.Shrink(t.Context(), searcher, outcome.Failure.found, 0, patient)
	if err != nil || shrunk.Cause != OneCase {
		t.Fatalf("shrunk to %v, %v", shrunk.Cause, err)
	}
	c := shrunk.Cases[0]
	if want, _ := whole.Distance(c.Position); c.Distance != want || c.Detours() < 8 {
		t.Errorf("shrunk to %v, whose distance is %d", c, want)
	}
	steps := 0
	for next := range simpler(t.Context(), Tables(whole), c.Position) {
		if steps++; next.Position.Pieces() == 6 && next.Detours() >= 8 {
			t.Errorf("%v is simpler than %v, and fails too", next, c)
		}
	}
	outcome.reference, outcome.shrunk = searcher, shrunk
	err = outcome.finish(whole)
	text := outcome.Text(report.Style{})
	if _, line, _ := whole.Line(c.Position); err != nil || steps == 0 || !strings.Contains(text, "best line: "+report.Join[game.Move](line, " ")) {
		t.Errorf("after %d simpler starts, the report is %v\n%s", steps, err, text)
	}
}

// outOfMemory knows distances, but any further search passes its limit.
type outOfMemory struct{ Reference }

func (outOfMemory) Consult(context.Context, game.Position, func(oracle.Oracle) error) error {
	return report.Advise(solver.ErrMemory, "Raise --max-memory.")
}

func TestAVerdictStandsWhereTheMemoryIsTooLittleForALine(t *testing.T) {
	db := fixture.Open(t, fixture.Build(t, store.Tables(3, 3, 2)...))
	file := File{Cases: []query.Case{{Position: fixture.Position(t, "x2o/ooo/oo1"), Distance: 7}}}
	wrong := Trial{File: file, Verdict: WrongAnswer, Answers: []string{"9"}}
	r := newReport(Options{}, outOfMemory{Tables(db)}, Plan{})
	r.add(wrong)
	r.shrunk = Shrunk{Trial: wrong, Cause: OneCase}
	fixture.Check(t, r.finish(db))
	if text := r.Text(report.Style{}); !strings.HasPrefix(text, "WA") || !strings.Contains(text, "expected: 7") || strings.Contains(text, "best line:") {
		t.Errorf("the report is\n%s", text)
	}
}
