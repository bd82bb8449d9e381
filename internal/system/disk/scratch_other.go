//go:build !linux

package disk

import "os"

// BypassCache does nothing on this system.
func BypassCache(*os.File) {}

// InMemory returns false: on this system it is unknown.
func InMemory(string) bool { return false }
