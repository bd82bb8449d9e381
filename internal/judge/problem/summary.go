package problem

import (
	"fmt"
	"strings"

	"github.com/exitgrid/exitgrid/internal/app/report"
)

// Summary returns a line on what was written to out, and one on each thing that a coach
// should know before uploading it.
func (p *Package) Summary(out string) (lines []string) {
	say := func(format string, values ...any) { lines = append(lines, fmt.Sprintf(format, values...)) }
	v, l := p.version, p.layout
	say("wrote %s: %s in %s, which fail %s", out,
		report.Count(p.Cases, "case"), report.Count(p.Secrets, "secret file"), report.Count(p.WrongSolutions, "wrong solution"))
	if changes := p.accepted.Changes; changes != nil {
		say("%s in the package differs from %s, so that a judge runs it as it ran here: %s", p.accepted.Name, v.Solution, strings.Join(changes, "; "))
	}
	if p.tried != nil {
		slowest := p.tried.Slowest
		share := slowest.Seconds / v.timeLimit().Seconds()
		say("%s used %.2f s of the time limit of %g s here (%.0f%%), on %s", p.accepted.Name, slowest.Seconds, v.timeLimit().Seconds(), 100*share, slowest.Name)
		if share > 0.5 {
			say("that leaves a slower judge little room: the package format asks for a --time-limit of twice that time")
		}
	}
	if !v.suitsWrongSolutions() {
		say("the wrong solutions are left out: in this range and time limit, a judge might find them slow and not wrong")
	}
	if name, _ := problemName(out); !l.anyName && strings.Trim(name, "abcdefghijklmnopqrstuvwxyz0123456789") != "" {
		say("judges take %q for the problem's name, and problemtools wants only a-z and 0-9 in that", name)
	}
	if l.derivesLimit && v.TimeLimit != 0 {
		say("%s derives a limit of its own from the accepted solution's time; to try yours, run verifyproblem -t %g", l.judge, v.TimeLimit.Seconds())
	}
	if p.leftOut > 0 {
		say("%s takes files whose time limits add up to %g s at most, so the package is without the weakest %d", l.judge, l.mostTotalLimit.Seconds(), p.leftOut)
	}
	return lines
}
