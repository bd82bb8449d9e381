package memory

import (
	"cmp"
	"fmt"
	"math"
	"os"
	"strings"
	"syscall"
)

// Addressable returns how much more this process may map under ulimit -v and -d, or 0 if
// they set no limit. Past that, the runtime dies. It has mapped over a gigabyte before the
// program starts, nearly all of it untouched.
func Addressable() (room int64) {
	// The runtime takes an arena at a time, and a new process has half of its first one left.
	const arena = 64 << 20
	for resource, used := range map[int]string{syscall.RLIMIT_AS: "VmSize:", syscall.RLIMIT_DATA: "VmData:"} {
		var limit syscall.Rlimit
		if syscall.Getrlimit(resource, &limit) == nil && limit.Cur <= math.MaxInt64 {
			left := max(int64(limit.Cur)-statusBytes(os.Getpid(), used)-arena, arena/2)
			room = min(cmp.Or(room, left), left)
		}
	}
	return room
}

// Peak returns the most memory that a process has had resident, or 0 if it has ended.
func Peak(pid int) int64 { return statusBytes(pid, "VmHWM:") }

// Stack returns the size to which a process's main stack has grown, or 0 if it has ended.
func Stack(pid int) int64 { return statusBytes(pid, "VmStk:") }

// statusBytes returns a field of a process's status, or 0 if it has none.
func statusBytes(pid int, name string) int64 {
	var kilobytes int64
	status, _ := os.ReadFile(fmt.Sprintf("/proc/%d/status", pid))
	_, field, _ := strings.Cut(string(status), "\n"+name)
	_, _ = fmt.Sscan(field, &kilobytes)
	return kilobytes << 10
}
