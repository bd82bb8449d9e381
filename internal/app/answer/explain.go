package answer

import (
	"context"
	"encoding/json"
	"fmt"
	"io"
	"strings"

	"github.com/exitgrid/exitgrid/game"
	"github.com/exitgrid/exitgrid/internal/app/oracle"
	"github.com/exitgrid/exitgrid/internal/app/report"
	"github.com/exitgrid/exitgrid/internal/system/budget"
)

// An Explainer explains positions, one at a time.
type Explainer struct {
	source *Source
	memory budget.Searches // a count of best lines takes a guided search's share
	// countAll has the best lines counted however long that takes.
	countAll bool
}

// Explainer returns the source's explainer, and limits the memory of the process.
func (s *Source) Explainer(countAll bool) Explainer {
	memory := budget.ForSearches(s.maxMemory(), true)
	s.Tables.LimitMemory(memory.Limits)
	return Explainer{s, memory, countAll}
}

// An explanation is what explain says of a position, and its object in JSON.
type explanation struct {
	oracle.Analysis
	Manhattan int `json:"manhattan"`
	Detours   int `json:"detours"`
	// BestLines is in decimal, since JavaScript would round a number past 2⁵³. It is nil if
	// they were not counted.
	BestLines *string `json:"best_lines"`
}

// Explain draws a position with its distance, the value of each move and a best line.
// The number of best lines comes last, since it alone can take long.
func (x Explainer) Explain(ctx context.Context, out io.Writer, p game.Position, style report.Style) error {
	e, err := x.explain(ctx, p)
	if err != nil {
		return err
	}
	if _, err := io.WriteString(out, e.draw(style)); err != nil || e.Distance <= 0 {
		return err
	}
	count, err := x.countBestLines(ctx, p)
	if err != nil {
		return err
	}
	number := "not counted (see --count-lines)"
	if count != nil {
		number = count.String()
	}
	_, err = fmt.Fprintf(out, "\nBest lines: %s\n", number)
	return err
}

// ExplainJSON writes what Explain draws, as a line of JSON.
func (x Explainer) ExplainJSON(ctx context.Context, out io.Writer, p game.Position) error {
	e, err := x.explain(ctx, p)
	if err != nil {
		return err
	}
	count, err := x.countBestLines(ctx, p)
	if err != nil {
		return err
	}
	if count != nil {
		e.BestLines = new(count.String())
	}
	return json.NewEncoder(out).Encode(e)
}

func (x Explainer) explain(ctx context.Context, p game.Position) (explanation, error) {
	e := explanation{Manhattan: p.Manhattan()}
	err := x.source.Consult(ctx, p, func(db oracle.Oracle) (err error) {
		e.Analysis, err = oracle.Analyse(db, p)
		return err
	})
	e.Detours = p.Detours(e.Distance)
	return e, err
}

func (e explanation) draw(style report.Style) string {
	p, distance, line, options := e.Position, e.Distance, e.Moves, e.Options
	var text strings.Builder
	fmt.Fprintf(&text, "%v\n%s", p, style.Board(p))
	switch {
	case p.Won():
		return text.String() + "Distance 0: the game is won.\n"
	case distance == game.Unsolvable:
		text.WriteString("Distance -1: unsolvable. No sequence of moves wins.\n")
	default:
		fmt.Fprintf(&text, "Distance %d: %s to the exit, and 2 for each detour, of which it takes %d.\n",
			distance, report.Count(e.Manhattan, "step"), e.Detours)
	}
	if len(options) == 0 {
		return text.String() + "\nNo piece can move.\n"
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
		return text.String()
	}
	panels := make([]report.Panel, len(line))
	for i, move := range line {
		p, _ = p.Play(move) // an oracle's line is legal
		panels[i] = report.Panel{Caption: fmt.Sprintf("%d. %v", i+1, move), Position: p}
	}
	fmt.Fprintf(&text, "\nBest line: %s\n\n%s", report.Join(line, " "), style.Strip(panels))
	return text.String()
}
