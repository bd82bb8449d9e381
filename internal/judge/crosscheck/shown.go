package crosscheck

import (
	"context"
	"errors"
	"fmt"
	"strconv"
	"strings"
	"unicode"

	"github.com/exitgrid/exitgrid/game"
	"github.com/exitgrid/exitgrid/internal/app/oracle"
	"github.com/exitgrid/exitgrid/internal/app/report"
	"github.com/exitgrid/exitgrid/solver"
)

// A shownCase is one of the shrunk cases, with what is needed to see what went wrong.
type shownCase struct {
	Number   int           `json:"number"`
	Position game.Position `json:"position"`
	Expected int           `json:"expected"`
	Actual   *string       `json:"actual"`
	BestLine []game.Move   `json:"best_line"`
	Detours  []lineMove    `json:"detours"`
	OnlyBest *lineMove     `json:"only_best_move,omitempty"` // the first, if the line has no detour
	Fault    string        `json:"fault,omitempty"`          // what is wrong with the solution's line, with Moves
}

// A lineMove is a move of the best line that the solution may have ruled out.
type lineMove struct {
	Number int       `json:"number"`
	Move   game.Move `json:"move"`
	From   string    `json:"from"`
	To     string    `json:"to"`
	Steps  int       `json:"steps"` // from the exit, after the move
}

func (m lineMove) String() string {
	return fmt.Sprintf("move %d, %v, from %s to %s, %s from the exit", m.Number, m.Move, m.From, m.To, report.Count(m.Steps, "step"))
}

func (r *Report) shownCases() ([]shownCase, error) {
	s, shown := r.shrunk, []shownCase{}
	// Of many cases, the one to draw is where the answers go wrong. A run that was cut off
	// points at none: it may have held its output back.
	const mostDrawn = 4
	first, last := 0, len(s.Cases)-1
	if len(s.Cases) > mostDrawn {
		first = min(s.Agreed, last)
		if last = first; s.Verdict != WrongAnswer || len(s.Answers) == 0 {
			return shown, nil
		}
	}
	for i := first; i <= last && s.Cause.blamesACase(); i++ {
		c := shownCase{Number: i + 1, Position: s.Cases[i].Position, Expected: s.Cases[i].Distance, BestLine: []game.Move{}, Detours: []lineMove{}}
		if i < len(s.Answers) {
			c.Actual = &s.Answers[i]
		}
		// A report is written even after Ctrl-C.
		err := r.reference.Consult(context.Background(), c.Position, func(by oracle.Oracle) error { return c.explain(by, r.options.Moves) })
		// A search for the line can outgrow the memory that the distance took. The verdict stands.
		if err != nil && !errors.Is(err, solver.ErrMemory) {
			return nil, err
		}
		shown = append(shown, c)
	}
	return shown, nil
}

// explain fills in the best line, and what is wrong with the solution's if it gave one.
func (c *shownCase) explain(by oracle.Oracle, moves bool) error {
	_, line, err := by.Line(c.Position)
	if err != nil {
		return err
	}
	c.BestLine = line
	if c.Actual != nil && moves {
		if c.Fault, err = firstFault(by, c.Position, *c.Actual); err != nil {
			return err
		}
	}
	return c.findSuspects(by)
}

// findSuspects notes the detours of the best line or, if it has none, its first move
// that is the only best one.
func (c *shownCase) findSuspects(by oracle.Oracle) error {
	p, hasDetour := c.Position, c.Position.Detours(c.Expected) > 0
	for i, move := range c.BestLine {
		step := p.Step(move)
		m := lineMove{i + 1, move, step.From.String(), step.To.String(), step.To.Steps(p.Exit())}
		if step.IsDetour {
			c.Detours = append(c.Detours, m)
		}
		if !hasDetour {
			options, err := by.Options(p)
			if err != nil {
				return err
			}
			if len(options) == 1 || options[1].Distance != options[0].Distance {
				c.OnlyBest = &m
				break
			}
		}
		p, _ = p.Play(move) // the line is the oracle's own
	}
	return nil
}

// lineText points at the moves that may have been ruled out only if the solution missed the line.
func (c *shownCase) lineText(missed bool) (text string) {
	if len(c.BestLine) > 0 {
		text = "best line: " + report.Join(c.BestLine, " ") + "\n"
	}
	for _, d := range c.Detours {
		if missed {
			text += fmt.Sprintf("  detour: %v\n", d)
		}
	}
	if c.OnlyBest != nil && missed {
		text += fmt.Sprintf("  the only best move: %v\n", c.OnlyBest)
	}
	if c.Fault != "" {
		text += "its line: " + report.Printable(c.Fault) + "\n"
	}
	return text
}

// actual returns what was printed for a case, and after the last one.
func actual(t Trial, i int, moves bool) string {
	if i >= len(t.Answers) {
		return "(no answer)"
	}
	most, between := 60, " "
	if moves {
		most, between = 600, "\n          "
	}
	answers := t.Answers[i : i+1]
	if i == len(t.Cases)-1 {
		answers = t.Answers[i:min(i+most, len(t.Answers))]
	}
	text := strings.Join(answers, between)
	if len(text) > most {
		text = strings.ToValidUTF8(text[:most], "") + "..."
	}
	// A no-break space, a minus sign or a full-width digit would look like the right answer.
	var plain strings.Builder
	for _, letter := range report.Printable(text) {
		if letter <= unicode.MaxASCII || unicode.Is(unicode.Han, letter) {
			plain.WriteRune(letter)
		} else {
			plain.WriteString(strings.Trim(strconv.QuoteRuneToASCII(letter), "'"))
		}
	}
	return plain.String()
}
