package builder

import (
	"cmp"
	"context"
	"errors"
	"sync"
	"sync/atomic"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/exitgrid/exitgrid/builder/internal/bfs"
	"github.com/exitgrid/exitgrid/builder/internal/region"
	"github.com/exitgrid/exitgrid/internal/system/memory"
	"github.com/exitgrid/exitgrid/internal/table/catalogue"
	"github.com/exitgrid/exitgrid/internal/table/update"
	"github.com/exitgrid/exitgrid/store"
)

const (
	// saveEvery is the most that a finished table waits to be saved. A build that
	// is over sooner writes nothing but the database itself.
	saveEvery = 400 * time.Millisecond
	// progressStep is the least work that is worth a report: a millisecond or so.
	progressStep = 1 << 18
)

// run searches on the plan's threads while this goroutine does the writing.
func run(ctx context.Context, u *update.Update, plan Plan, report func(Progress)) error {
	searching, stop := context.WithCancel(ctx)
	defer stop()
	finished, ended := make(chan *catalogue.Built, len(plan.Tables)), make(chan error, 1)
	go func() {
		defer close(finished)
		ended <- plan.build(searching, u, report, finished)
	}()

	// Saving outlives a cancellation: that is when it matters.
	saving := context.WithoutCancel(ctx)
	if err := collect(saving, u, finished); err != nil {
		stop()
		return cmp.Or(err, <-ended)
	}
	err := <-ended
	if err == nil && plan.slowToPublish {
		err = u.Save(saving)
	}
	if err == nil {
		err = u.Publish(ctx)
	}
	if err != nil {
		_ = u.Save(saving) // the first error is the one to tell
	}
	return err
}

// collect adds tables to the update as they are finished, and saves them now and then.
func collect(ctx context.Context, u *update.Update, finished <-chan *catalogue.Built) error {
	ticker := time.NewTicker(saveEvery)
	defer ticker.Stop()
	for {
		var err error
		select {
		case built, more := <-finished:
			if !more {
				return nil
			}
			err = u.Add(built)
		case <-ticker.C:
			err = u.Save(ctx)
		}
		if err != nil {
			return err
		}
	}
}

// build runs the plan's stages, which are the small chains and then the large ones, and
// sends each table as it is finished. Each of a stage's builders reserves one region of
// memory, and takes chains until none is left.
func (p Plan) build(ctx context.Context, u *update.Update, report func(Progress), finished chan<- *catalogue.Built) error {
	progress := &tracker{report: report, total: p.Positions}
	for _, s := range p.stages {
		group, ctx := errgroup.WithContext(ctx)
		var taken atomic.Int32
		for range s.builders {
			group.Go(func() error {
				reserved, release, err := region.Reserve(s.region)
				if err != nil {
					if free := memory.Free(); 0 < free && free < p.Memory {
						return &MemoryError{s.largest(), p.Memory, free}
					}
					return err
				}
				defer release()
				b := bfs.Builder{
					Threads: s.threads, Region: reserved,
					Scratch: u.Scratch, Track: progress.track, Finished: finished,
				}
				for i := taken.Add(1); int(i) <= len(s.chains) && err == nil; i = taken.Add(1) {
					c := s.chains[i-1]
					err = b.BuildChain(ctx, c, c.Layout(s.region, s.threads))
				}
				return err
			})
		}
		if err := group.Wait(); errors.Is(err, bfs.ErrScratch) {
			return u.Unwritable(err)
		} else if err != nil {
			return err
		}
	}
	return nil
}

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
