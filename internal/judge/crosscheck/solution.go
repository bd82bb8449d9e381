package crosscheck

import (
	"context"
	"errors"
	"sync"
	"time"

	"github.com/exitgrid/exitgrid/game"
	"github.com/exitgrid/exitgrid/internal/app/answer"
	"github.com/exitgrid/exitgrid/internal/app/report"
	"github.com/exitgrid/exitgrid/internal/judge/process"
	"github.com/exitgrid/exitgrid/internal/judge/source"
	"github.com/exitgrid/exitgrid/solver"
)

// A Solution answers a file of cases.
type Solution func(ctx context.Context, file File) (process.Result, error)

// outputLimit is a thousand times what the answers of 200 cases take.
const outputLimit = 1 << 20

// Program returns the Solution that runs a command. A memory of 0 is no limit.
func Program(command []string, timeout time.Duration, memory int64) Solution {
	return underLimits(timeout, memory, func(ctx context.Context, input []byte, limits process.Limits) (process.Result, error) {
		return process.Run(ctx, command, input, limits)
	})
}

// Compiled is Program for a compiled source. Of no program it returns no Solution.
func Compiled(program *source.Program, timeout time.Duration, memory int64) Solution {
	if program == nil {
		return nil
	}
	return underLimits(timeout, memory, program.Run)
}

func underLimits(timeout time.Duration, memory int64, run func(context.Context, []byte, process.Limits) (process.Result, error)) Solution {
	return func(ctx context.Context, file File) (process.Result, error) {
		input, err := file.Input()
		if err != nil {
			return process.Result{}, err
		}
		// Only a file that is passed as it is can be longer than the contest's.
		output := outputLimit * (1 + max(len(file.Cases)-1, 0)/game.ContestCases)
		return run(ctx, input, process.Limits{Time: timeout, Memory: memory, Output: output})
	}
}

// BuiltIn returns the Solution of package solver, which prints the moves too if it
// is asked. newSolver gives the Solver for so many pieces. A timeout of 0 is no limit.
func BuiltIn(newSolver func(pieces int) *solver.Solver, moves bool, timeout time.Duration) Solution {
	type solvers [game.MaxOnBoard + 1]*solver.Solver
	idle := sync.Pool{New: func() any { return new(solvers) }}
	return func(ctx context.Context, file File) (r process.Result, err error) {
		began, limited := time.Now(), ctx
		if timeout > 0 {
			var cancel func()
			limited, cancel = context.WithTimeout(ctx, timeout)
			defer cancel()
		}
		own := idle.Get().(*solvers)
		defer idle.Put(own)
		for _, c := range file.Cases {
			pieces := c.Position.Pieces()
			if own[pieces] == nil {
				own[pieces] = newSolver(pieces)
			}
			distance, line, failed := answer.Search(limited, own[pieces], c.Position, moves)
			if err = failed; err != nil {
				break
			}
			r.Output = report.AppendText(r.Output, distance, line)
		}
		switch r.Time = time.Since(began); {
		case errors.Is(err, solver.ErrMemory):
			r.End = process.OverMemory
		case errors.Is(err, context.DeadlineExceeded):
			r.End = process.OverTime
		case err != nil:
			return r, err
		}
		return r, ctx.Err()
	}
}
