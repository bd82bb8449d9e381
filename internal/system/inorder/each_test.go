package inorder

import (
	"context"
	"slices"
	"sync/atomic"
	"testing"
)

func TestEachDoesEveryItemOnceAndSharesNoWorker(t *testing.T) {
	const threads, chunk = 3, 4
	for count := range 30 {
		visits := make([]int, count)
		var busy [threads]atomic.Bool
		Each(t.Context(), threads, visits, chunk, func(worker int, items []int) {
			if busy[worker].Swap(true) || len(items) > chunk {
				t.Errorf("worker %d was in use, or was given %d items", worker, len(items))
			}
			for i := range items {
				items[i]++
			}
			busy[worker].Store(false)
		})
		if !slices.Equal(visits, slices.Repeat([]int{1}, count)) {
			t.Errorf("the visits of %d items are %v", count, visits)
		}
	}
}

func TestEachBeginsNoChunkAfterItsContextEnds(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	var done []int
	Each(ctx, 1, []int{0, 1, 2, 3, 4}, 2, func(_ int, items []int) {
		done = append(done, items...)
		cancel()
	})
	if !slices.Equal(done, []int{0, 1}) {
		t.Errorf("did %v", done)
	}
}
