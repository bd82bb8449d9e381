package crosscheck

import (
	"context"
	"errors"
	"fmt"
	"io"
	"strings"

	"github.com/exitgrid/exitgrid/game"
	"github.com/exitgrid/exitgrid/internal/app/answer"
	"github.com/exitgrid/exitgrid/internal/app/oracle"
	"github.com/exitgrid/exitgrid/internal/app/report"
)

// ReplayLines writes the first fault of each case's line, and then a summary. It reports
// whether every case has one line, and that one right.
func ReplayLines(ctx context.Context, w io.Writer, from *answer.Source, positions []game.Position, lines []string) (allRight bool, _ error) {
	if len(positions) == 0 {
		return false, errors.New("there is no case to replay")
	}
	right := 0
	for i, p := range positions[:min(len(positions), len(lines))] {
		var fault string
		err := from.Consult(ctx, p, func(db oracle.Oracle) (err error) {
			fault, err = firstFault(db, p, lines[i])
			return err
		})
		if err != nil {
			return false, err
		}
		if fault == "" {
			right++
		} else if _, err := fmt.Fprintf(w, "case %d, %v: %s\n", i+1, p, report.Printable(fault)); err != nil {
			return false, err
		}
	}
	cases := report.Count(len(positions), "case")
	summary := fmt.Sprintf("Right: %d of %s.\n", right, cases)
	if len(lines) != len(positions) {
		summary = fmt.Sprintf("Each case needs one line, but the file has %s for %s.\n", report.Count(len(lines), "line"), cases) + summary
	}
	if _, err := io.WriteString(w, summary); right == len(positions) && right == len(lines) {
		return true, err
	}
	return false, nil
}

// firstFault is Review.Fault for a line of text.
func firstFault(db oracle.Oracle, p game.Position, line string) (string, error) {
	claim, unreadable := ParseClaim(line)
	if unreadable != nil {
		return unreadable.Error(), nil //nolint:nilerr // it is the line's fault, not ours
	}
	review, err := Replay(db, p, claim)
	if err != nil {
		return "", err
	}
	return review.Fault(), nil
}

// Fault names the first thing that is wrong with the claim, or returns "".
func (r Review) Fault() string {
	switch {
	case r.Right():
		return ""
	case r.Claim.NoWin():
		return fmt.Sprintf("it says -1, but there is a win in %s", report.Count(r.Distance, "move"))
	case len(r.Wasted) > 0:
		return wasteText(r.Wasted[0])
	case r.Illegal != nil:
		return illegalText(r)
	case r.Distance == game.Unsolvable:
		return "the position is unsolvable, so the line should be -1"
	case !r.End.Won():
		return fmt.Sprintf("it stops after %s, %d short of a win", report.Count(r.Played, "move"), r.Left)
	}
	return fmt.Sprintf("the moves are a shortest win, but they are %d and not %d", r.Played, r.Claim.Distance)
}

func wasteText(w Waste) string {
	return fmt.Sprintf("move %d: %v wastes %s; %v is better", w.Number, w.Move, report.Count(w.Lost, "move"), w.Better)
}

func illegalText(r Review) string {
	return fmt.Sprintf("move %d: %v is illegal: %v", r.Played+1, r.Claim.Moves[r.Played], r.Illegal)
}

// Text says which moves were wasted or illegal, and how the game ends.
func (r Review) Text(style report.Style) string {
	var text strings.Builder
	for _, w := range r.Wasted {
		text.WriteString(wasteText(w) + "\n")
	}
	if r.Illegal != nil {
		text.WriteString(illegalText(r) + "\n")
	}
	played := report.Count(r.Played, "move")
	switch {
	case r.Claim.NoWin() && r.Right():
		text.WriteString("Right: the position is unsolvable.\n")
	case r.Claim.NoWin() && !r.Shortest():
		fmt.Fprintf(&text, "Wrong: there is a win in %s.\n", report.Count(r.Distance, "move"))
	case r.Shortest():
		fmt.Fprintf(&text, "A shortest win, in %s.\n", played)
	case r.End.Won() && r.Illegal != nil:
		fmt.Fprintf(&text, "The game was already won after %s; the shortest win takes %d.\n", played, r.Distance)
	case r.End.Won():
		fmt.Fprintf(&text, "A win in %s, but the shortest takes %d.\n", played, r.Distance)
	case r.Distance == game.Unsolvable:
		fmt.Fprintf(&text, "%sNot a win, and there is none: the position is unsolvable.\n", style.Board(r.End))
	default:
		fmt.Fprintf(&text, "%sNot a win: after %s, %v needs %d more. The shortest win takes %d.\n", style.Board(r.End), played, r.End, r.Left, r.Distance)
	}
	return text.String()
}
