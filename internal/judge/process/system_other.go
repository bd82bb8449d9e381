//go:build unix && !linux

package process

import (
	"os"
	"os/exec"
	"runtime"

	"github.com/shirou/gopsutil/v4/process"
)

func startTracked(cmd *exec.Cmd) error { return cmd.Start() }
func stopOrphans(p *os.Process)        { kill(-p.Pid) }
func (*sample) addDetails([]int)       {}

// family returns a process, and then its descendants.
func family(pid int) []int {
	pids := []int{pid}
	children, _ := (&process.Process{Pid: int32(pid)}).Children() // one that has gone has none
	for _, child := range children {
		pids = append(pids, family(int(child.Pid))...)
	}
	return pids
}

func finalPeak(state *os.ProcessState) int64 {
	if runtime.GOOS == "darwin" {
		return maxResident(state)
	}
	return maxResident(state) << 10
}
