package main

import (
	"bufio"
	"io"
	"os"
	"strings"
	"testing"

	"github.com/exitgrid/exitgrid/internal/dev/fixture"
)

func TestSolvePrintsAnswersAsTheyFinishAndKeepsThemAtCtrlC(t *testing.T) {
	t.Parallel()
	// It is interrupted in a search, and then while it waits for more.
	for _, typed := range []string{sample + "\nx1/oo\n" + endless + "\n", sample + "\nx1/oo\n"} {
		cmd := command(t, t.TempDir(), "solve")
		var stderr strings.Builder
		cmd.Stderr = &stderr
		keyboard, _ := cmd.StdinPipe()
		screen, _ := cmd.StdoutPipe()
		fixture.Check(t, cmd.Start())
		_, err := io.WriteString(keyboard, typed)
		fixture.Check(t, err)
		lines := bufio.NewScanner(screen)
		for _, want := range []string{"7", "1"} {
			if lines.Scan(); lines.Text() != want {
				t.Fatalf("%q gives %q, not %q", typed, lines.Text(), want)
			}
		}
		fixture.Check(t, cmd.Process.Signal(os.Interrupt))
		if lines.Scan() {
			t.Errorf("%q goes on to give %q", typed, lines.Text())
		}
		if code := exitCode(cmd.Wait()); code != exitInterrupted || !strings.Contains(stderr.String(), "interrupted") {
			t.Errorf("%q ends with code %d and %q", typed, code, stderr.String())
		}
	}
}
