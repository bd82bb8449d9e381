//go:build unix

package process

import (
	"os"
	"os/exec"
	"syscall"
)

const measuresMemory = true

// isolate gives the program a process group, by which its children can be ended too.
func isolate(cmd *exec.Cmd) { cmd.SysProcAttr = &syscall.SysProcAttr{Setpgid: true} }

// killAll ignores failures, which mean that a process has already gone.
func killAll(p *os.Process, ended <-chan struct{}) {
	select {
	case <-ended:
	default:
		// A child may have left the group, and is only found while its parent lives.
		for _, pid := range family(p.Pid) {
			_ = syscall.Kill(pid, syscall.SIGKILL)
		}
	}
	_ = syscall.Kill(-p.Pid, syscall.SIGKILL)
}

func maxResident(state *os.ProcessState) int64 {
	if usage, ok := state.SysUsage().(*syscall.Rusage); ok {
		return int64(usage.Maxrss) //nolint:unconvert // it is narrower on some systems
	}
	return 0
}
