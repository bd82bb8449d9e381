// Package wine tells tests that Wine runs them. Beside it are the script and the relay
// of make test-windows.
package wine

import "testing"

// Skip skips a test under Wine, and says what Wine gets wrong.
func Skip(t testing.TB, fault string) {
	t.Helper()
	if Runs() {
		t.Skip("not under Wine:", fault)
	}
}

// The faults that several tests meet.
const (
	ReplacesNoOpenFile = "it cannot replace an open file, as NTFS can"
	MakesNoLinks       = "it says that it has made a symbolic link, and makes none"
	LosesOverflows     = "its own handler of a stack overflow overflows, and the exit status is 1"
)
