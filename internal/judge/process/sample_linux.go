package process

import (
	"fmt"
	"os"
	"time"

	"github.com/exitgrid/exitgrid/internal/system/memory"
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
	ended := true
	for _, pid := range pids {
		s.cpu += readStat(pid).cpu
		s.peak, s.stack = max(s.peak, memory.Peak(pid)), max(s.stack, memory.Stack(pid))
		for _, thread := range listIDs(fmt.Sprintf("%d/task", pid)) {
			if s.runnable {
				break
			}
			state := parseStat(readProc("%d/task/%d/stat", pid, thread)).state
			s.runnable, ended = state == "R", ended && (state == "Z" || state == "X" || state == "")
		}
	}
	// One that has ended waits only for us to be given a core. Without /proc, all seem ended.
	s.runnable = s.runnable || ended && readProc("self/stat") != ""
	return s
}

// finalPeak is the kernel's own figure. That starts from the peak of the process
// that ran the program, so it tells of the program only when it is well above ours.
func finalPeak(state *os.ProcessState) int64 {
	const slack = 2 << 20
	if peak := maxResident(state) << 10; peak > memory.Peak(os.Getpid())+slack {
		return peak
	}
	return 0
}
