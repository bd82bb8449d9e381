package inorder

import (
	"context"
	"errors"
	"slices"
	"testing"
)

func TestCommitsAreInOrderAndStopAtTheFirstFailure(t *testing.T) {
	failure := errors.New("failure")
	var committed []int
	done := []chan struct{}{make(chan struct{}), make(chan struct{}), make(chan struct{}), make(chan struct{})}
	err := Run(t.Context(), 4, slices.Values([]int{0, 1, 2, 3, 4, 5, 6, 7}), func(ctx context.Context, _, task int) func() error {
		if task > 4 {
			<-ctx.Done()
		}
		if task < 3 {
			<-done[task+1] // the later ones finish first
		}
		if task < 4 {
			defer close(done[task])
		}
		return func() error {
			if committed = append(committed, task); task == 4 {
				return failure
			}
			return nil
		}
	})
	if !errors.Is(err, failure) || !slices.Equal(committed, []int{0, 1, 2, 3, 4}) {
		t.Errorf("committed %v, %v", committed, err)
	}
}
