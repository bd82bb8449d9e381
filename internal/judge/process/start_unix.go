//go:build unix

package process

import (
	"os"
	"os/exec"
	"sync"
	"syscall"
)

const measuresMemory = true

// starting guards what runs share: our limit on the stack, and who our children are.
var starting sync.Mutex

// start gives the program a process group, by which its children can be ended too,
// and a stack of the given size.
func start(cmd *exec.Cmd, stack int64) error {
	cmd.SysProcAttr = &syscall.SysProcAttr{Setpgid: true}
	starting.Lock()
	defer starting.Unlock()
	// The limit lays out the program's memory as it starts, so it must be inherited.
	// If the system refuses, the program has the usual stack.
	var ours syscall.Rlimit
	if syscall.Getrlimit(syscall.RLIMIT_STACK, &ours) == nil {
		theirs := ours
		setLimit(&theirs.Cur, theirs.Max, stack&^0xffff)
		_ = syscall.Setrlimit(syscall.RLIMIT_STACK, &theirs)
		defer func() { _ = syscall.Setrlimit(syscall.RLIMIT_STACK, &ours) }()
	}
	return startTracked(cmd)
}

// setLimit is generic because limits are signed on some systems.
func setLimit[N int64 | uint64](limit *N, most N, wanted int64) {
	*limit = min(N(wanted), most)
}

// stop ends a program that is running, with its descendants.
func stop(p *os.Process) {
	// A child may have left the group, and is found through its parent.
	descendants := family(p.Pid)[1:]
	_ = p.Kill() // as in kill
	kill(append(descendants, -p.Pid)...)
}

// kill ignores failures, which mean that a process has already gone.
func kill(pids ...int) {
	for _, pid := range pids {
		_ = syscall.Kill(pid, syscall.SIGKILL)
	}
}

func maxResident(state *os.ProcessState) int64 {
	if usage, ok := state.SysUsage().(*syscall.Rusage); ok {
		return int64(usage.Maxrss) //nolint:unconvert // it is narrower on some systems
	}
	return 0
}
