// Package climb chooses strong test cases where no table can be scanned for them.
//
// Each case is the end of a short hill climb: change a start a little, and keep the change
// unless it scores worse. The first steps are scored by the tables' lower bound, which is
// cheap, and the last by the exact answer of the guided search.
//
// A climb depends only on the seed and its own number, and its work is counted in positions
// expanded and never in time. So the seed fixes the cases, at any number of jobs.
package climb

import (
	"context"
	"errors"
	"math"
	"math/rand/v2"

	"github.com/exitgrid/exitgrid/game"
	"github.com/exitgrid/exitgrid/internal/app/answer"
	"github.com/exitgrid/exitgrid/internal/app/starts"
	"github.com/exitgrid/exitgrid/query"
)

// A goal is what a climb looks for.
type goal int

const (
	mostDetours goal = iota
	longest
	unsolvable
	anyStart // chosen cases have blind spots that random ones do not
)

// goals are taken in turn.
var goals = [...]goal{mostDetours, unsolvable, mostDetours, longest, mostDetours, anyStart, mostDetours, mostDetours}

// boundSteps is how many starts a climb scores by their lower bound.
const boundSteps = 60

// The work of a climb's searches, in positions expanded.
const (
	searchWork = 20_000 // of one start; a harder one is passed over
	startWork  = 250    // stands for the first bound of each search, which expands nothing
	// No search begins after climbWork once there is a case, nor ever after mostWork.
	climbWork, mostWork = 10_000, 80_000
)

// A climb is the search for one case.
type climb struct {
	searcher *answer.Searcher
	random   *rand.Rand
	shape    starts.Shape
	goal     goal
	filter   query.Filter
}

// run returns the cases that it stood on and that meet the filter, the best last.
func (c climb) run(ctx context.Context) (trail []query.Case, _ error) {
	promising, err := c.byBound(ctx)
	if err != nil {
		return nil, err
	}
	hill := starts.NewClimb(c.random, c.fresh, hopeless)
	for work := int64(0); work < climbWork || trail == nil && work < mostWork; work += startWork {
		var p game.Position
		if n := len(promising); n > 0 && hill.Score == hopeless {
			// The most promising comes first. If that is too hard, the next is from halfway back.
			p, promising = promising[n-1], promising[:n/2]
		} else {
			p = hill.Next()
		}
		distance, expanded, err := c.searcher.Within(ctx, p, searchWork)
		if work += expanded; errors.Is(err, answer.ErrTooHard) {
			continue
		} else if err != nil {
			return nil, err
		}
		if found := (query.Case{Position: p, Distance: distance}); hill.Offer(p, c.score(found)) && c.filter.Meets(found) {
			if trail = append(trail, found); c.goal == anyStart {
				break
			}
		}
	}
	return trail, nil
}

// byBound climbs by the lower bound, and returns each start that raised the score. The later
// ones may be too hard to search.
func (c climb) byBound(ctx context.Context) (promising []game.Position, _ error) {
	if c.goal != mostDetours && c.goal != longest {
		return nil, nil
	}
	hill := starts.NewClimb(c.random, c.fresh, hopeless)
	for range boundSteps {
		p := hill.Next()
		distance, err := c.searcher.LowerBound(ctx, p)
		if err != nil {
			return nil, err
		}
		score := c.score(query.Case{Position: p, Distance: distance})
		if score > hill.Score {
			promising = append(promising, p)
		}
		hill.Offer(p, score)
	}
	return promising, nil
}

// fresh draws a start that suits the goal.
func (c climb) fresh() game.Position {
	switch {
	case c.goal == mostDetours:
		return c.shape.Knotted(c.random)
	case c.goal == unsolvable && c.shape.Pieces >= c.shape.Size && c.random.IntN(4) == 0:
		return c.shape.Walled(c.random)
	}
	return starts.Uniform(c.random, c.shape)
}

// Scores fall in three bands: hopeless, short of the filter, and from 0 up meeting it.
const hopeless = -10_000

func (c climb) score(found query.Case) int {
	value := found.Distance
	if c.filter.By == query.ByDetours {
		value = found.Detours()
	}
	switch isSolvable := found.Distance != game.Unsolvable; {
	case isSolvable == (c.goal == unsolvable):
		return hopeless
	case !c.filter.Meets(found):
		return min(value-c.filter.Min, c.filter.Max-value)
	case c.goal == unsolvable:
		// The more moves there are, the less plain it is that none of them helps.
		return countMoves(found.Position)
	case c.goal == longest:
		return found.Distance
	}
	return found.Detours()
}

func countMoves(p game.Position) (moves int) {
	for range p.Moves() {
		moves++
	}
	return moves
}

// draw takes the place of a climb where cases are to be uniform. It returns the first of a
// few starts that meets the filter. To pass over a hard one would bias it, so its searches
// have no limit.
func (c climb) draw(ctx context.Context, shapes []starts.Shape) ([]query.Case, error) {
	const draws = 60
	for range draws {
		p := starts.Uniform(c.random, shapes...)
		distance, _, err := c.searcher.Within(ctx, p, math.MaxInt64)
		if found := (query.Case{Position: p, Distance: distance}); err != nil || c.filter.Meets(found) {
			return []query.Case{found}, err
		}
	}
	return nil, nil
}
