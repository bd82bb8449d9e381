//go:build !windows

package terminal

func enableColour(uintptr) bool { return true }

func oneColumnEach(status string) string { return status }
