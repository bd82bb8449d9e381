package answer

import (
	"fmt"
	"strings"

	"github.com/exitgrid/exitgrid/game"
	"github.com/exitgrid/exitgrid/internal/app/report"
)

// Explain draws a position with its distance, the value of each move, and a best line.
func Explain(db Oracle, p game.Position, style report.Style) (string, error) {
	distance, line, err := db.Line(p)
	if err != nil {
		return "", err
	}
	options, err := db.Options(p)
	if err != nil {
		return "", err
	}
	var text strings.Builder
	fmt.Fprintf(&text, "%v\n%s", p, style.Board(p))
	switch {
	case p.Won():
		return text.String() + "Distance 0: the game is won.\n", nil
	case distance == game.Unsolvable:
		text.WriteString("Distance -1: unsolvable. No sequence of moves wins.\n")
	default:
		fmt.Fprintf(&text, "Distance %d: %s to the exit, and 2 for each detour, of which it takes %d.\n",
			distance, report.Count(p.Manhattan(), "step"), p.Detours(distance))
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
	text.WriteString("\n" + report.Align(rows))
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
	fmt.Fprintf(&text, "\nBest line: %s\n\n%s", report.Join(line, " "), style.Strip(panels))
	return text.String(), nil
}
