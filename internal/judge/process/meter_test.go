package process

import (
	"testing"
	"time"
)

func TestWhatIsCharged(t *testing.T) {
	const ms = time.Millisecond
	for name, test := range map[string]struct {
		gap, cpu time.Duration // between samples
		runnable bool
		want     time.Duration // after a hundred samples
	}{
		"work":                          {gap: 10 * ms, cpu: 10 * ms, runnable: true, want: 1000 * ms},
		"work on an eighth of a core":   {gap: 8 * ms, cpu: ms, runnable: true, want: 100 * ms},
		"work on four cores":            {gap: 10 * ms, cpu: 40 * ms, runnable: true, want: 1000 * ms},
		"sleep":                         {gap: 10 * ms, want: 1000 * ms},
		"sleep, with the judge stopped": {gap: time.Hour, want: 5000 * ms},
	} {
		var m meter
		for i := range time.Duration(100) {
			m.add(sample{cpu: (i + 1) * test.cpu, runnable: test.runnable}, m.looked.Add(test.gap))
		}
		if m.charged() != test.want {
			t.Errorf("%s is charged %v", name, m.charged())
		}
	}
}

func TestAPeakIsToldOnlyIfItWasSeen(t *testing.T) {
	for name, test := range map[string]struct {
		seen, peak, want int64 // seen is the milliseconds of the last sample, in a run of 100
	}{
		"watched throughout": {90, 5 << 20, 5 << 20},
		"seen at its start":  {10, 5 << 20, 0},
		"seen while loading": {90, 16 << 10, 0},
	} {
		var m meter
		m.add(sample{peak: test.peak}, m.began.Add(time.Duration(test.seen)*time.Millisecond))
		if m.add(sample{}, m.began.Add(100*time.Millisecond)); m.knownPeak() != test.want {
			t.Errorf("%s, its peak is %d", name, m.knownPeak())
		}
	}
}

func TestAPeakIsToldOfASmallProgramThatWaitedLongToEnd(t *testing.T) {
	var m meter
	m.add(sample{peak: 900 << 10, cpu: time.Second, runnable: true}, m.began.Add(time.Second))
	if m.add(sample{cpu: time.Second, runnable: true}, m.began.Add(time.Minute)); m.knownPeak() != 900<<10 {
		t.Errorf("its peak is %d", m.knownPeak())
	}
}
