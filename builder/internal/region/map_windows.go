package region

import (
	"unsafe"

	"golang.org/x/sys/windows"
)

// mapPages commits the pages, so the system refuses now what it could not supply later.
// They still take no physical memory until they are touched.
func mapPages(bytes int) ([]byte, error) {
	address, err := windows.VirtualAlloc(0, uintptr(bytes), windows.MEM_RESERVE|windows.MEM_COMMIT, windows.PAGE_READWRITE)
	if err != nil {
		return nil, err
	}
	return unsafe.Slice((*byte)(unsafe.Add(nil, address)), bytes), nil
}

func unmapPages(region []byte) {
	_ = windows.VirtualFree(uintptr(unsafe.Pointer(&region[0])), 0, windows.MEM_RELEASE) // fails only for what mapPages did not return
}
