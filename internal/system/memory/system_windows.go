package memory

import (
	"unsafe"

	"golang.org/x/sys/windows"
)

var (
	kernel32             = windows.NewLazySystemDLL("kernel32.dll")
	globalMemoryStatusEx = kernel32.NewProc("GlobalMemoryStatusEx")
	getProcessMemoryInfo = kernel32.NewProc("K32GetProcessMemoryInfo")
)

// Free returns the memory that this process could take, or 0 if that is unknown. Windows
// promises no more than it can back, so with a small page file it may refuse idle memory.
func Free() int64 {
	var status struct { // MEMORYSTATUSEX
		length, _      uint32
		_, physical    uint64 // each pair is the total, and what is available
		_, committable uint64
		_              [3]uint64
	}
	status.length = uint32(unsafe.Sizeof(status))
	if ok, _, _ := globalMemoryStatusEx.Call(uintptr(unsafe.Pointer(&status))); ok == 0 {
		return 0
	}
	return int64(min(status.physical, status.committable))
}

// Peak returns the most memory that a process has had resident, or 0 if that is unknown.
// The handle needs the rights to query the process and to read its memory.
func Peak(process windows.Handle) int64 {
	var counters struct { // PROCESS_MEMORY_COUNTERS
		length, _      uint32
		peakWorkingSet uintptr
		_              [7]uintptr
	}
	counters.length = uint32(unsafe.Sizeof(counters))
	if ok, _, _ := getProcessMemoryInfo.Call(uintptr(process), uintptr(unsafe.Pointer(&counters)), uintptr(counters.length)); ok == 0 {
		return 0
	}
	return int64(counters.peakWorkingSet)
}
