package memory

import (
	"unsafe"

	"golang.org/x/sys/windows"
)

var getProcessMemoryInfo = windows.NewLazySystemDLL("kernel32.dll").NewProc("K32GetProcessMemoryInfo")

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
