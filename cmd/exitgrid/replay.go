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
	"github.com/exitgrid/exitgrid/internal/app/input"
	"github.com/exitgrid/exitgrid/internal/app/oracle"
	"github.com/exitgrid/exitgrid/internal/app/report"
	"github.com/exitgrid/exitgrid/internal/app/terminal"
	"github.com/exitgrid/exitgrid/internal/judge/crosscheck"
)

func (a *app) replayCommand() *cobra.Command {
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
			positions, err := input.Reader{Log: stderr}.All(args[0])
			switch {
			case err != nil:
				return err
			case inFile:
				return a.replayFile(cmd.Context(), positions, args[1])
			case len(positions) > 1 && len(args) == 2 && unreadable != nil:
				return fmt.Errorf("%s: no such file", args[1])
			case len(positions) != 1:
				return fmt.Errorf("%s holds %s, and replay takes one, or a file with a line for each", args[0], report.Count(len(positions), "case"))
			case unreadable != nil:
				return unreadable
			}
			return a.replayOne(cmd.Context(), positions[0], claim)
		},
	}
	a.addSearch(cmd, oracleUsage, "max-memory")
	cmd.Flags().BoolVarP(&unsolvable, "unsolvable", "1", false, "claim that there is no win")
	return cmd
}

func isInput(name string) bool {
	_, err := os.Stat(name)
	return err == nil || name == "-"
}

func (a *app) replayOne(ctx context.Context, p game.Position, claim crosscheck.Claim) error {
	var review crosscheck.Review
	err := a.answers.Consult(ctx, p, func(db oracle.Oracle) (err error) {
		review, err = crosscheck.Replay(db, p, claim)
		return err
	})
	if err != nil {
		return err
	}
	// The text speaks only of the moves.
	if review.Shortest() && review.Misstated() {
		stderr.Note(review.Fault())
	}
	if err := show(review.Text(terminal.Style(stdout))); review.Right() {
		return err
	}
	return errFault
}

func (a *app) replayFile(ctx context.Context, positions []game.Position, name string) (err error) {
	var lines []byte
	if name == "-" {
		lines, err = io.ReadAll(os.Stdin)
	} else {
		lines, err = os.ReadFile(name)
	}
	if err != nil {
		return err
	}
	allRight, err := crosscheck.ReplayLines(ctx, stdout, &a.answers, positions, crosscheck.Lines(lines))
	if err == nil && !allRight {
		return errFault
	}
	return err
}
