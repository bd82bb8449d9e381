//go:build unix

package main

import (
	"bytes"
	"io"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"syscall"
	"testing"

	"github.com/exitgrid/exitgrid/internal/dev/fixture"
	"github.com/exitgrid/exitgrid/store"
)

// These tests need what a script cannot do: signals, and limits that a shell sets.

// endless is more than a plain search can finish in any machine's memory.
const endless = "x9oooooo/8o7ooooo/o6o5oooo/oo4ooooo/oooooooo/oooooo3o/ooooo2oo/ooooooo1"

// script is command for a line of shell, which finds the arguments in $0, $1 and so on.
func script(t *testing.T, home, line string, args ...string) *exec.Cmd {
	cmd := command(t, home)
	cmd.Path, cmd.Args = "/bin/sh", append([]string{"sh", "-c", line}, args...)
	return cmd
}

func exists(pattern string) func() bool {
	return func() bool {
		found, _ := filepath.Glob(pattern)
		return len(found) > 0
	}
}

// A limit on the size of files fails writes as a full disk does.
func TestAFullDisk(t *testing.T) {
	t.Parallel()
	home := t.TempDir()
	path := fixture.Build(t, store.Tables(2, 3, 4)...)
	before := fixture.Read(t, path)
	for _, blocks := range []string{"1", "100"} {
		cmd := script(t, home, `ulimit -f $0; exec exitgrid build --db "$1"`, blocks, path)
		if stderr := expect(t, cmd, exitDatabase, ""); !strings.Contains(stderr, "cannot be written") || !bytes.Equal(fixture.Read(t, path), before) {
			t.Errorf("stderr is %q, or the file has changed", stderr)
		}
	}
	expect(t, command(t, home, "build", "--db", path), 0, "built")
	if !bytes.Equal(fixture.Read(t, path), fixture.Read(t, fixture.Build(t))) {
		t.Error("going on gives other bytes")
	}
}

func TestAClosedPipeIsQuiet(t *testing.T) {
	t.Parallel()
	cmd := script(t, t.TempDir(), `exitgrid export --db "$0" --size 6 --pieces 4 | head -n 1`, fixture.Build(t))
	if stderr := expect(t, cmd, 0, "position\tdistance\n"); stderr != "" {
		t.Errorf("stderr is %q", stderr)
	}
}

func TestAHugeExportSaysItsSizeFirst(t *testing.T) {
	t.Parallel()
	cmd := script(t, t.TempDir(), `exitgrid export --db "$0" --size 8 --pieces 4 2>&1 | head -n 2`, fixture.Build(t, store.Tables(8, 8, 4)...))
	if output, err := cmd.Output(); err != nil || !regexp.MustCompile(`^exitgrid: exporting about \d{3},\d{3},\d{3} rows, \d\d GiB\nposition\t`).Match(output) {
		t.Errorf("it writes %q, %v", output, err)
	}
}

func TestCtrlCAndCtrlBackslashEndASolutionsChildren(t *testing.T) {
	t.Parallel()
	for _, key := range []os.Signal{os.Interrupt, syscall.SIGQUIT} {
		home, children := t.TempDir(), t.TempDir()
		cmd := command(t, home, "crosscheck", "--input", sample, "--timeout", "5m", "--", "sh", "-c", `sleep 300 & : >"$0/$!"; wait`, children)
		fixture.Check(t, cmd.Start())
		fixture.Eventually(t, "the child runs", exists(children+"/*"))
		fixture.Check(t, cmd.Process.Signal(key))
		if code := exitCode(cmd.Wait()); code != exitInterrupted {
			t.Errorf("after %v, the exit code is %d", key, code)
		}
		fixture.Ended(t, children)
	}
}

func get(t *testing.T, url string) []byte {
	reply, err := http.Get(url)
	fixture.Check(t, err)
	defer reply.Body.Close()
	body, err := io.ReadAll(reply.Body)
	if err != nil || reply.StatusCode != http.StatusOK {
		t.Fatalf("%s gives %s, %v", url, body, err)
	}
	return body
}

func TestServeAnswersAndStopsCleanly(t *testing.T) {
	t.Parallel()
	cmd := command(t, t.TempDir(), "serve", "--addr", "127.0.0.1:0", "--db", fixture.Build(t))
	if body := get(t, startServer(t, cmd)+"/api/v1/position?p="+sample); !bytes.Contains(body, []byte(`"distance":7`)) {
		t.Errorf("the reply is %s", body)
	}
	fixture.Check(t, cmd.Process.Signal(syscall.SIGTERM))
	fixture.Check(t, cmd.Wait())
}
