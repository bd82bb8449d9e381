package crosscheck

import (
	"context"
	"io"
	"slices"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/exitgrid/exitgrid/game"
	"github.com/exitgrid/exitgrid/internal/app/report"
	"github.com/exitgrid/exitgrid/internal/app/terminal"
	"github.com/exitgrid/exitgrid/internal/dev/fixture"
	"github.com/exitgrid/exitgrid/internal/judge/process"
	"github.com/exitgrid/exitgrid/query"
	"github.com/exitgrid/exitgrid/store"
)

func TestAHuntFindsTheKindOfBoardThatIsSlow(t *testing.T) {
	db := fixture.Open(t, fixture.Build(t, store.Tables(4, 5, 3)...))
	// No order of boards that is fixed beforehand would put these first.
	isSlow := func(c query.Case) bool { return c.Position.Size() == 5 && c.Position.Pieces() == 3 && c.Detours() == 2 }
	for each, want := range map[time.Duration]struct {
		verdict Verdict
		saved   bool
	}{time.Millisecond: {Accepted, false}, 10 * time.Millisecond: {Accepted, true}, 20 * time.Millisecond: {TimeLimit, true}} {
		solution := simulated(func(cases []query.Case) (all time.Duration) {
			for _, c := range cases {
				if isSlow(c) {
					all += each
				}
			}
			return all
		})
		o := Options{Log: terminal.NewLog(io.Discard), Timeout: DefaultTimeout}
		r := newReport(o, Tables(db), Plan{Tables: db.Tables()})
		fixture.Check(t, r.hunt(t.Context(), Judge{Solution: solution}, db, patient))
		fixture.Check(t, r.finish(db))
		distinct := map[game.Position]bool{}
		for _, c := range r.Hunt.file.Cases {
			if distinct[c.Position] = true; !isSlow(c) {
				t.Fatalf("the file has %v", c)
			}
		}
		text := r.Text(report.Style{})
		if len(distinct) != game.ContestCases || r.Verdict != want.verdict || (len(r.Inputs("x")) > 0) != want.saved ||
			strings.Contains(text, "The ordinary files all passed") != (want.verdict == TimeLimit) {
			t.Errorf("at %v a board, %d are distinct, and the report is:\n%s", each, len(distinct), text)
		}
	}
}

func TestAProbeThatOutlastsTheHuntIsInItsFile(t *testing.T) {
	db := fixture.Open(t, fixture.Build(t, store.Tables(4, 4, 3)...))
	isEndless := func(c query.Case) bool { return c.Position.Pieces() == 3 && c.Detours() == 1 }
	synctest.Test(t, func(t *testing.T) {
		quick := simulated(func([]query.Case) time.Duration { return time.Millisecond })
		solution := func(ctx context.Context, file File) (process.Result, error) {
			if !slices.ContainsFunc(file.Cases, isEndless) {
				return quick(ctx, file)
			}
			select {
			case <-ctx.Done():
				return process.Result{}, ctx.Err()
			case <-time.After(DefaultTimeout):
				return process.Result{End: process.OverTime, Time: DefaultTimeout}, nil
			}
		}
		r := newReport(Options{Log: terminal.NewLog(io.Discard), Timeout: DefaultTimeout}, Tables(db), Plan{Tables: db.Tables()})
		if fixture.Check(t, r.hunt(t.Context(), Judge{Solution: solution}, db, huntTime)); r.Verdict != TimeLimit {
			t.Errorf("the verdict is %s", r.Verdict)
		}
	})
}
