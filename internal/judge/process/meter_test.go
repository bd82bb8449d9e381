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
