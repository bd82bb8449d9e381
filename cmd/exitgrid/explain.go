package main

import (
	"github.com/spf13/cobra"

	"github.com/exitgrid/exitgrid/game"
	"github.com/exitgrid/exitgrid/internal/app/input"
	"github.com/exitgrid/exitgrid/internal/app/terminal"
)

func (a *app) explainCommand() *cobra.Command {
	var asJSON, countLines bool
	cmd := &cobra.Command{
		Use:   "explain POSITION|FILE...",
		Short: "Draw a position, the value of each move, and a best line",
		Long: `Draw a position with its distance, every legal move with its value (the distance
after it), and a best line, board by board. A file, or - for stdin, may hold
several cases.

The exact number of best lines follows, where a table holds the position and the
count is quick; --count-lines asks for it however long it takes. With --json it
is best_lines: a string of digits, since it can pass 64 bits, or null.`,
		Example: `  exitgrid explain x2o/ooo/oo1
  exitgrid explain '(2)oo/ooo/oo1'     piece 2 is standing on the exit
  exitgrid explain wa-1.in
  exitgrid explain --json xooo/oooo/oooo/ooo1
  exitgrid explain --guided xo1o2/o3o4o/5o6o7/o8o9o/ooooo`,
		Args: atLeast(1, "name a position, such as x2o/ooo/oo1, or a file"),
		RunE: func(cmd *cobra.Command, args []string) error {
			explainer, between := a.answers.Explainer(countLines), ""
			return input.Reader{Log: stderr}.Each(args, func(p game.Position) error {
				if asJSON {
					return explainer.ExplainJSON(cmd.Context(), stdout, p)
				}
				if err := show(between); err != nil {
					return err
				}
				between = "\n"
				return explainer.Explain(cmd.Context(), stdout, p, terminal.Style(stdout))
			})
		},
	}
	a.addSearch(cmd, oracleUsage)
	cmd.Flags().BoolVar(&asJSON, "json", false, "write a JSON object for each position")
	cmd.Flags().BoolVar(&countLines, "count-lines", false, "count the best lines however long that takes; needs the position's table")
	return cmd
}
