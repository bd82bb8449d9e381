package guided

import "slices"

// A schedule chooses which splits to add up. Nine pieces have over a hundred, and reading one
// mostly waits for memory. But a search asks about positions that are a move or two apart, and
// the few splits that have lately ruled some out will do for most. So those are always read, and
// the others take turns. That can only weaken the bound.
type schedule struct {
	splits []split // the favourites first; empty until the first position
	next   int     // how many turns the others have had
	credit int     // toward their next turns
}

const (
	favourites = 8
	// turnEvery is how many positions must pass all the favourites for another split to get a turn.
	turnEvery = 5
	// A split that rules a position out at its turn becomes this favourite, and since the search has
	// come to new ground, so many more turns follow at once.
	newcomerRank, turnsAfterNewcomer = 2, 4
)

// begin reads every split, puts the largest sums first, and returns the largest.
func (r *schedule) begin(of *groups, splits []split) int {
	*r = schedule{splits: append(r.splits[:0], splits...)}
	for i := range r.splits {
		r.splits[i].first = of.sum(&r.splits[i])
	}
	slices.SortStableFunc(r.splits, func(a, b split) int { return b.first - a.first })
	return r.splits[0].first
}

// best returns the first sum above allowed, or else the largest that it came upon.
func (r *schedule) best(of *groups, allowed int) (best int) {
	for i := range min(favourites, len(r.splits)) {
		if best = max(best, of.sum(&r.splits[i])); best > allowed {
			r.promote(i, max(i-1, 0))
			return best
		}
	}
	others := len(r.splits) - favourites
	for r.credit++; r.credit >= turnEvery && others > 0; r.credit -= turnEvery {
		i := favourites + r.next%others
		r.next++
		if best = max(best, of.sum(&r.splits[i])); best > allowed {
			r.splits[i], r.splits[favourites-1] = r.splits[favourites-1], r.splits[i]
			r.promote(favourites-1, newcomerRank)
			r.credit = turnsAfterNewcomer * turnEvery
			break
		}
	}
	return best
}

func (r *schedule) promote(from, to int) {
	for i := from; i > to; i-- {
		r.splits[i], r.splits[i-1] = r.splits[i-1], r.splits[i]
	}
}
