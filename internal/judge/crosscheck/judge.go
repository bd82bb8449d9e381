package crosscheck

import (
	"context"
	"errors"

	"github.com/exitgrid/exitgrid/internal/system/inorder"
)

// A Judge tries one solution.
type Judge struct {
	Solution Solution
	// Unoptimized, if not nil, is the same solution built so that a missing return does no harm.
	Unoptimized Solution
	Moves       bool // each answer is a line with a best win, and not only its length
	Jobs        int  // files at a time
}

var errEnough = errors.New("no more files are wanted")

// Run tries a plan's files for as long as onTrial says to go on. It calls onTrial in the
// plan's order, however many files are run at a time.
func (j Judge) Run(ctx context.Context, plan Plan, onTrial func(Trial) (goOn bool)) error {
	type task struct {
		File
		err error
	}
	tasks := func(yield func(task) bool) {
		for file, err := range plan.Files {
			if !yield(task{file, err}) {
				return
			}
		}
	}
	err := inorder.Run(ctx, max(j.Jobs, 1), tasks, func(ctx context.Context, _ int, task task) func() error {
		var t Trial
		if task.err == nil {
			t, task.err = j.try(ctx, task.File)
		}
		return func() error {
			if task.err == nil && !onTrial(t) {
				return errEnough
			}
			return task.err
		}
	})
	if errors.Is(err, errEnough) {
		return nil
	}
	return err
}
