// Package processor says which vector instructions the hot loops may use.
package processor

import (
	"os"

	"golang.org/x/sys/cpu"
)

// Kernel returns the kernel that the user asks for, or "".
func Kernel() string { return os.Getenv("EXITGRID_KERNEL") }

// HasAVX2 reports whether the processor runs AVX2 and the bit instructions of its time.
func HasAVX2() bool {
	return cpu.X86.HasAVX2 && cpu.X86.HasBMI1 && cpu.X86.HasBMI2 && cpu.X86.HasPOPCNT
}

// UseAVX2 is HasAVX2, unless the user asks for plain Go.
func UseAVX2() bool { return HasAVX2() && Kernel() != "go" }
