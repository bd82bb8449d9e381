// Package inorder runs tasks side by side and takes their results in order, so
// that the outcome does not depend on the number of threads.
package inorder

import (
	"context"
	"iter"
	"sync"
)

// Run gives each task to one of the workers, which are numbered from 0. The commit
// that work returns is called on the same worker, after those of all earlier tasks
// and never beside another. The first commit to fail ends the run, and with it
// the context of the work under way.
func Run[T any](ctx context.Context, workers int, tasks iter.Seq[T], work func(ctx context.Context, worker int, task T) (commit func() error)) error {
	ctx, cancel := context.WithCancelCause(ctx)
	defer cancel(nil)
	next, stop := iter.Pull(tasks)
	defer stop()

	// Each task waits for the channel that the one before it closes.
	var mutex sync.Mutex
	last := make(chan struct{})
	close(last)
	take := func() (task T, turn, done chan struct{}, ok bool) {
		mutex.Lock()
		defer mutex.Unlock()
		if task, ok = next(); ok {
			turn, last = last, make(chan struct{})
		}
		return task, turn, last, ok
	}
	serve := func(worker int) {
		for ctx.Err() == nil {
			task, turn, done, ok := take()
			if !ok {
				return
			}
			commit := work(ctx, worker, task)
			if <-turn; ctx.Err() == nil {
				if err := commit(); err != nil {
					cancel(err)
				}
			}
			close(done)
		}
	}
	var others sync.WaitGroup
	for worker := 1; worker < workers; worker++ {
		others.Go(func() { serve(worker) })
	}
	serve(0)
	others.Wait()
	return context.Cause(ctx)
}
