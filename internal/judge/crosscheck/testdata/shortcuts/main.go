// Shortcuts is packages astar and blind as a program. Its argument names the shortcut,
// and with "none" it is right.
package main

import (
	"os"
	"slices"

	"github.com/exitgrid/exitgrid/internal/judge/crosscheck/testdata/shortcuts/astar"
	"github.com/exitgrid/exitgrid/internal/judge/crosscheck/testdata/shortcuts/blind"
)

func main() {
	name, run := os.Args[1], astar.Run
	if slices.Contains(blind.Names(), name) {
		run = blind.Run
	}
	run(name, os.Stdin, os.Stdout)
}
