package main

import (
	"os"

	"github.com/spf13/cobra"

	"github.com/exitgrid/exitgrid/game"
	"github.com/exitgrid/exitgrid/internal/app/answer"
	"github.com/exitgrid/exitgrid/internal/app/input"
	"github.com/exitgrid/exitgrid/internal/app/terminal"
)

func (a *app) explainCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "explain POSITION|FILE...",
		Short: "Draw a position, the value of each move, and a best line",
		Long: `Draw a position with its distance, every legal move with its value (the distance
after it), and a best line, board by board. A file, or - for stdin, may hold
several cases.`,
		Example: `  exitgrid explain x2o/ooo/oo1
  exitgrid explain '(2)oo/ooo/oo1'     piece 2 is standing on the exit
  exitgrid explain wa-1.in
  exitgrid explain --guided xo1o2/o3o4o/5o6o7/o8o9o/ooooo`,
		Args: atLeast(1, "name a position, such as x2o/ooo/oo1, or a file"),
		RunE: func(cmd *cobra.Command, args []string) error {
			between := ""
			return input.Reader{Log: stderr}.Each(args, func(p game.Position) error {
				return a.answers.Consult(cmd.Context(), p, func(db answer.Oracle) error {
					text, err := answer.Explain(db, p, terminal.Style(os.Stdout))
					if err != nil {
						return err
					}
					text, between = between+text, "\n"
					return show(text)
				})
			})
		},
	}
	a.addOracle(cmd)
	return cmd
}
