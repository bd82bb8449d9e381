package problem

import (
	"cmp"
	"fmt"
	"time"

	"github.com/exitgrid/exitgrid/game"
	"github.com/exitgrid/exitgrid/internal/app/scope"
	"github.com/exitgrid/exitgrid/store"
)

// A Version says which problem to make, and for whom. The zero Version is the contest's.
type Version struct {
	scope.Scope
	Seed      uint64
	Moves     bool          // the answer includes a shortest win
	Judge     string        // one of Judges, or empty for the plain legacy format
	TimeLimit time.Duration // for a file; 0 is the range's default
	Solution  string        // the path of the accepted source, if it is not the built-in one
	Trusted   bool          // that source is not confined
}

// largestWithFive is the largest board on which the built-in solution does a file of
// five pieces in a small part of the time limit. With four it does so on any.
const largestWithFive = 5

// Tables returns the tables that the version is made from, or why it cannot be made.
func (v Version) Tables() ([]store.Table, error) {
	v.Scope = v.Or(scope.Contest)
	if v.TimeLimit%time.Millisecond != 0 {
		return nil, fmt.Errorf("judges cannot take the time limit %v; give whole milliseconds", v.TimeLimit)
	}
	if v.Solution == "" && !v.suitsBuiltIn() {
		return nil, fmt.Errorf("the accepted solution cannot do %d×%[1]d with %d pieces in a judge's time; "+
			"it can do 4 pieces at any size, and 5 up to %d×%[3]d. Give one of your own with --solution",
			v.Size.Max, v.Pieces.Max, largestWithFive)
	}
	l, err := layoutFor(v.Judge)
	if err == nil && l.mostFiles(v.timeLimit()) < fewestFiles {
		err = fmt.Errorf("%s judges nothing if the files' time limits add up to more than %v, so --time-limit may be %v at most",
			l.judge, l.mostTotalLimit, l.mostTotalLimit/fewestFiles)
	}
	return v.All(), err
}

func (v Version) suitsBuiltIn() bool {
	return v.Pieces.Max < 5 || v.Pieces.Max == 5 && v.Size.Max <= largestWithFive
}

// suitsWrongSolutions reports whether they get the verdict of their folder. They are about
// as fast as the built-in solution, which is tried on the limit only if it is the accepted one.
func (v Version) suitsWrongSolutions() bool {
	return v.Solution == "" || v.suitsBuiltIn() && v.timeLimit() >= v.defaultTimeLimit()
}

// The default time limits: the contest's, and that for boards beyond it.
const contestLimit, longerLimit = 3 * time.Second, 10 * time.Second

func (v Version) defaultTimeLimit() time.Duration {
	if v.Size.Max <= game.ContestSize && v.Pieces.Max <= game.ContestPieces {
		return contestLimit
	}
	return longerLimit
}

func (v Version) timeLimit() time.Duration { return cmp.Or(v.TimeLimit, v.defaultTimeLimit()) }

// mebibytes is the limit on memory. The contest's 32 would leave a JVM no heap, and Hydro
// allows no more than 512.
func (v Version) mebibytes() int {
	if v.suitsBuiltIn() {
		return 256
	}
	return 512
}
