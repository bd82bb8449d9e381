// Package lazy puts work off until it is needed, since all that a package does when it is
// loaded is added to the time of every lookup.
package lazy

import (
	"regexp"
	"sync"
)

// Regexp returns a function that gives a constant pattern, compiled at its first use.
func Regexp(pattern string) func() *regexp.Regexp {
	return sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(pattern) })
}
