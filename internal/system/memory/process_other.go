//go:build !linux

package memory

// Addressable returns 0: on this system no limit on address space is known.
func Addressable() int64 { return 0 }
