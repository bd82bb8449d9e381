package memory

import "golang.org/x/sys/unix"

// Free returns the memory that this process could take, or 0 if that is unknown.
// macOS keeps little memory idle and compresses the rest, so this is a share of all.
func Free() int64 {
	total, _ := unix.SysctlUint64("hw.memsize")
	return int64(total / 4 * 3)
}
