package budget

import "testing"

func TestJobsAreAsManyAsTheMemoryIsEnoughFor(t *testing.T) {
	for limit, want := range map[int64][2]int{1: {1, 1}, 1 << 20: {1, 1}, 64 << 20: {2, 16}, 1 << 30: {128, 256}} {
		for _, isGuided := range []bool{false, true} {
			if jobs := ForSearches(limit, isGuided).Jobs; jobs < want[0] || jobs > want[1] {
				t.Errorf("%d bytes have %d jobs", limit, jobs)
			}
		}
	}
}
