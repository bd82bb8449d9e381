package process

import (
	"os"
	"os/exec"
	"strconv"
)

const measuresMemory = false

// start leaves the stack alone: on Windows its size is written in the program.
func start(cmd *exec.Cmd, _ int64) error { return cmd.Start() }

// stop ignores failures, which mean that a process has already gone.
func stop(p *os.Process) {
	_ = exec.Command("taskkill", "/T", "/F", "/PID", strconv.Itoa(p.Pid)).Run()
	_ = p.Kill()
}

func stopOrphans(*os.Process)          {}
func newSampler(int) func() sample     { return func() sample { return sample{} } }
func finalPeak(*os.ProcessState) int64 { return 0 }
