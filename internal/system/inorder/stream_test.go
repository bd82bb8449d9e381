package inorder

import (
	"context"
	"iter"
	"slices"
	"testing"
)

func TestOneSlowTaskHoldsUpNoThreadAndNoOrder(t *testing.T) {
	tasks := make([]int, 100)
	for i := range tasks {
		tasks[i] = i
	}
	source := func(context.Context) iter.Seq[int] { return slices.Values(tasks) }
	lastDone := make(chan struct{})
	work := func(_ context.Context, task int) int {
		switch task {
		case 0:
			<-lastDone
		case len(tasks) - 1:
			close(lastDone)
		}
		return task
	}
	if got := slices.Collect(Stream(t.Context(), 2, source, work, func() {})); !slices.Equal(got, tasks) {
		t.Errorf("the results are %v", got)
	}
}

func TestAnEndedStreamYieldsWhatWasBegun(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	keyboard := func(ctx context.Context) iter.Seq[string] {
		return func(yield func(string) bool) {
			_ = yield("done") && yield("cut short") && yield("never begun")
			<-ctx.Done()
		}
	}
	work := func(ctx context.Context, task string) string {
		if task == "cut short" {
			cancel()
			<-ctx.Done()
		}
		return task
	}
	if got := slices.Collect(Stream(ctx, 1, keyboard, work, func() {})); !slices.Equal(got, []string{"done", "cut short"}) {
		t.Errorf("the results are %q", got)
	}
}

func TestLeavingAStreamEndsItsWorkAndItsWaitingSource(t *testing.T) {
	keyboard := func(ctx context.Context) iter.Seq[int] {
		return func(yield func(int) bool) {
			_ = yield(0) && yield(1)
			<-ctx.Done()
		}
	}
	begun, ended := make(chan struct{}), false
	work := func(ctx context.Context, task int) int {
		if task == 1 {
			close(begun)
			<-ctx.Done()
			ended = true
		}
		return task
	}
	for range Stream(t.Context(), 3, keyboard, work, func() {}) {
		<-begun
		break
	}
	if !ended {
		t.Error("the stream returned while its work went on")
	}
}
