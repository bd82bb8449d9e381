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
	return cpu.X86.HasAVX && cpu.X86.HasAVX2 && cpu.X86.HasBMI1 && cpu.X86.HasBMI2 && cpu.X86.HasPOPCNT
}

// HasAVX512 reports whether it also runs every part of AVX-512 that the kernels use.
func HasAVX512() bool {
	x := &cpu.X86
	return HasAVX2() && x.HasAVX512F && x.HasAVX512VL && x.HasAVX512BW && x.HasAVX512DQ &&
		x.HasAVX512VBMI && x.HasAVX512VBMI2 && x.HasAVX512GFNI
}

// UseAVX2 is HasAVX2, unless the user asks for plain Go.
func UseAVX2() bool { return HasAVX2() && Kernel() != "go" }
