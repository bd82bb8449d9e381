package builder

import (
	"cmp"
	"context"
	"sync/atomic"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/exitgrid/exitgrid/internal/system/memory"
	"github.com/exitgrid/exitgrid/internal/table/kernel"
	"github.com/exitgrid/exitgrid/store"
)

const (
	// saveEvery is the most that a finished table waits to be saved. A build that
	// is over sooner writes nothing but the database itself.
	saveEvery = 400 * time.Millisecond
	// slowToPublish is a size of database that may take longer than saveEvery to write.
	slowToPublish = 64 << 20
)

// run searches on the plan's threads while this goroutine does the writing.
func run(ctx context.Context, plan Plan, update *store.Update, report func(Progress)) error {
	searching, stop := context.WithCancel(ctx)
	defer stop()
	finished, ended := make(chan *store.Built, len(plan.Tables)), make(chan error, 1)
	go func() {
		defer close(finished)
		ended <- plan.search(searching, kernel.Chosen(), newMeter(plan, report), finished)
	}()

	// Saving outlives a cancellation: that is when it matters.
	saving := context.WithoutCancel(ctx)
	var err error
	if len(plan.Tables) > 0 {
		err = update.Prepare()
	}
	if err == nil {
		err = collect(saving, update, finished)
	}
	if err != nil {
		stop()
		return cmp.Or(err, <-ended)
	}
	err = <-ended
	if err == nil && plan.Bytes > slowToPublish {
		err = update.Save(saving)
	}
	if err == nil {
		err = update.Publish(ctx)
	}
	if err != nil {
		_ = update.Save(saving) // the first error is the one to tell
	}
	return err
}

func collect(ctx context.Context, update *store.Update, finished <-chan *store.Built) error {
	ticker := time.NewTicker(saveEvery)
	defer ticker.Stop()
	for {
		var err error
		select {
		case built, more := <-finished:
			if !more {
				return nil
			}
			err = update.Add(built)
		case <-ticker.C:
			err = update.Save(ctx)
		}
		if err != nil {
			return err
		}
	}
}

// search builds the plan's tables, and sends each as it is finished.
func (p Plan) search(ctx context.Context, k kernel.Kernel, m *meter, finished chan<- *store.Built) error {
	for _, s := range p.stages {
		lanes, laneCtx := errgroup.WithContext(ctx)
		var taken atomic.Int32
		for range s.lanes {
			lanes.Go(func() error {
				region, err := memory.Reserve(s.region)
				if err != nil {
					if free := memory.Free(); 0 < free && free < p.Memory {
						return &MemoryError{s.largest(), p.Memory, free}
					}
					return err
				}
				defer region.Release()
				l := newLane(p.path, k, m, s.threads)
				for i := taken.Add(1); int(i) <= len(s.chains) && err == nil; i = taken.Add(1) {
					err = l.build(laneCtx, s.chains[i-1], region.Bytes()[:s.region], finished)
				}
				return err
			})
		}
		if err := lanes.Wait(); err != nil {
			return err
		}
	}
	return nil
}
