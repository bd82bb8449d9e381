package main

import (
	"fmt"
	"strconv"
	"strings"
	"unicode"

	"github.com/spf13/cobra"

	"github.com/exitgrid/exitgrid/game"
	"github.com/exitgrid/exitgrid/internal/app/database"
	"github.com/exitgrid/exitgrid/internal/judge/crosscheck"
)

func (a *app) replayCommand() *cobra.Command {
	var source *oracleChoice
	cmd := &cobra.Command{
		Use:   "replay POSITION MOVE...",
		Short: "Check a claimed solution",
		Long: `Play moves from a position, and say which is the first illegal one and why,
whether they win, and which of them wasted moves. A move is a piece and one of
U, D, L, R. The exit code is 0 only for a shortest win, and otherwise 1.`,
		Example: `  exitgrid replay x2o/ooo/oo1 1L 1L 2R 1U 1U 2L 2L
  exitgrid replay x2o/ooo/oo1 "1L 1L 1U 1U"`,
		Args: atLeast(1, "name a position and its moves, as in: exitgrid replay x2o/ooo/oo1 1L 1L"),
		RunE: func(cmd *cobra.Command, args []string) error {
			positions, err := input{}.all(args[0])
			if err != nil {
				return err
			}
			if len(positions) != 1 {
				return fmt.Errorf("%s holds %s, and replay takes one", args[0], counted(len(positions), "case"))
			}
			var moves []game.Move
			for word := range strings.FieldsFuncSeq(strings.Join(args[1:], " "), func(r rune) bool { return unicode.IsSpace(r) || r == ',' || r == '，' }) {
				if _, err := strconv.Atoi(word); err == nil && len(moves) == 0 {
					continue // the distance, as query --moves prints it
				}
				move, err := game.ParseMove(word)
				if err != nil {
					return fmt.Errorf("move %d: %w", len(moves)+1, err)
				}
				moves = append(moves, move)
			}
			var review crosscheck.Review
			err = source.consult(cmd.Context(), positions[0], func(db database.Oracle) (err error) {
				review, err = crosscheck.Replay(db, positions[0], moves)
				return err
			})
			if err != nil {
				return err
			}
			if err := show(reviewText(review, moves)); review.Shortest() {
				return err
			}
			return errFault
		},
	}
	source = a.addOracle(cmd)
	return cmd
}

func reviewText(r crosscheck.Review, moves []game.Move) string {
	var text strings.Builder
	for _, w := range r.Wasted {
		fmt.Fprintf(&text, "move %d: %v wastes %s; %v is better\n", w.Number, w.Move, counted(w.Lost, "move"), w.Better)
	}
	if r.Illegal != nil {
		fmt.Fprintf(&text, "move %d: %v is illegal: %v\n", r.Played+1, moves[r.Played], r.Illegal)
	}
	played := counted(r.Played, "move")
	switch {
	case r.Shortest():
		fmt.Fprintf(&text, "A shortest win, in %s.\n", played)
	case r.End.Won() && r.Illegal != nil:
		fmt.Fprintf(&text, "The game was already won after %s; the shortest win takes %d.\n", played, r.Distance)
	case r.End.Won():
		fmt.Fprintf(&text, "A win in %s, but the shortest takes %d.\n", played, r.Distance)
	case r.Distance == game.Unsolvable:
		fmt.Fprintf(&text, "%sNot a win, and there is none: the position is unsolvable.\n", pen().Board(r.End))
	default:
		fmt.Fprintf(&text, "%sNot a win: after %s, %v needs %d more. The shortest win takes %d.\n", pen().Board(r.End), played, r.End, r.Left, r.Distance)
	}
	return text.String()
}
