//go:build unix

package process

import (
	"os"
	"os/exec"
	"sync"
	"syscall"
)

// A group is a program and its descendants.
type group struct {
	leader *os.Process
	sample func() sample
}

// starting guards what runs share: our limit on the stack, and who our children are.
var starting sync.Mutex

// start gives the program a process group, by which its children can be ended too,
// and a stack of the given size.
func start(cmd *exec.Cmd, stack int64) (*group, error) {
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
	if err := startTracked(cmd); err != nil {
		return nil, err
	}
	return &group{cmd.Process, newSampler(cmd.Process.Pid)}, nil
}

// isExecutable has nothing to add to exec.LookPath, which has seen the file's mode.
func isExecutable(string) bool { return true }

// SetStack does nothing: here a program is given its stack as it starts.
func SetStack(string, int64) error { return nil }

// setLimit is generic because limits are signed on some systems.
func setLimit[N int64 | uint64](limit *N, most N, wanted int64) {
	*limit = min(N(wanted), most)
}

// stop ends a program that is running, with its descendants.
func (g *group) stop() {
	p := g.leader
	// A child may have left the group, and is found through its parent.
	descendants := family(p.Pid)[1:]
	_ = p.Kill() // as in kill
	kill(append(descendants, -p.Pid)...)
}

// close ends what a program has left behind, once it has been waited for.
func (g *group) close() { stopOrphans(g.leader) }

// lastSample has the system's own figures for a program that has ended.
func (g *group) lastSample(state *os.ProcessState) sample {
	return sample{cpu: state.UserTime() + state.SystemTime(), peak: finalPeak(state)}
}

// explain has nothing to add: the status names the signal.
func (g *group) explain(*Result, *os.ProcessState) {}

// diedOfInterrupt is false: the terminal's signals do not reach another process group.
func diedOfInterrupt(*os.ProcessState) bool { return false }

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
