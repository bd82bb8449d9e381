package crosscheck

import (
	"cmp"
	"context"
	"errors"
	"runtime"
	"time"

	"github.com/exitgrid/exitgrid/game"
	"github.com/exitgrid/exitgrid/guided"
	"github.com/exitgrid/exitgrid/internal/app/answer"
	"github.com/exitgrid/exitgrid/internal/app/report"
	"github.com/exitgrid/exitgrid/internal/app/solvers"
	"github.com/exitgrid/exitgrid/internal/judge/process"
	"github.com/exitgrid/exitgrid/internal/judge/source"
	"github.com/exitgrid/exitgrid/query"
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

// BuiltIn returns the Solution of package solver, which prints the moves too if it is asked.
// Any guide's tables of fewer pieces than a case bound its search. A timeout of 0 is no limit.
func BuiltIn(guide *query.DB, moves bool, timeout time.Duration, memory int64) Solution {
	// A job has a bound for each number of pieces.
	jobs, bound := runtime.GOMAXPROCS(0), cmp.Or(memory/game.MaxOnBoard, guided.DefaultMaxMemory)
	pool := solvers.New(jobs, solvers.Memory{Bound: int64(jobs) * bound, Search: int64(jobs) * cmp.Or(memory, solver.DefaultMaxMemory)})
	return func(ctx context.Context, file File) (r process.Result, err error) {
		began, limited := time.Now(), ctx
		if timeout > 0 {
			var cancel func()
			limited, cancel = context.WithTimeout(ctx, timeout)
			defer cancel()
		}
		_, err = pool.RunInShare(limited, solvers.NoGame, func(by *solvers.Solver) error {
			for _, c := range file.Cases {
				if guide != nil {
					by.Guide(guide, min(max(c.Position.Pieces()-1, 0), guided.Pieces))
				}
				distance, line, err := answer.Search(limited, &by.Solver, c.Position, moves)
				if err != nil {
					return err
				}
				r.Output = report.AppendText(r.Output, distance, line)
			}
			return nil
		})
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
