//go:build linux

package main

import (
	"strings"
	"testing"
)

func TestGenRefusesAFileThatMemoryCannotHold(t *testing.T) {
	home := t.TempDir()
	const limited = "ulimit -v 1800000; exec exitgrid "
	if script(t, home, limited+"version").Run() != nil {
		t.Skip("the race detector wants more address space")
	}
	stderr := expect(t, script(t, home, limited+"gen --uniform --count 10000000 --out data"), exitUsage, "")
	if !strings.Contains(stderr, "a file of 10,000,000 cases needs about") || exists(home+"/data")() {
		t.Errorf("stderr is %q, or something was written", stderr)
	}
	expect(t, script(t, home, limited+"gen --uniform --count 100000"), 0, "100000\n")
}
