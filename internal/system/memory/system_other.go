//go:build !linux && !darwin && !windows

package memory

// Free returns 0: on this system it is unknown.
func Free() int64 { return 0 }
