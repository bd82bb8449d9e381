package process

import (
	"bytes"
	"fmt"
	"os"
	"strconv"
	"strings"
	"time"

	"github.com/exitgrid/exitgrid/internal/system/memory"
)

// A process may end at any time, and then has nothing to read. So nothing here fails.

// threads returns the folders of a process's threads.
func threads(pid int) (folders []string) {
	tasks, _ := os.ReadDir(fmt.Sprintf("/proc/%d/task", pid))
	for _, task := range tasks {
		folders = append(folders, fmt.Sprintf("/proc/%d/task/%s", pid, task.Name()))
	}
	return folders
}

func children(pid int) (pids []int) {
	for _, thread := range threads(pid) {
		list, _ := os.ReadFile(thread + "/children")
		for field := range strings.FieldsSeq(string(list)) {
			if child, err := strconv.Atoi(field); err == nil {
				pids = append(pids, child)
			}
		}
	}
	return pids
}

// family returns a process and its living descendants.
func family(pid int) []int {
	pids := []int{pid}
	for i := 0; i < len(pids); i++ {
		pids = append(pids, children(pids[i])...)
	}
	return pids
}

// readStat returns the state of a process or thread, and the CPU time that it and
// the children it has waited for have used. The fields are those of proc_pid_stat(5).
func readStat(folder string) (state string, cpu time.Duration) {
	const (
		stateField, firstTime, lastTime = 3, 14, 17
		tick                            = 10 * time.Millisecond
	)
	stat, _ := os.ReadFile(folder + "/stat")
	// The second field is the program's name in parentheses, and may hold anything.
	fields := strings.Fields(string(stat[bytes.LastIndexByte(stat, ')')+1:]))
	if len(fields) <= lastTime-stateField {
		return "", 0
	}
	for _, field := range fields[firstTime-stateField : lastTime-stateField+1] {
		ticks, _ := strconv.ParseInt(field, 10, 64)
		cpu += time.Duration(ticks) * tick
	}
	return fields[0], cpu
}

func look(pid int) (g glimpse) {
	over := true
	for _, member := range family(pid) {
		_, cpu := readStat(fmt.Sprintf("/proc/%d", member))
		g.cpu, g.peak = g.cpu+cpu, max(g.peak, memory.Peak(member))
		for _, thread := range threads(member) {
			if g.runnable {
				break
			}
			state, _ := readStat(thread)
			g.runnable, over = state == "R", over && (state == "Z" || state == "X" || state == "")
		}
	}
	// One that has ended waits only for us to be given a core.
	g.runnable = g.runnable || over && hasProc()
	return g
}

func hasProc() bool {
	_, err := os.Stat("/proc/self/stat")
	return err == nil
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
