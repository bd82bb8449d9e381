package terminal

import (
	"strings"
	"testing"
	"testing/synctest"
	"time"
	"unicode/utf8"
)

func TestTheBarEstimatesOnlyWhatItKnowsAndLeavesNothing(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		const columns = 60
		var out strings.Builder
		log := &Log{out: &out, columns: func() int { return columns }}
		p := log.Progress("building", "position")
		for _, step := range []struct {
			after   time.Duration
			done    int64
			subject time.Month
			want    string
		}{
			{0, 0, time.September, "building September   0% |          |"},
			{100 * time.Millisecond, 1000, time.May, "building May         1% |          |"},
			{900 * time.Millisecond, 10000, time.May, "building May, 10k/s, 9s left  10% |█         |"},
			{8 * time.Second, 99000, time.September, "building September, 11k/s, 1s left  99% |█████████ |"},
			{time.Second, 100000, time.May, " 100% |██████████|"},
		} {
			time.Sleep(step.after) // on synctest's clock
			out.Reset()
			if p.Update(step.subject, step.done, 100000); !strings.Contains(out.String(), oneColumnEach(step.want)) || strings.Contains(out.String(), "0s") {
				t.Errorf("got %q, want %q", out.String(), step.want)
			}
		}
		drawn := utf8.RuneCountInString(strings.TrimPrefix(out.String(), "\r"))
		out.Reset()
		log.ClearStatus()
		if blank := strings.Trim(out.String(), "\r"); strings.TrimSpace(blank) != "" || len(blank) < drawn || len(blank) >= columns {
			t.Errorf("%q follows a frame of %d columns", out.String(), drawn)
		}
	})
}

func TestAStatusNeverWrapsAndGivesWayToANote(t *testing.T) {
	var out strings.Builder
	log := &Log{out: &out, columns: func() int { return 5 }}
	status := Status{Log: log}
	status.Show(func() string { return "on 6×6" })
	log.Note("\x1b")
	if want := oneColumnEach("\r 6×6\r    \rexitgrid: \\x1b\n"); out.String() != want {
		t.Errorf("got %q, want %q", out.String(), want)
	}
}

func TestALogFileGetsAPlainLineNowAndThen(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var out strings.Builder
		p := NewLog(&out).Progress("checking", "case")
		for done := range int64(4) {
			p.Update(nil, done, 4)
			time.Sleep(lineEvery / 2) // on synctest's clock
		}
		if want := "checking (0% of 4 cases)\nchecking (50% of 4 cases)\n"; out.String() != want {
			t.Errorf("got %q, want %q", out.String(), want)
		}
	})
}
