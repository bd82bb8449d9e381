package wine

import "golang.org/x/sys/windows"

// Runs reports whether Wine runs this process.
func Runs() bool {
	return windows.NewLazySystemDLL("ntdll.dll").NewProc("wine_get_version").Find() == nil
}
