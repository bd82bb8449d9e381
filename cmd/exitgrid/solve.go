package main

import (
	"errors"
	"fmt"

	"github.com/spf13/cobra"

	"github.com/exitgrid/exitgrid/game"
	"github.com/exitgrid/exitgrid/solver"
)

func (a *app) solveCommand() *cobra.Command {
	var out answers
	var s solver.Solver
	cmd := &cobra.Command{
		Use:   "solve [FILE|-|POSITION]...",
		Short: "Answer cases by search, with no database",
		Long:  "Answer cases by A* search. It reads and prints what query does, and needs no\ndatabase.\n\n" + answersHelp,
		Example: `  exitgrid solve < cases.in
  exitgrid solve --moves x2o/ooo/oo1`,
		RunE: func(cmd *cobra.Command, args []string) error {
			return out.run(args, func(p game.Position) (distance int, line []game.Move, err error) {
				if out.moves {
					distance, line, err = s.Line(cmd.Context(), p)
				} else {
					distance, err = s.Distance(cmd.Context(), p)
				}
				if err != nil {
					err = fmt.Errorf("%v: %w", p, err)
				}
				if errors.Is(err, solver.ErrMemory) {
					err = advised{err, "Raise --max-memory, or look the case up with exitgrid query."}
				}
				return distance, line, err
			})
		},
	}
	out.addFlags(cmd)
	addMemory(cmd, &s.MaxMemory, "max-memory", "stop with an error if a search needs more (default 1GiB)")
	return cmd
}
