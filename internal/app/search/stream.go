package search

import (
	"context"
	"iter"
	"sync"
)

// lookAhead is how many tasks may be begun or done while an earlier one is not. One
// hard case among many easy ones then leaves no job idle.
const lookAhead = 1024

// Stream gives each task to one of some jobs, which are numbered from 0, and yields the
// results in order, each as soon as it and those before it are done. It calls beforeWait
// whenever the next is not ready.
//
// Once the context has ended it begins no task, and yields only the results of those
// begun. It waits for them, but not for the source of the tasks, which may be a keyboard.
func Stream[T, R any](ctx context.Context, jobs int, tasks iter.Seq[T], work func(ctx context.Context, job int, task T) R, beforeWait func()) iter.Seq[R] {
	type order struct {
		task   T
		result chan R
	}
	return func(yield func(R) bool) {
		var working sync.WaitGroup
		defer working.Wait()
		ctx, cancel := context.WithCancel(ctx)
		defer cancel()

		orders, results := make(chan order, lookAhead), make(chan chan R, lookAhead)
		go func() {
			defer close(orders)
			defer close(results)
			for task := range tasks {
				o := order{task, make(chan R, 1)}
				if !send(ctx, results, o.result) || !send(ctx, orders, o) {
					return
				}
			}
		}()
		for job := range jobs {
			working.Go(func() {
				for o, ok := receive(ctx, orders); ok && ctx.Err() == nil; o, ok = receive(ctx, orders) {
					o.result <- work(ctx, job, o.task)
				}
			})
		}
		for {
			if len(results) == 0 {
				beforeWait()
			}
			next, ok := receive(ctx, results)
			if !ok {
				return
			}
			if len(next) == 0 {
				beforeWait()
			}
			result, ok := receive(ctx, next)
			if !ok {
				working.Wait()
				result, ok = receive(ctx, next)
			}
			if !ok || !yield(result) {
				return
			}
		}
	}
}

func send[T any](ctx context.Context, to chan<- T, value T) bool {
	select {
	case to <- value:
		return true
	case <-ctx.Done():
		return false
	}
}

// receive prefers a value that is ready to the end of the context.
func receive[T any](ctx context.Context, from <-chan T) (value T, ok bool) {
	select {
	case value, ok = <-from:
		return value, ok
	default:
	}
	select {
	case value, ok = <-from:
	case <-ctx.Done():
	}
	return value, ok
}
