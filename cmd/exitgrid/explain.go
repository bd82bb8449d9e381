package main

import (
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"github.com/exitgrid/exitgrid/game"
	"github.com/exitgrid/exitgrid/internal/app/database"
	"github.com/exitgrid/exitgrid/internal/app/report"
)

func (a *app) explainCommand() *cobra.Command {
	var source *oracleChoice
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
			return input{}.each(args, func(p game.Position) error {
				return source.consult(cmd.Context(), p, func(db database.Oracle) error {
					text, err := explain(db, p, pen())
					if err != nil {
						return err
					}
					text, between = between+text, "\n"
					return show(text)
				})
			})
		},
	}
	source = a.addOracle(cmd)
	return cmd
}

func explain(db database.Oracle, p game.Position, drawing report.Pen) (string, error) {
	distance, line, err := db.Line(p)
	if err != nil {
		return "", err
	}
	options, err := db.Options(p)
	if err != nil {
		return "", err
	}
	var text strings.Builder
	fmt.Fprintf(&text, "%v\n%s", p, drawing.Board(p))
	switch {
	case p.Won():
		return text.String() + "Distance 0: the game is won.\n", nil
	case distance == game.Unsolvable:
		text.WriteString("Distance -1: unsolvable. No sequence of moves wins.\n")
	default:
		fmt.Fprintf(&text, "Distance %d: %s to the exit, and 2 for each detour, of which it takes %d.\n",
			distance, counted(p.Manhattan(), "step"), p.Detours(distance))
	}
	if len(options) == 0 {
		return text.String() + "\nNo piece can move.\n", nil
	}
	rows := []string{"move\tvalue\t  position after it"}
	for _, o := range options {
		row := fmt.Sprintf("%v\t%d\t  %v", o.Move, o.Distance, o.Position)
		if o.Distance == distance-1 {
			row += "  best"
		}
		rows = append(rows, row)
	}
	text.WriteString("\n" + columns(rows))
	if len(line) == 0 {
		return text.String(), nil
	}
	panels := make([]report.Panel, len(line))
	for i, move := range line {
		if p, err = p.Play(move); err != nil {
			return "", err
		}
		panels[i] = report.Panel{Caption: fmt.Sprintf("%d. %v", i+1, move), Position: p}
	}
	fmt.Fprintf(&text, "\nBest line: %s\n\n%s", joined(line, " "), drawing.Strip(panels))
	return text.String(), nil
}
