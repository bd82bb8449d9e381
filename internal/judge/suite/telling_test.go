package suite

import (
	"testing"

	"github.com/exitgrid/exitgrid/game"
)

func TestTheTellingCasesTellEveryTwoReadingsApart(t *testing.T) {
	cases := TellingCases()
	if len(cases) > game.ContestCases {
		t.Errorf("%d cases are too many for a file", len(cases))
	}
	readings := append([]WrongRule{{Name: "right"}}, Misreadings...)
	answers := make([][]int, len(cases))
	for i, c := range cases {
		answers[i] = append([]int{c.Distance}, c.Misread...)
		for r, rule := range readings {
			if want := plainDistance(rule, c.Position); answers[i][r] != want {
				t.Fatalf("%v under %s is %d, and not %d", c.Position, rule.Name, want, answers[i][r])
			}
		}
	}
	for a := range readings {
		for b := range a {
			apart := 0
			for _, row := range answers {
				apart += bit(row[a] != row[b])
			}
			if apart < 6 {
				t.Errorf("%s and %s differ on %d cases", readings[a].Name, readings[b].Name, apart)
			}
		}
	}
}

func TestAPartingIsAMoveThatTheRulesTreatOtherwise(t *testing.T) {
	for r, rule := range Misreadings {
		for _, c := range TellingCases() {
			if c.Misread[r] == c.Distance {
				continue
			}
			p := rule.Parting(c.Position)
			_, illegal := p.Position.Play(p.Move)
			if (illegal != nil) != (p.Effect == Allows) || (rule.Forbids != nil) != (p.Effect == Forbids) || (rule.ignores != nil) != (p.Effect == Allows) {
				t.Errorf("%s on %v: %+v", rule.Name, c.Position, p)
			}
		}
	}
}
