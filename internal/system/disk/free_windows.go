package disk

import "golang.org/x/sys/windows"

func freeIn(folder string) (bytes int64, known bool) {
	var available uint64
	name, err := windows.UTF16PtrFromString(folder)
	if err != nil || windows.GetDiskFreeSpaceEx(name, &available, nil, nil) != nil {
		return 0, false
	}
	return int64(available), true
}
