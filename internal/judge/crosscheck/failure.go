package crosscheck

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/exitgrid/exitgrid/game"
	"github.com/exitgrid/exitgrid/internal/app/report"
	"github.com/exitgrid/exitgrid/internal/app/starts"
)

// A Failure is the first file to fail, and then what is true of it once it is shrunk.
type Failure struct {
	File      Row         `json:"file"`
	Verdict   Verdict     `json:"verdict"`
	Cause     Cause       `json:"cause"`
	Smallest  bool        `json:"proved_smallest"`
	Diagnosis string      `json:"diagnosis"`
	Cases     int         `json:"cases"`
	Shown     []shownCase `json:"shown"`
	Status    string      `json:"status,omitempty"`
	Saved     []string    `json:"saved,omitempty"` // the input and its answers

	Direction  Direction   `json:"direction,omitempty"`
	Misreading *Misreading `json:"misreading,omitempty"`

	found Trial
	after int64 // accepted cases
}

func (r *Report) describeFailure() (err error) {
	f, s := r.Failure, r.shrunk
	f.Verdict, f.Cause, f.Cases, f.Status = s.Verdict, s.Cause, len(s.Cases), s.Status
	f.Direction = s.direction()
	f.Smallest, f.Diagnosis = s.Cause == OneCase && s.Untried == starts.Shape{}, r.diagnosis()
	f.Shown, err = r.shownCases()
	return err
}

// diagnosis says what shrinking found, in a few lines.
func (r *Report) diagnosis() string {
	s, lines := r.shrunk, []string{r.cause()}
	if s.Cause == OneCase {
		lines = append(lines, r.smallest())
	}
	lines = append(lines, r.Failure.mistake()...)
	if s.endsBadly() && s.Cause != BadExit {
		lines = append(lines, "The answers are right: it fails only after it has printed them.")
	}
	if s.Verdict != r.Verdict {
		lines = append(lines, fmt.Sprintf("The shrunk input fails in another way, %s: %s.", s.Verdict, s.Verdict.Meaning()))
	}
	if r.Failure.File.Name != "" {
		lines = append(lines, "It began as "+report.Printable(r.Failure.File.Name)+".")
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
		return "No one case is too slow: only the sum of these " + cases + " is over the limit."
	case SlowBoards:
		return fmt.Sprintf("The ordinary files all passed. This one is legal too: it has %s, all distinct, of the kinds on which the solution is slowest.\n"+
			"It went over the limit twice, with nothing else running.", cases)
	case BadExit:
		return "The answers were all right, and then it ended badly, so no board is to blame.\n" +
			"Look for a missing `return 0`, an exit code other than 0, or reading past the end of the input."
	case AnyInput:
		return "It ends in the same way on a file with no cases, so no board is to blame: it fails before it comes to one."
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
	if untried := r.shrunk.Untried; untried != (starts.Shape{}) {
		if r.shrunk.Stopped {
			return "It is not proved smallest: shrinking stopped before it had tried every start of " + shapesText([]starts.Shape{untried}) + "."
		}
		return "It is not proved smallest: " + shapesText([]starts.Shape{untried}) + " has no tables here, or fails only when cases come together."
	}
	if p := r.shrunk.Cases[0].Position; p.Size() == game.MinSize && p.Pieces() == 1 {
		return "It is proved smallest: there is no smaller board."
	}
	return fmt.Sprintf("It is proved smallest: every start passes on a smaller board with up to %s, and on this one with fewer pieces.", report.Count(r.plan.Largest.Pieces, "piece"))
}

// failingCase returns the index of the shrunk case that is to blame, if one is. Where
// shrinking stopped early, a wrong answer still points at its case, and a crash does not.
func (s Shrunk) failingCase() (int, bool) {
	if s.Cause == OutOfTime && s.Verdict == WrongAnswer {
		return s.Agreed, s.Agreed < min(len(s.Cases), len(s.Answers))
	}
	return 0, s.Cause == OneCase
}

// Board returns the smallest board that was found to fail, or "" if none is to blame.
func (r *Report) Board() string {
	if i, blamed := r.shrunk.failingCase(); blamed {
		return r.shrunk.Cases[i].Position.String()
	}
	return ""
}

// Brief says in a few words how the shrunk input fails, and names the kinds of the notes.
func (r *Report) Brief() string {
	var words []string
	if s := r.shrunk; r.Failure != nil {
		switch i, blamed := s.failingCase(); {
		case s.Verdict != r.Verdict:
			words = append(words, string(s.Verdict)+" once shrunk")
		case s.Verdict == RuntimeError:
			words = append(words, fmt.Sprintf("%.100s", cmp.Or(s.Exception(), s.Status)))
		case s.Verdict == WrongAnswer && blamed:
			printed := strings.Join(strings.Fields(actual(s.Trial, i, r.options.Moves)), " ")
			words = append(words, fmt.Sprintf("expected %d, got %.60s", s.Cases[i].Distance, printed))
		}
		if f := r.Failure; f.Misreading != nil {
			words = append(words, f.Misreading.Name)
		} else if f.File.Name != "" && s.Cause != OneCase {
			words = append(words, f.File.Name)
		}
		if cases := report.Count(len(s.Cases), "case"); s.Cause == OutOfTime {
			words = append(words, "shrinking stopped at "+cases)
		} else if s.Cause != OneCase {
			words = append(words, fmt.Sprintf("%s (%s)", s.Cause, cases))
		}
	}
	for _, n := range r.Notes {
		words = append(words, n.Kind)
	}
	return strings.Join(words, "; ")
}
