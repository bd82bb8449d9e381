package builder

import (
	"sync"

	"github.com/exitgrid/exitgrid/store"
)

// Progress says how far a build has got. Work is counted in positions.
type Progress struct {
	Table       store.Table // the one just worked on
	Done, Total int64
}

// progressStep is the least work that is worth a report: a millisecond or so.
const progressStep = 1 << 18

// A tracker adds up the progress of tables that are built side by side.
type tracker struct {
	mutex       sync.Mutex
	report      func(Progress)
	done, total int64
}

// track returns the function that is told what fraction of one table is done.
func (t *tracker) track(table store.Table, positions int64) func(fraction float64) {
	reported, first := int64(0), true
	return func(fraction float64) {
		done := int64(fraction * float64(positions))
		if t.report == nil || fraction < 1 && !first && done-reported < progressStep {
			return
		}
		t.mutex.Lock()
		defer t.mutex.Unlock()
		t.done, reported, first = t.done+done-reported, done, false
		t.report(Progress{table, t.done, t.total})
	}
}
