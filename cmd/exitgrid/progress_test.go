package main

import (
	"strings"
	"testing"
	"time"
	"unicode/utf8"
)

func TestTheBarEstimatesOnlyWhatItKnowsAndLeavesNothing(t *testing.T) {
	const columns = 60
	var out strings.Builder
	now := time.Unix(1e9, 0)
	p := &progress{verb: "building", out: &out, now: func() time.Time { return now }, columns: func() int { return columns }}
	for _, step := range []struct {
		after   time.Duration
		done    int64
		subject time.Month
		want    string
	}{
		{0, 0, time.September, "building September  "},
		{100 * time.Millisecond, 1000, time.May, "building May  "},
		{900 * time.Millisecond, 10000, time.May, "building May, 10k/s, 9s left"},
		{8 * time.Second, 99000, time.September, "building September, 11k/s, 1s left"},
	} {
		now = now.Add(step.after)
		out.Reset()
		if p.update(step.subject, step.done, 100000); !strings.Contains(out.String(), step.want) || strings.Contains(out.String(), "0s") {
			t.Errorf("got %q, want %q", out.String(), step.want)
		}
	}
	frames := strings.Split(out.String(), "\r")
	drawn := utf8.RuneCountInString(frames[len(frames)-1])
	out.Reset()
	p.end()
	if blank := strings.Trim(out.String(), "\r"); strings.TrimSpace(blank) != "" || len(blank) < drawn || len(blank) >= columns {
		t.Errorf("%q follows a frame of %d columns", out.String(), drawn)
	}
}
