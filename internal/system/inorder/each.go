package inorder

import (
	"context"
	"sync"
	"sync/atomic"
)

// Each hands items to at most so many workers, numbered from 0, a chunk at a time and in
// order, and returns when all are done. It is for work that has no results to put in order.
//
// The caller is worker 0. Items that fit in one chunk, even none, are always done, with
// no other goroutine. Of more than that, no chunk is begun once the context has ended.
func Each[T any](ctx context.Context, threads int, items []T, chunk int, do func(worker int, items []T)) {
	if len(items) <= chunk {
		do(0, items)
		return
	}
	var taken atomic.Int64
	work := func(worker int) {
		for ctx.Err() == nil {
			start := int(taken.Add(int64(chunk))) - chunk
			if start >= len(items) {
				return
			}
			do(worker, items[start:min(start+chunk, len(items))])
		}
	}
	var others sync.WaitGroup
	for worker := 1; worker < threads && worker*chunk < len(items); worker++ {
		others.Go(func() { work(worker) })
	}
	work(0)
	others.Wait()
}
