// Package processor says which vector instructions the hot loops may use.
package processor

import (
	"os"
	"runtime"
	"slices"

	"golang.org/x/sys/cpu"
)

// Kernels names the kinds of hot loop that this processor runs, the fastest first.
func Kernels() []string {
	x := &cpu.X86
	avx2 := runtime.GOARCH == "amd64" && x.HasAVX && x.HasAVX2 && x.HasBMI1 && x.HasBMI2 && x.HasPOPCNT
	avx512 := x.HasAVX512F && x.HasAVX512VL && x.HasAVX512BW && x.HasAVX512DQ && x.HasAVX512VBMI && x.HasAVX512VBMI2 && x.HasAVX512GFNI
	switch {
	case avx2 && avx512:
		return []string{"avx512", "avx2", "go"}
	case avx2:
		return []string{"avx2", "go"}
	}
	return []string{"go"}
}

// Kernel returns the one that $EXITGRID_KERNEL names if this processor runs it, and
// otherwise the fastest.
func Kernel() string {
	all := Kernels()
	return all[max(slices.Index(all, os.Getenv("EXITGRID_KERNEL")), 0)]
}

// UseAVX2 reports whether the chosen kernel is more than plain Go.
func UseAVX2() bool { return Kernel() != "go" }
