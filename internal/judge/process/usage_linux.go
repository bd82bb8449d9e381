package process

import (
	"fmt"
	"os"
	"strconv"
	"strings"

	"github.com/exitgrid/exitgrid/internal/system/memory"
)

// family returns a process and its living descendants.
func family(pid int) []int {
	pids := []int{pid}
	for i := 0; i < len(pids); i++ {
		// A process may end at any time, and then has nothing to read.
		tasks, _ := os.ReadDir(fmt.Sprintf("/proc/%d/task", pids[i]))
		for _, task := range tasks {
			children, _ := os.ReadFile(fmt.Sprintf("/proc/%d/task/%s/children", pids[i], task.Name()))
			for field := range strings.FieldsSeq(string(children)) {
				if child, err := strconv.Atoi(field); err == nil {
					pids = append(pids, child)
				}
			}
		}
	}
	return pids
}

func peakSoFar(pid int) (peak int64) {
	for _, member := range family(pid) {
		peak = max(peak, memory.Peak(member))
	}
	return peak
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
