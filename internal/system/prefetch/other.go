//go:build !amd64

package prefetch

// Lines does nothing on this processor.
func Lines(*byte, uint64) {}
