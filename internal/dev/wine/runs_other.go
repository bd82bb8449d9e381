//go:build !windows

package wine

// Runs reports whether Wine runs this process.
func Runs() bool { return false }
