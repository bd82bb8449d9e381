package process

import (
	"os"
	"os/exec"
	"strconv"
)

const measuresMemory = false

func isolate(*exec.Cmd) {}

// killAll ignores failures, which mean that a process has already gone.
func killAll(p *os.Process, ended <-chan struct{}) {
	select {
	case <-ended:
	default:
		_ = exec.Command("taskkill", "/T", "/F", "/PID", strconv.Itoa(p.Pid)).Run()
		_ = p.Kill()
	}
}

func peakSoFar(int) int64              { return 0 }
func finalPeak(*os.ProcessState) int64 { return 0 }
