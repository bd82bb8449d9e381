// Plainbfs is the benchmark's baseline. "plainbfs N M" searches one exit of each class
// for the sizes up to N with up to M pieces, and keeps nothing.
package main

import (
	"fmt"
	"os"
	"strings"

	"github.com/exitgrid/exitgrid/internal/dev/plain"
	"github.com/exitgrid/exitgrid/internal/table/index"
)

func main() {
	var largest, pieces int
	if _, err := fmt.Sscan(strings.Join(os.Args[1:], " "), &largest, &pieces); err != nil {
		fmt.Fprintln(os.Stderr, "usage: plainbfs SIZE PIECES")
		os.Exit(2)
	}
	for size := 2; size <= largest; size++ {
		for _, exit := range index.Exits(size) {
			plain.Search(size, pieces, index.Ordinal(size, exit))
		}
	}
}
