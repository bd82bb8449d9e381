package crosscheck

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"strconv"
	"strings"
	"unicode"

	"github.com/exitgrid/exitgrid/game"
	"github.com/exitgrid/exitgrid/internal/app/oracle"
	"github.com/exitgrid/exitgrid/internal/app/report"
	"github.com/exitgrid/exitgrid/internal/system/disk"
	"github.com/exitgrid/exitgrid/solver"
)

func (r *Report) failedFile() string {
	if r.Failed.Name != "" {
		return fmt.Sprintf("file %d (%s)", r.FailedAt, report.Printable(r.Failed.Name))
	}
	return fmt.Sprintf("file %d", r.FailedAt)
}

func (r *Report) failure(style report.Style) (string, error) {
	var text strings.Builder
	s, verdict := r.shrunk, r.Failed.Verdict
	fmt.Fprintf(&text, "%s: %s on file %d, after %s\n", verdict, verdict.Meaning(), r.FailedAt, report.Count(r.FailedAfter, "accepted case"))
	text.WriteString(r.diagnosis() + "\n")
	shown, err := r.shownCases()
	if err != nil {
		return "", err
	}
	for _, c := range shown {
		fmt.Fprintf(&text, "\ncase %d of %d: %v\n%s", c.Number, len(s.Cases), c.Position, style.Board(c.Position))
		fmt.Fprintf(&text, "expected: %d\nactual:   %s\n", c.Expected, actual(s.Trial, c.Number-1, r.options.Moves))
		if len(c.BestLine) > 0 {
			fmt.Fprintf(&text, "best line: %s\n", report.Join(c.BestLine, " "))
		}
		for _, d := range c.Detours {
			fmt.Fprintf(&text, "  detour: %v\n", d)
		}
		if c.OnlyBest != nil {
			fmt.Fprintf(&text, "  the only best move: %v\n", c.OnlyBest)
		}
		if c.Fault != "" {
			fmt.Fprintf(&text, "its line: %s\n", report.Printable(c.Fault))
		}
	}
	text.WriteString("\n" + r.ending() + stderrText("its stderr", s.Errors) + r.noteLines(warning, remark) + r.costs())
	if r.saved != "" {
		text.WriteString(report.Printable(fmt.Sprintf("saved: %s.in and %[1]s.ans\n", r.saved)))
	}
	return text.String(), nil
}

// diagnosis says what shrinking found, in a few lines.
func (r *Report) diagnosis() string {
	s, lines := r.shrunk, []string{r.cause()}
	if s.Cause == OneCase {
		lines = append(lines, r.smallest())
	}
	if s.endsBadly() && s.Cause != BadExit {
		lines = append(lines, "The answers are right: it fails only after it has printed them.")
	}
	if s.Verdict != r.Failed.Verdict {
		lines = append(lines, fmt.Sprintf("The shrunk input fails in another way, %s: %s.", s.Verdict, s.Verdict.Meaning()))
	}
	if r.Failed.Name != "" {
		lines = append(lines, "It began as "+report.Printable(r.Failed.Name)+".")
	}
	return strings.TrimSuffix(strings.Join(lines, "\n")+"\n"+r.noteLines(hint), "\n")
}

