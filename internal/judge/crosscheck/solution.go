package crosscheck

import (
	"cmp"
	"context"
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"time"

	"github.com/exitgrid/exitgrid/game"
	"github.com/exitgrid/exitgrid/guided"
	"github.com/exitgrid/exitgrid/internal/app/answer"
	"github.com/exitgrid/exitgrid/internal/app/report"
	"github.com/exitgrid/exitgrid/internal/app/solvers"
	"github.com/exitgrid/exitgrid/internal/judge/process"
	"github.com/exitgrid/exitgrid/internal/judge/source"
	"github.com/exitgrid/exitgrid/internal/system/shell"
	"github.com/exitgrid/exitgrid/query"
	"github.com/exitgrid/exitgrid/solver"
)

// A Solution answers a file of cases.
type Solution func(ctx context.Context, file File) (process.Result, error)

// judge returns the Judge of a compiled source, or else of the command or the built-in solver.
func (o Options) judge(db *query.DB, program *source.Program, memory int64) Judge {
	j := Judge{Moves: o.Moves, Jobs: o.Jobs}
	switch {
	case program != nil:
		if j.Solution = underLimits(program.Run, o.Timeout, memory); program.Unoptimized != nil {
			j.Unoptimized = underLimits(program.Unoptimized.Run, o.Timeout, memory)
		}
	case len(o.Command) > 0:
		j.Solution = underLimits(process.Command{Words: o.Command}.Run, o.Timeout, memory)
	default:
		// These searches never wait, so more of them than cores would only take more memory.
		j.Jobs = min(j.Jobs, runtime.GOMAXPROCS(0))
		if !o.Guided {
			db = nil
		}
		j.Solution = BuiltIn(db, o.Moves, o.Timeout, max(o.Memory, 0))
	}
	return j
}

// outputLimit is a thousand times what the answers of 200 cases take.
const outputLimit = 1 << 20

func underLimits(run func(context.Context, []byte, process.Limits) (process.Result, error), timeout time.Duration, memory int64) Solution {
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

// whyNotStarted adds advice to the error of a command that could not be started.
func (o Options) whyNotStarted(err error) error {
	if _, notStarted := errors.AsType[*process.StartError](err); !notStarted || o.Source != nil {
		return err
	}
	program := o.Command[0]
	_, missing := os.Stat(program)
	switch word := shell.Quote(program); {
	case missing != nil && strings.Contains(program, " "):
		return report.Advise(err, "There is no shell: give the program and its arguments as separate words, without quotes.")
	case missing != nil:
		return report.Advise(err, "Check its name, as in: exitgrid crosscheck -- ./solution")
	case source.Is(program):
		return report.Advise(err, "A source goes by itself, with no --, as in: exitgrid crosscheck "+word)
	case filepath.Base(program) == program && errors.Is(err, exec.ErrNotFound) && (process.IsProgram("./"+program) || filepath.Ext(program) == ""):
		return report.Advise(err, "For a program in this folder, write ./"+program)
	case !slices.Contains([]string{"", ".exe", ".out"}, filepath.Ext(program)):
		err = &source.UnknownLanguageError{Path: program}
	}
	return report.Advise(err, "Compile it yourself, and put the command that runs it after --, as in: exitgrid crosscheck -- java -jar solution.jar")
}
