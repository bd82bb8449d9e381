package main

import (
	"bufio"
	"os"
	"os/exec"
	"os/signal"
	"path/filepath"
	"strings"
	"syscall"
	"testing"

	"golang.org/x/sys/windows"

	"github.com/exitgrid/exitgrid/internal/app/terminal"
	"github.com/exitgrid/exitgrid/internal/dev/fixture"
	"github.com/exitgrid/exitgrid/internal/dev/wine"
)

// inOwnConsole runs the test again in a console of its own, where keys reach no other test.
// It reports whether this is that run.
func inOwnConsole(t *testing.T) bool {
	const variable = "EXITGRID_TEST_IN_CONSOLE"
	if os.Getenv(variable) != "" {
		return true
	}
	t.Parallel()
	cmd := exec.CommandContext(t.Context(), os.Args[0], "-test.v", "-test.timeout=3m", "-test.run=^"+t.Name()+"$")
	cmd.Env, cmd.SysProcAttr = append(os.Environ(), variable+"=1"), &syscall.SysProcAttr{CreationFlags: windows.CREATE_NO_WINDOW}
	if output, err := cmd.CombinedOutput(); err != nil || !strings.Contains(string(output), "--- PASS: "+t.Name()) {
		t.Errorf("%v: %s", err, output)
	}
	return false
}

// Whatever a shortcut starts has explorer.exe as its parent, so the test runs again by that name.
func TestAShortcutToServeServes(t *testing.T) {
	if filepath.Base(os.Args[0]) == "explorer.exe" {
		startServer(t, command(t, t.TempDir(), "serve", "--addr", "127.0.0.1:0"))
		return
	}
	t.Parallel()
	explorer := filepath.Join(t.TempDir(), "explorer.exe")
	fixture.Check(t, os.WriteFile(explorer, fixture.Read(t, os.Args[0]), 0o777))
	output, err := exec.CommandContext(t.Context(), explorer, "-test.v", "-test.run=^"+t.Name()+"$").CombinedOutput()
	if err != nil || !strings.Contains(string(output), "--- PASS: "+t.Name()) {
		t.Errorf("%v: %s", err, output)
	}
}

// startHanging starts a crosscheck, and returns once its solution has a detached child.
func startHanging(t *testing.T, faults string) (cmd *exec.Cmd, children string) {
	children = t.TempDir()
	cmd = command(t, t.TempDir(), "crosscheck", "--input", sample, "--timeout", "1m", "--shrink-time", "0", "--", faults, "hang-with-child", children)
	cmd.Stdout = new(strings.Builder)
	fixture.Check(t, cmd.Start())
	fixture.Started(t, children)
	return cmd, children
}

func TestAKilledCrosscheckLeavesNoChild(t *testing.T) {
	t.Parallel()
	cmd, children := startHanging(t, fixture.Faults(t))
	fixture.Check(t, cmd.Process.Kill())
	_ = cmd.Wait() // it was killed
	fixture.Ended(t, children)
}

func TestCtrlCAndCtrlBreakAreNoCrashOfTheSolution(t *testing.T) {
	if !inOwnConsole(t) {
		return
	}
	signal.Notify(make(chan os.Signal, 1), os.Interrupt)
	// The tests may have been started deaf to Ctrl-C, which exitgrid would inherit.
	if ok, _, err := windows.NewLazySystemDLL("kernel32.dll").NewProc("SetConsoleCtrlHandler").Call(0, 0); ok == 0 {
		t.Fatal(err)
	}
	faults := fixture.Faults(t)
	for name, key := range map[string]uint32{"Ctrl-C": windows.CTRL_C_EVENT, "Ctrl-Break": windows.CTRL_BREAK_EVENT} {
		t.Run(name, func(t *testing.T) {
			if key == windows.CTRL_BREAK_EVENT {
				wine.Skip(t, "it calls no handler for Ctrl-Break")
			}
			cmd, children := startHanging(t, faults)
			fixture.Check(t, windows.GenerateConsoleCtrlEvent(key, 0))
			if code := exitCode(cmd.Wait()); code != exitInterrupted || cmd.Stdout.(*strings.Builder).Len() > 0 {
				t.Errorf("the exit code is %d, and the report %q", code, cmd.Stdout)
			}
			fixture.Ended(t, children)
		})
	}
}

func TestAConsoleIsAskedToObeyColours(t *testing.T) {
	if !inOwnConsole(t) {
		return
	}
	t.Setenv("NO_COLOR", "")
	t.Setenv("TERM", "")
	console, err := os.OpenFile("CONOUT$", os.O_RDWR, 0)
	fixture.Check(t, err)
	defer console.Close()
	style, mode := terminal.Style(console), uint32(0)
	fixture.Check(t, windows.GetConsoleMode(windows.Handle(console.Fd()), &mode))
	if !style.Colour || mode&windows.ENABLE_VIRTUAL_TERMINAL_PROCESSING == 0 || terminal.Style(os.Stdout).Colour {
		t.Errorf("the style is %+v, and the console's mode %#x", style, mode)
	}
}

func TestAClosedPipeIsQuietOnWindows(t *testing.T) {
	t.Parallel()
	var stderr strings.Builder
	cmd := command(t, t.TempDir(), "export", "--db", fixture.Build(t), "--size", "6", "--pieces", "4")
	cmd.Stderr = &stderr
	stdout, _ := cmd.StdoutPipe()
	fixture.Check(t, cmd.Start())
	_, err := bufio.NewReader(stdout).ReadString('\n')
	fixture.Check(t, err)
	fixture.Check(t, stdout.Close())
	if err := cmd.Wait(); err != nil || stderr.Len() > 0 {
		t.Errorf("%v: %s", err, &stderr)
	}
}