func (r *Report) cause() string {
	s := r.shrunk
	cases := report.Count(len(s.Cases), "case")
	several := "Shrunk to " + cases + ", each of which passes by itself"
	switch s.Cause {
	case OneCase:
		return "Shrunk to one case."
	case Layout:
		return "The same " + cases + " passed as a clean judge file. This one has " + untidiness(s.Text) + ": look at how the input is read."
	case BlankLines:
		return several + ". They pass together too, without the empty line between them: look at how the input is read."
	case RunTogether:
		return "Shrunk to " + cases + ". The answers are right but run together: end each with a newline."
	case AnswerCount:
		return several + ". Together they get the wrong number of answers: look at the loop over the cases, and what it prints between them."
	case LaterCases:
		return several + ". The first is wrong only when another follows: look at how the input is read, and the order of the answers."
	case EarlierCases:
		return "Shrunk to " + cases + ", of which none can be dropped: it shows only after an earlier case.\nLook for state left over from one case to the next, or an array that fills up."
	case SumOfCases:
		return "No one case is too slow: only the sum of these " + cases + " passes the limit."
	case BadExit:
		return "The answers were all right, and then it ended badly, so no board is to blame.\n" +
			"Look for a missing `return 0`, an exit code other than 0, or reading past the end of the input."
	case MissingReturn:
		return "The answers were all right once it was built without optimization, so no board is to blame.\n" +
			"Look for a missing `return 0`: optimized code runs on past the end of a function that returns no value."
	case SideBySide:
		return "It fails when several files are run at a time, and passes when they are run one by one: try --jobs 1.\n" +
			"Look for a scratch file of a fixed name, which the runs share."
	case Unrepeatable:
		return "The same " + cases + " did not fail that way again.\nLook for uninitialised memory, random numbers, or a time or memory close to the limit."
	}
	if r.Interrupted {
		return "Shrinking was interrupted at " + cases + "."
	}
	return fmt.Sprintf("Shrinking stopped after %v (--shrink-time), at %s.", r.options.ShrinkTime, cases)
}

func (r *Report) smallest() string {
	if untried := r.shrunk.Untried; untried != (Shape{}) {
		return "It is not proved smallest: " + shapesText([]Shape{untried}) + " was not cleared in full."
	}
	if p := r.shrunk.Cases[0].Position; p.Size() == game.MinSize && p.Pieces() == 1 {
		return "It is proved smallest: there is no smaller board."
	}
	return fmt.Sprintf("It is proved smallest: every start passes on a smaller board with up to %s, and on this one with fewer pieces.", report.Count(r.plan.Pieces, "piece"))
}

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
	// Of many cases, the one to draw is where the answers stop being right.
	const mostDrawn = 4
	first, last := 0, len(s.Cases)-1
	if len(s.Cases) > mostDrawn {
		first = min(s.Agreed, last)
		last = first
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
		next, _ := p.Play(move)          // the line is the oracle's own
		piece := move.Piece - p.Label(0) // the pieces of a judge file have no gaps
		to := p.Exit()
		if next.Pieces() == p.Pieces() {
			to = next.Cell(piece)
		}
		m := lineMove{i + 1, move, p.Cell(piece).String(), to.String(), to.Steps(p.Exit())}
		if next.Manhattan() > p.Manhattan() {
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
		p = next
	}
	return nil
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

func (r *Report) ending() string {
	t := r.shrunk
	switch t.Verdict {
	case RuntimeError:
		return "it ended with " + t.Status + "\n"
	case TimeLimit:
		return fmt.Sprintf("it was stopped after %v (--timeout)\n", r.options.Timeout)
	case MemoryLimit:
		return "it passed " + report.Bytes(cmp.Or(r.options.Memory, solver.DefaultMaxMemory)) + " (--memory)\n"
	case OutputLimit:
		return "it was stopped after " + report.Bytes(int64(len(t.Output))) + " of output\n"
	}
	if len(t.Answers) != len(t.Cases) {
		return fmt.Sprintf("it printed %s for %s\n", report.Count(len(t.Answers), "answer"), report.Count(len(t.Cases), "case"))
	}
	return ""
}

// Save writes the shrunk input and its answers in a folder, under a name that replaces nothing.
func (r *Report) Save(ctx context.Context, folder string) error { return r.saveAs(ctx, folder, "") }

func (r *Report) saveAs(ctx context.Context, folder, prefix string) error {
	in, answers, err := report.JudgeFiles(r.shrunk.Cases)
	if err != nil {
		return err
	}
	if r.shrunk.Text != nil {
		in = r.shrunk.Text
	}
	for n := 1; ; n++ {
		stem := fmt.Sprintf("%s%s-%d", prefix, strings.ToLower(string(r.shrunk.Verdict)), n)
		err := disk.WriteFiles(ctx, folder, map[string][]byte{stem + ".in": in, stem + ".ans": answers}, false)
		if err == nil {
			r.saved = filepath.Join(folder, stem)
		}
		if !errors.Is(err, disk.ErrOtherContents) && !errors.Is(err, disk.ErrFolder) {
			return err
		}
	}
}
