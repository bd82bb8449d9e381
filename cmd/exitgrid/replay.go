package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"strings"

	"github.com/spf13/cobra"

	"github.com/exitgrid/exitgrid/game"
	"github.com/exitgrid/exitgrid/internal/app/database"
	"github.com/exitgrid/exitgrid/internal/judge/crosscheck"
)

func (a *app) replayCommand() *cobra.Command {
	var source *oracleChoice
	var unsolvable bool
	cmd := &cobra.Command{
		Use:   "replay POSITION MOVE... | CASES LINES",
		Short: "Check a claimed solution",
		Long: `Play moves from a position, and say which is the first illegal one and why,
whether they win, and which of them wasted moves. A move is a piece and one of
U, D, L, R; -1 claims that there is no win. Given a file of cases and a file
with a line for each, as query --moves prints them, it names each line's first
fault. The exit code is 0 only for shortest wins and true claims, and otherwise 1.`,
		Example: `  exitgrid replay x2o/ooo/oo1 1L 1L 2R 1U 1U 2L 2L
  exitgrid replay x2o/ooo/oo1 "1L 1L 1U 1U"
  exitgrid replay xo1/o2o/3oo -1
  ./solution < cases.in | exitgrid replay cases.in -`,
		Args: atLeast(1, "name a position and its moves, as in: exitgrid replay x2o/ooo/oo1 1L 1L"),
		RunE: func(cmd *cobra.Command, args []string) error {
			claim, unreadable := crosscheck.ParseClaim(strings.Join(args[1:], " "))
			inFile := unreadable != nil && len(args) == 2 && isInput(args[1])
			switch {
			case unsolvable && len(args) > 1:
				return errors.New("-1 claims that there is no win, so nothing goes with it")
			case unsolvable:
				claim = crosscheck.Claim{Stated: true, Distance: game.Unsolvable}
			case inFile && args[0] == "-" && args[1] == "-":
				return errors.New("the cases and the lines cannot both be on stdin")
			}
			positions, err := input{}.all(args[0])
			switch {
			case err != nil:
				return err
			case inFile:
				return replayFile(cmd.Context(), source, positions, args[1])
			case len(positions) > 1 && len(args) == 2 && unreadable != nil:
				return fmt.Errorf("%s: no such file", args[1])
			case len(positions) != 1:
				return fmt.Errorf("%s holds %s, and replay takes one, or a file with a line for each", args[0], counted(len(positions), "case"))
			case unreadable != nil:
				return unreadable
			}
			return replayOne(cmd.Context(), source, positions[0], claim)
		},
	}
	source = a.addOracle(cmd)
	cmd.Flags().BoolVarP(&unsolvable, "unsolvable", "1", false, "claim that there is no win")
	return cmd
}

func isInput(name string) bool {
	_, err := os.Stat(name)
	return err == nil || name == "-"
}

func replayOne(ctx context.Context, source *oracleChoice, p game.Position, claim crosscheck.Claim) error {
	var review crosscheck.Review
	err := source.consult(ctx, p, func(db database.Oracle) (err error) {
		review, err = crosscheck.Replay(db, p, claim)
		return err
	})
	if err != nil {
		return err
	}
	// Here it is the moves that are judged, so a wrong count before them is only noted.
	if review.Shortest() && review.Misstated() {
		note(faultText(review))
	}
	if err := show(reviewText(review)); review.Shortest() || review.Right() {
		return err
	}
	return errFault
}

func readLines(name string) ([]string, error) {
	if name == "-" {
		text, err := io.ReadAll(os.Stdin)
		return crosscheck.Lines(text), err
	}
	text, err := os.ReadFile(name)
	return crosscheck.Lines(text), err
}

func replayFile(ctx context.Context, source *oracleChoice, positions []game.Position, name string) error {
	lines, err := readLines(name)
	if err != nil {
		return err
	}
	if len(positions) == 0 {
		return errors.New("there is no case to replay")
	}
	right := 0
	for i, p := range positions[:min(len(positions), len(lines))] {
		var found string
		err := source.consult(ctx, p, func(db database.Oracle) (err error) {
			found, err = firstFault(db, p, lines[i])
			return err
		})
		if err == nil && found != "" {
			err = show(printable(fmt.Sprintf("case %d, %v: %s\n", i+1, p, found)))
		}
		if err != nil {
			return err
		}
		if found == "" {
			right++
		}
	}
	summary := fmt.Sprintf("Right: %d of %s.\n", right, counted(len(positions), "case"))
	if len(lines) != len(positions) {
		summary = fmt.Sprintf("Each case needs one line, but the file has %s for %s.\n", counted(len(lines), "line"), counted(len(positions), "case")) + summary
	}
	if err := show(summary); right == len(positions) && right == len(lines) {
		return err
	}
	return errFault
}

// firstFault names the first thing that is wrong with a line, or returns "".
func firstFault(db database.Oracle, p game.Position, line string) (string, error) {
	claim, unreadable := crosscheck.ParseClaim(line)
	if unreadable != nil {
		return unreadable.Error(), nil //nolint:nilerr // it is the line's fault, not ours
	}
	review, err := crosscheck.Replay(db, p, claim)
	if err != nil {
		return "", err
	}
	return faultText(review), nil
}

func faultText(r crosscheck.Review) string {
	switch {
	case r.Right():
		return ""
	case r.Claim.NoWin():
		return fmt.Sprintf("it says -1, but there is a win in %s", counted(r.Distance, "move"))
	case len(r.Wasted) > 0:
		return wasteText(r.Wasted[0])
	case r.Illegal != nil:
		return illegalText(r)
	case r.Distance == game.Unsolvable:
		return "the position is unsolvable, so the line should be -1"
	case !r.End.Won():
		return fmt.Sprintf("it stops after %s, %d short of a win", counted(r.Played, "move"), r.Left)
	}
	return fmt.Sprintf("the moves are a shortest win, but they are %d and not %d", r.Played, r.Claim.Distance)
}

func wasteText(w crosscheck.Waste) string {
	return fmt.Sprintf("move %d: %v wastes %s; %v is better", w.Number, w.Move, counted(w.Lost, "move"), w.Better)
}

func illegalText(r crosscheck.Review) string {
	return fmt.Sprintf("move %d: %v is illegal: %v", r.Played+1, r.Claim.Moves[r.Played], r.Illegal)
}

func reviewText(r crosscheck.Review) string {
	var text strings.Builder
	for _, w := range r.Wasted {
		text.WriteString(wasteText(w) + "\n")
	}
	if r.Illegal != nil {
		text.WriteString(illegalText(r) + "\n")
	}
	played := counted(r.Played, "move")
	switch {
	case r.Claim.NoWin() && r.Right():
		text.WriteString("Right: the position is unsolvable.\n")
	case r.Claim.NoWin() && !r.Shortest():
		fmt.Fprintf(&text, "Wrong: there is a win in %s.\n", counted(r.Distance, "move"))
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
