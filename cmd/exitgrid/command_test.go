package main

import (
	"bufio"
	"io"
	"os"
	"os/exec"
	"os/signal"
	"regexp"
	"strings"
	"sync"
	"syscall"
	"testing"

	"github.com/exitgrid/exitgrid/internal/dev/fixture"
)

// These tests need what a script cannot do: pipes held open, and crowds.

const sample = "x2o/ooo/oo1"

// heedSignals keeps tests that run as a background job, or under nohup, from passing their
// deafness on to the program: a signal that is caught is not inherited as ignored.
var heedSignals = sync.OnceFunc(func() {
	for _, s := range []os.Signal{os.Interrupt, syscall.SIGHUP} {
		if signal.Ignored(s) {
			signal.Notify(make(chan os.Signal, 1), s)
		}
	}
})

func command(t *testing.T, home string, args ...string) *exec.Cmd {
	heedSignals()
	cmd := exec.CommandContext(t.Context(), "exitgrid", args...)
	cmd.Env, cmd.Dir = append(os.Environ(), homeIn(home)...), home
	return cmd
}

func expect(t *testing.T, cmd *exec.Cmd, code int, stdout string) (stderr string) {
	t.Helper()
	var errors strings.Builder
	cmd.Stderr = &errors
	if got, err := cmd.Output(); exitCode(err) != code || !strings.Contains(string(got), stdout) {
		t.Errorf("%v: %v, %q, %q", cmd.Args, err, got, errors.String())
	}
	return errors.String()
}

func TestEachAnswerShowsBeforeTheNextCaseIsTyped(t *testing.T) {
	t.Parallel()
	cmd := command(t, t.TempDir(), "query")
	keyboard, _ := cmd.StdinPipe()
	screen, _ := cmd.StdoutPipe()
	fixture.Check(t, cmd.Start())
	lines := bufio.NewScanner(screen)
	for _, typed := range [][2]string{{"3\n3 2\nx2o\nooo\noo1\n", "7"}, {"xo1/o2o/3oo\n", "-1"}, {"7 1 x1ooooo" + strings.Repeat(" ooooooo", 6) + "\n", ""}} {
		_, err := io.WriteString(keyboard, typed[0])
		if lines.Scan(); err != nil || lines.Text() != typed[1] {
			t.Fatalf("%q gives %q, %v", typed[0], lines.Text(), err)
		}
	}
	if code := exitCode(cmd.Wait()); code != exitDatabase {
		t.Errorf("the exit code is %d", code)
	}
}

func TestTwentyFirstUsesAtOnce(t *testing.T) {
	t.Parallel()
	home := t.TempDir()
	var users sync.WaitGroup
	for range 20 {
		users.Go(func() { expect(t, command(t, home, "query", sample), 0, "7\n") })
	}
	users.Wait()
	expect(t, command(t, home, "verify", "--quick"), 0, "76 tables")
}

// startServer returns the URL of a server that runs until the test ends.
func startServer(t *testing.T, cmd *exec.Cmd) string {
	stderr, err := cmd.StderrPipe()
	fixture.Check(t, err)
	fixture.Check(t, cmd.Start())
	t.Cleanup(func() { _ = cmd.Wait() }) // the test's context has killed it by then
	var address string
	for lines := bufio.NewScanner(stderr); address == ""; {
		if !lines.Scan() {
			t.Fatalf("serve ended with no address: %v", lines.Err())
		}
		address = regexp.MustCompile(`http://127\.0\.0\.1:\d+`).FindString(lines.Text())
	}
	return address
}
