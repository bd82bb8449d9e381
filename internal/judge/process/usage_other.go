//go:build unix && !linux

package process

import (
	"os"
	"runtime"
)

func family(pid int) []int { return []int{pid} }
func peakSoFar(int) int64  { return 0 }

func finalPeak(state *os.ProcessState) int64 {
	if runtime.GOOS == "darwin" {
		return maxResident(state)
	}
	return maxResident(state) << 10
}
