package process

import (
	"fmt"
	"os"

	"github.com/exitgrid/exitgrid/internal/system/memory"
)

// addDetails adds what only Linux tells: peaks between samples, stacks, and what threads are doing.
func (s *sample) addDetails(pids []int) {
	ended := true
	for _, pid := range pids {
		threads := listIDs(fmt.Sprintf("%d/task", pid))
		s.peak, s.stack = max(s.peak, memory.Peak(pid)), max(s.stack, memory.Stack(pid))
		s.cpu, s.threads = s.cpu+readStat(pid).cpu, s.threads+len(threads)
		for _, thread := range threads {
			if s.runnable {
				break
			}
			state := parseStat(readProc("%d/task/%d/stat", pid, thread)).state
			s.runnable, ended = state == "R", ended && (state == "Z" || state == "X" || state == "")
		}
	}
	// One that has ended waits only for us to be given a core. Without /proc, all seem ended.
	s.runnable = s.runnable || ended && readProc("self/stat") != ""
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
