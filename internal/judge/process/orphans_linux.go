package process

import (
	"fmt"
	"os"
	"os/exec"
	"strings"
	"sync"
	"syscall"

	"golang.org/x/sys/unix"
)

// A child that leaves its group, as setsid and timeout do, cannot be found through a
// parent that has ended. So we adopt all orphans, and tell whose each one is by a
// variable that it has inherited. One that has dropped that too goes with the last run.

// These are guarded by starting.
var (
	marks = map[int]string{} // of the runs under way, by the program's id
	runs  int
)

// adoptOrphans can fail only on kernels before 3.4, where the group is all we have.
var adoptOrphans = sync.OnceFunc(func() { _ = unix.Prctl(unix.PR_SET_CHILD_SUBREAPER, 1, 0, 0, 0) })

func startTracked(cmd *exec.Cmd) error {
	adoptOrphans()
	runs++
	mark := fmt.Sprintf("EXITGRID_RUN=%d.%d", os.Getpid(), runs)
	cmd.Env = append(cmd.Environ(), mark)
	// If we are killed outright, the program at least goes with us.
	cmd.SysProcAttr.Pdeathsig = syscall.SIGKILL
	err := cmd.Start()
	if err == nil {
		marks[cmd.Process.Pid] = mark
	}
	return err
}

func stopOrphans(p *os.Process) {
	kill(-p.Pid)
	starting.Lock()
	defer starting.Unlock()
	mark := marks[p.Pid]
	delete(marks, p.Pid)
	// Each that is ended may leave orphans of its own.
	for again := true; again; {
		again = false
		tree := readTree()
		for _, child := range tree[os.Getpid()] {
			group, err := syscall.Getpgid(child)
			// Those in our own group are no orphans: something else here started them.
			if err != nil || group == syscall.Getpgrp() || marks[child] != "" {
				continue
			}
			wait := syscall.WNOHANG
			if len(marks) == 0 || group == p.Pid || hasVariable(child, mark) {
				if syscall.Kill(child, syscall.SIGKILL) == nil {
					kill(tree.family(child)[1:]...)
					wait = 0
				}
			}
			reaped, err := syscall.Wait4(child, nil, wait, nil)
			again = again || reaped == child || err == syscall.EINTR
		}
	}
}

func hasVariable(pid int, variable string) bool {
	return strings.Contains(readProc("%d/environ", pid), variable+"\x00")
}
