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

// A meter adds up the work of all threads.
type meter struct {
	mutex  sync.Mutex
	report func(Progress)
	done   int64
	total  int64
}

func newMeter(p Plan, report func(Progress)) *meter {
	return &meter{report: report, total: p.Positions}
}

// A gauge measures one table. One that is only a step to the next has no work.
type gauge struct {
	*meter
	table         store.Table
	work, counted int64
	told          bool
}

// progressStep is the least work that is worth a report: a millisecond or so.
const progressStep = 1 << 18

// reach records that so much of the table is done, from 0 to 1.
func (g *gauge) reach(share float64) {
	if g.report == nil || g.work < 0 {
		return
	}
	counted := int64(share * float64(g.work))
	if share < 1 && g.told && counted-g.counted < progressStep {
		return
	}
	g.mutex.Lock()
	defer g.mutex.Unlock()
	g.done, g.counted, g.told = g.done+counted-g.counted, counted, true
	g.report(Progress{g.table, g.done, g.total})
}
