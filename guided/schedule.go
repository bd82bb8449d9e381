package guided

import "math/bits"

// A schedule chooses which splits to add up. Nine pieces have over a hundred, but a search
// asks about positions that are a move or two apart, and a move adds at most one to a
// split's sum. So a split that fell well short of ruling a position out rests for a
// while. That can only weaken the bound.
type schedule struct {
	splits []split
	// recent holds the splits that last ruled a position out, the latest first.
	recent [2]uint8
	awake  splitSet
	// waking holds the resting splits, by the time at which they wake. Time passes with
	// each position that is not ruled out.
	waking [longestRest + 1]splitSet
	now    uint
}

type splitSet [mostSplits / 64]uint64

func (s *splitSet) add(i int)    { s[i/64] |= 1 << (i % 64) }
func (s *splitSet) remove(i int) { s[i/64] &^= 1 << (i % 64) }

const longestRest = 255

// rests is how long a split rests, by how far it fell short of the detours allowed.
var rests = [...]uint{0, 8, 32, 80, 160, longestRest}

func (r *schedule) reset(splits []split) {
	*r = schedule{splits: splits}
	for i := range splits {
		r.awake.add(i)
	}
}

// best returns the first sum above allowed, or else the largest that it came upon.
func (r *schedule) best(of *groups, allowed int) (best int) {
	for _, i := range r.recent {
		if best = max(best, of.sum(&r.splits[i])); best > allowed {
			return best
		}
	}
	for word, set := range r.awake {
		for ; set != 0; set &= set - 1 {
			i := 64*word + bits.TrailingZeros64(set)
			sum := of.sum(&r.splits[i])
			if sum > allowed {
				copy(r.recent[1:], r.recent[:])
				r.recent[0] = uint8(i)
				return sum
			}
			best = max(best, sum)
			if rest := rests[min(allowed-sum, len(rests)-1)]; rest > 0 {
				r.awake.remove(i)
				r.waking[(r.now+rest)&longestRest].add(i)
			}
		}
	}
	r.now++
	due := &r.waking[r.now&longestRest]
	for word := range due {
		r.awake[word] |= due[word]
	}
	*due = splitSet{}
	return best
}
