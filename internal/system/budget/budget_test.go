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

func TestAServersSharesFitItsLimit(t *testing.T) {
	for _, limit := range []int64{32 << 20, 64 << 20, 128 << 20, 256 << 20, 8 << 30} {
		s := ForServing(limit, 4)
		// Caches fill half of their limit, and a build's limit counts the process.
		sum := (s.Served.Lookups+s.Temporary.Lookups)/2 + s.Bounds + s.Solvers + s.Temporary.Process + s.Bodies
		if sum > limit || sum < limit/2 || s.Jobs > 4 || s.Bounds+s.Solvers != limit/4 {
			t.Errorf("%d bytes are shared out as %d: %+v", limit, sum, s)
		}
	}
}
