package terminal

import (
	"strings"

	"golang.org/x/sys/windows"
)

// enableColour asks a console to obey colour codes, which it otherwise shows as text.
// A legacy console refuses.
func enableColour(console uintptr) bool {
	const wanted = windows.ENABLE_PROCESSED_OUTPUT | windows.ENABLE_VIRTUAL_TERMINAL_PROCESSING
	var mode uint32
	return windows.GetConsoleMode(windows.Handle(console), &mode) == nil && windows.SetConsoleMode(windows.Handle(console), mode|wanted) == nil
}

// oneColumnEach replaces the characters of a status that a Chinese, Japanese or Korean
// console draws two columns wide. The line would wrap, and could not be written over.
var oneColumnEach = strings.NewReplacer("█", "#", "×", "x").Replace
