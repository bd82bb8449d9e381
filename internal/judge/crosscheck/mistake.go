package crosscheck

import (
	"context"
	"fmt"
	"math"
	"slices"

	"github.com/exitgrid/exitgrid/game"
	"github.com/exitgrid/exitgrid/internal/app/report"
	"github.com/exitgrid/exitgrid/internal/judge/suite"
)

// A Misreading is a mistake about the rules that explains all of a solution's answers to the telling cases.
type Misreading struct {
	Name  string `json:"name"`
	Text  string `json:"text"`
	Cases int    `json:"cases"` // that were tried, and agree
	suite.Parting
}

// misreading runs the solution on the telling cases, and returns the one reading that it plays by, if any.
func (j Judge) misreading(ctx context.Context) (*Misreading, error) {
	telling, file := suite.TellingCases(), File{}
	for _, c := range telling {
		file.Cases = append(file.Cases, c.Case)
	}
	t, err := j.try(ctx, file)
	if err != nil || t.Verdict != WrongAnswer || len(t.Answers) != len(telling) {
		return nil, err
	}
	for i, rule := range suite.Misreadings {
		agrees := func(c suite.TellingCase, answer string) bool {
			distance, ok := statedDistance(answer)
			return ok && distance == c.Misread[i]
		}
		if slices.EqualFunc(telling, t.Answers, agrees) {
			simplest := slices.IndexFunc(telling, func(c suite.TellingCase) bool { return c.Misread[i] != c.Distance })
			return &Misreading{rule.Name, rule.Text, len(telling), rule.Parting(telling[simplest].Position)}, nil
		}
	}
	return nil, nil
}

// statedDistance reads an answer, with or without its moves.
func statedDistance(answer string) (int, bool) {
	claim, err := ParseClaim(answer)
	if !claim.Stated {
		return len(claim.Moves), err == nil && len(claim.Moves) > 0
	}
	return claim.Distance, err == nil
}

func (m *Misreading) picture(style report.Style) string {
	what := map[suite.Effect]string{
		suite.Allows:   "it allows %v, which is illegal",
		suite.Forbids:  "it does not allow %v, which is legal",
		suite.TakesOff: "after %v it takes the piece off, which must stay until the smaller ones have left",
		suite.KeepsOn:  "after %v it keeps the piece on the board, which has left",
	}[m.Effect]
	return fmt.Sprintf("\nFor example, on this board "+what+":\n%s", m.Move, style.BoardWithMove(m.Position, m.Move))
}

// A Direction is the way in which a wrong answer errs.
type Direction string

// The directions. An answer of -1 is higher than any other.
const (
	TooLow  Direction = "too-low"
	TooHigh Direction = "too-high"
)

// direction is that of a case which is wrong by itself, and whose answer is a distance.
func (s Shrunk) direction() Direction {
	i, blamed := s.failingCase()
	if !blamed || s.Verdict != WrongAnswer || len(s.Answers) != len(s.Cases) {
		return ""
	}
	switch stated, ok := statedDistance(s.Answers[i]); {
	case !ok || stated < game.Unsolvable || stated == s.Cases[i].Distance:
		return ""
	case s.Cases[i].Distance == game.Unsolvable && stated > math.MaxUint8:
		return "" // that is its infinity, and no count of moves
	case uint(stated) < uint(s.Cases[i].Distance):
		return TooLow
	}
	return TooHigh
}

// mistake says what is known of the solution's mistake, in a line or two.
func (f *Failure) mistake() []string {
	switch m := f.Misreading; {
	case m != nil:
		return []string{
			"It misreads the rules: " + m.Text + ".",
			fmt.Sprintf("On %d small cases that tell the misreadings apart, all its answers are those of this one.", m.Cases),
		}
	case f.Direction == TooLow:
		return []string{"Its answer is too low: it has made an illegal move, or miscounted."}
	case f.Direction == TooHigh:
		return []string{"Its answer is too high: it has missed the best line, by ruling a move out, giving up, or an estimate that is too high."}
	}
	return nil
}
