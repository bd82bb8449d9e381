//go:build unix

package process

import (
	"time"

	"github.com/shirou/gopsutil/v4/process"
)

// newSampler returns a function that looks at a program and its descendants. Finding
// those is the slow part, so it is done now and then, and whenever the known ones are
// all idle: a new child may be working for them.
func newSampler(pid int) func() sample {
	const searchEvery = 50 * time.Millisecond
	members, searched := []int{pid}, time.Now()
	return func() sample {
		if s := sampleOf(members); s.runnable && time.Since(searched) < searchEvery {
			return s
		}
		members, searched = family(pid), time.Now()
		return sampleOf(members)
	}
}

func sampleOf(pids []int) (s sample) {
	for _, pid := range pids {
		if memory, gone := (&process.Process{Pid: int32(pid)}).MemoryInfo(); gone == nil {
			s.peak = max(s.peak, int64(memory.RSS))
		}
	}
	s.addDetails(pids)
	return s
}
