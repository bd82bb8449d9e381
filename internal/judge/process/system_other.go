//go:build unix && !linux

package process

import (
	"os"
	"os/exec"
	"runtime"
)

func startTracked(cmd *exec.Cmd) error { return cmd.Start() }
func stopOrphans(p *os.Process)        { kill(-p.Pid) }
func family(pid int) []int             { return []int{pid} }
func newSampler(int) func() sample     { return func() sample { return sample{} } }

func finalPeak(state *os.ProcessState) int64 {
	if runtime.GOOS == "darwin" {
		return maxResident(state)
	}
	return maxResident(state) << 10
}
