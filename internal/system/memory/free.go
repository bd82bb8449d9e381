//go:build !wasm

// Package memory says how much memory is free, and how much a process has taken.
package memory

import (
	"cmp"
	"math"

	"github.com/KimMachineGun/automemlimit/memlimit"
	"github.com/shirou/gopsutil/v4/mem"
)

// Free returns the memory that this process could take, or 0 if that is unknown: the least
// of what the machine has available, its cgroup's limit, and what is Addressable.
func Free() int64 {
	machine, err := mem.VirtualMemory()
	if err != nil {
		return Addressable()
	}
	free := machine.Available
	if limit, err := memlimit.FromCgroup(); err == nil {
		free = min(free, limit)
	}
	return min(int64(free), cmp.Or(Addressable(), math.MaxInt64))
}
