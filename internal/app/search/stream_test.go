package search

import (
	"context"
	"slices"
	"testing"
)

func TestOneSlowTaskHoldsUpNoJobAndNoOrder(t *testing.T) {
	tasks := make([]int, 100)
	for i := range tasks {
		tasks[i] = i
	}
	lastDone := make(chan struct{})
	work := func(_ context.Context, _, task int) int {
		switch task {
		case 0:
			<-lastDone
		case len(tasks) - 1:
			close(lastDone)
		}
		return task
	}
	if got := slices.Collect(Stream(t.Context(), 2, slices.Values(tasks), work, func() {})); !slices.Equal(got, tasks) {
		t.Errorf("the results are %v", got)
	}
}

func TestAnEndedStreamYieldsWhatWasBegunAndLeavesItsSource(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	keyboard := func(yield func(string) bool) {
		_ = yield("done") && yield("cut short") && yield("never begun")
		<-t.Context().Done()
	}
	work := func(ctx context.Context, _ int, task string) string {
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
