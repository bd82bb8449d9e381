package solvers

import (
	"context"
	"sync"
)

// A crew is the jobs that have come to help one search.
type crew struct {
	recalls []func()
	helping sync.WaitGroup
}

func (c *crew) dismiss() {
	for _, recall := range c.recalls {
		recall()
	}
	c.helping.Wait()
}

// recruit has the idle jobs help a seat's search, each with its own bound. Those that another
// search is waiting for are left to it, unless this one runs alone.
func (p *Pool) recruit(leader *seat, isAlone bool, helpers *crew) {
	p.mutex.Lock()
	defer p.mutex.Unlock()
	if !isAlone && (p.isClosed || p.waiting > 0) {
		return
	}
	db, maxPieces := leader.solver.db, leader.solver.maxPieces
	for _, s := range p.jobs {
		if s == leader || !claim(&s.isBusy) {
			continue
		}
		ctx, recall := context.WithCancel(context.Background())
		s.recall, helpers.recalls = recall, append(helpers.recalls, recall)
		helpers.helping.Go(func() {
			s.solver.boundBytes = s.memory.Bound
			s.solver.Guide(db, maxPieces)
			leader.solver.Help(ctx, s.solver.Bound)
			p.mutex.Lock()
			s.recall = nil
			p.mutex.Unlock()
			p.free(&s.isBusy)
		})
	}
}

func (p *Pool) recallHelpers() {
	for _, s := range p.jobs {
		if s.recall != nil {
			s.recall()
		}
	}
}
