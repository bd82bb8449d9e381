// Package inorder runs tasks side by side and takes their results in order, so
// that the outcome does not depend on the number of threads.
package inorder

import (
	"context"
	"iter"
	"sync"
)

// Slots returns the most tasks that so many threads have begun and not yet committed.
// There are more than threads, so that one that is done early need not wait.
func Slots(threads int) int { return 2*threads - 1 }

// Run gives each task a thread and a slot, numbered from 0, that is the task's alone
// until it is committed. The commit that work returns is called after those of all
// earlier tasks, and never beside another. The first commit to fail ends the run, and
// with it the context of the work under way.
func Run[T any](ctx context.Context, threads int, tasks iter.Seq[T], work func(ctx context.Context, slot int, task T) (commit func() error)) error {
	ctx, cancel := context.WithCancelCause(ctx)
	defer cancel(nil)
	schedule(ctx, threads, Slots(max(threads, 1)), tasks, func(slot int, task T) func() {
		commit := work(ctx, slot, task)
		return func() {
			if ctx.Err() != nil {
				return
			}
			if err := commit(); err != nil {
				cancel(err)
			}
		}
	})
	return context.Cause(ctx)
}

// lookAhead is how many of a Stream's tasks may be begun or done while an earlier one is
// not. One hard task among many easy ones then leaves no thread idle.
const lookAhead = 1024

// Stream does tasks on so many threads, and yields the results in order,
// each as soon as it and those before it are done. It calls beforeWait after a result
// whose successor is not ready.
//
// Once the context has ended it begins no task, but still yields the results of those
// begun. Tasks that may wait, as for a keyboard, must end with the context they are given.
func Stream[T, R any](ctx context.Context, threads int, tasks func(context.Context) iter.Seq[T],
	work func(context.Context, T) R, beforeWait func(),
) iter.Seq[R] {
	return func(yield func(R) bool) {
		ctx, cancel := context.WithCancel(ctx)
		defer cancel()
		results := make(chan R, lookAhead)
		go func() {
			defer close(results)
			schedule(ctx, threads, max(lookAhead, Slots(threads)), tasks(ctx), func(_ int, task T) func() {
				result := work(ctx, task)
				return func() { results <- result }
			})
		}()
		wanted := true
		for result := range results {
			if wanted = wanted && yield(result); !wanted {
				cancel() // and wait for the work under way
			} else if len(results) == 0 {
				beforeWait()
			}
		}
	}
}

// schedule begins tasks until the context ends, and commits in order all that it began.
func schedule[T any](ctx context.Context, threads, slots int, tasks iter.Seq[T], work func(slot int, task T) (commit func())) {
	next, stop := iter.Pull(tasks)
	defer stop()

	q := newQueue(slots)
	var taking sync.Mutex
	take := func() (task T, number, slot int, ok bool) {
		taking.Lock()
		defer taking.Unlock()
		// A thread that finds no task keeps its slot, and ends. There are as many slots as threads, or more.
		number, slot = q.begin()
		if ctx.Err() == nil {
			task, ok = next()
		}
		return task, number, slot, ok
	}
	serve := func() {
		for task, number, slot, ok := take(); ok; task, number, slot, ok = take() {
			q.end(number, slot, work(slot, task))
		}
	}
	var others sync.WaitGroup
	for range threads - 1 {
		others.Go(serve)
	}
	serve()
	others.Wait()
}

// A queue holds the tasks that are begun and not yet committed.
type queue struct {
	mutex            sync.Mutex
	freed            sync.Cond
	free             []int // slots; the one used last is on top, and still in the cache
	ended            []ended
	begun, committed int
}

type ended struct {
	slot   int
	commit func()
}

func newQueue(slots int) *queue {
	q := &queue{ended: make([]ended, slots)}
	for slot := range slots {
		q.free = append(q.free, slots-1-slot)
	}
	q.freed.L = &q.mutex
	return q
}

// begin waits for a free slot, and gives it to the next task.
func (q *queue) begin() (number, slot int) {
	q.mutex.Lock()
	defer q.mutex.Unlock()
	for len(q.free) == 0 {
		q.freed.Wait()
	}
	last := len(q.free) - 1
	slot, q.free = q.free[last], q.free[:last]
	q.begun++
	return q.begun - 1, slot
}

// end leaves a commit for its turn. The thread that ends the earliest task makes that
// commit, and all that are waiting behind it.
func (q *queue) end(number, slot int, commit func()) {
	q.mutex.Lock()
	defer q.mutex.Unlock()
	q.ended[number%len(q.ended)] = ended{slot, commit}
	if number != q.committed {
		return
	}
	for e := &q.ended[number%len(q.ended)]; e.commit != nil; e = &q.ended[q.committed%len(q.ended)] {
		q.mutex.Unlock()
		e.commit()
		q.mutex.Lock()
		q.free, e.commit = append(q.free, e.slot), nil
		q.committed++
		q.freed.Signal()
	}
}
