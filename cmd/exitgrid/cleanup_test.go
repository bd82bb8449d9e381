//go:build unix

package main

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/exitgrid/exitgrid/internal/dev/fixture"
	"github.com/exitgrid/exitgrid/store"
)

// A sandbox is a home with a temporary folder of its own, and a stand-in for the C++
// compiler that makes a temporary file and a child, and never ends.
type sandbox struct{ home, children string }

const endlessCompiler = `#!/bin/sh
case "$*" in *solution*) ;; *) exit 0 ;; esac
: >"$TMPDIR/compiler.s"
sleep 300 & : >"$CHILDREN/$!"
wait
`

func newSandbox(t *testing.T) sandbox {
	s := sandbox{t.TempDir(), t.TempDir()}
	expect(t, script(t, s.home, `mkdir tmp bin; printf %s "$0" >bin/g++; chmod +x bin/g++; echo 'int main() {}' >solution.cpp`, endlessCompiler), 0, "")
	return s
}

func (s sandbox) command(t *testing.T, args string) *exec.Cmd {
	cmd := command(t, s.home, strings.Fields(args)...)
	cmd.Env = append(cmd.Env, "TMPDIR="+s.home+"/tmp", "CHILDREN="+s.children)
	return cmd
}

// checkClean fails the test if anything is left but a build's saved tables.
func (s sandbox) checkClean(t *testing.T) {
	t.Helper()
	for _, pattern := range []string{"tmp/*", "out", "*.building/*"} {
		left, _ := filepath.Glob(filepath.Join(s.home, pattern))
		for _, name := range left {
			if filepath.Ext(name) != ".part" {
				t.Errorf("%s is left", name)
			}
		}
	}
}

func fatalSignal(cmd *exec.Cmd) syscall.Signal {
	return cmd.ProcessState.Sys().(syscall.WaitStatus).Signal()
}

func TestAClosedPipeLeavesNothing(t *testing.T) {
	t.Parallel()
	db := fixture.Build(t)
	for _, args := range []string{"crosscheck solution.cpp --db " + db, "build --db t.db", "query --db " + db + " " + sample, "solve " + sample} {
		t.Run(strings.Fields(args)[0], func(t *testing.T) {
			if strings.Contains(args, ".cpp") {
				fixture.NeedCompilers(t, "g++")
			}
			s := newSandbox(t)
			reader, writer, err := os.Pipe()
			fixture.Check(t, err)
			defer writer.Close()
			fixture.Check(t, reader.Close())
			cmd := s.command(t, args)
			cmd.Stdout, cmd.Stderr = writer, writer
			if err := cmd.Run(); fatalSignal(cmd) != syscall.SIGPIPE {
				t.Errorf("it ends with %v", err)
			}
			s.checkClean(t)
		})
	}
}

// Signals come in a stream, so that a second one arrives before the first has been obeyed.
func TestSignalsLeaveNothing(t *testing.T) {
	t.Parallel()
	db := fixture.Build(t)
	for name, c := range map[string]struct{ args, underWay string }{
		"compiler":           {"crosscheck --trust solution.cpp --db " + db, ""},
		"drafts":             {"gen --out out --uniform --count 10 --files 10000 --db " + db, "out/.exitgrid-draft-*"},
		"side folder":        {"build --db t.db --size 7-8 --pieces 5 --jobs 1", "t.db.building/next"},
		"temporary database": {"solve --guided " + endless, "tmp/*/*.building/lock"},
	} {
		for _, signal := range []syscall.Signal{syscall.SIGINT, syscall.SIGTERM, syscall.SIGHUP, syscall.SIGQUIT} {
			t.Run(fmt.Sprint(name, ", ", signal), func(t *testing.T) {
				s := newSandbox(t)
				cmd := s.command(t, c.args)
				cmd.Env = append(cmd.Env, "HOME=", "XDG_CACHE_HOME=", "PATH="+s.home+"/bin:"+os.Getenv("PATH"))
				underWay := filepath.Join(s.home, c.underWay)
				if c.underWay == "" {
					underWay = s.children + "/*"
					defer fixture.Ended(t, s.children)
				}
				fixture.Check(t, cmd.Start())
				fixture.Eventually(t, "the work is under way", exists(underWay))
				go func() {
					for cmd.Process.Signal(signal) == nil {
						time.Sleep(50 * time.Microsecond)
					}
				}()
				if cmd.Wait() == nil {
					t.Error("the work was over before the signal")
				}
				s.checkClean(t)
			})
		}
	}
}

func TestTheNextRunClearsWhatAKilledOneLeft(t *testing.T) {
	t.Parallel()
	db := " --db " + fixture.Build(t)
	const export, gen = "export --out out/starts.tsv ", "gen --out out --uniform --count 10 "
	for name, c := range map[string]struct{ killed, underWay, next string }{
		"export":             {export + "--size 2-6 --pieces 1-4 --wide" + db, "out/.exitgrid-draft-*", export + "--size 2 --pieces 1" + db},
		"gen":                {gen + "--files 10000" + db, "out/.exitgrid-draft-*", gen + db},
		"temporary database": {"solve --guided " + endless, "tmp/*/*.building/lock", "query " + sample},
	} {
		t.Run(name, func(t *testing.T) {
			s := newSandbox(t)
			homeless := func(args string) *exec.Cmd {
				cmd := s.command(t, args)
				cmd.Env = append(cmd.Env, "HOME=", "XDG_CACHE_HOME=")
				return cmd
			}
			cmd, underWay := homeless(c.killed), exists(filepath.Join(s.home, c.underWay))
			fixture.Check(t, cmd.Start())
			fixture.Eventually(t, "the work is under way", underWay)
			fixture.Check(t, cmd.Process.Kill())
			if cmd.Wait() == nil || !underWay() {
				t.Fatal("the kill left nothing")
			}
			if expect(t, homeless(c.next), 0, ""); exists(s.home+"/out/.*")() || exists(s.home+"/tmp/*")() {
				t.Error("something is left")
			}
		})
	}
}

func TestAServerClearsTheFolderOfAKilledOneButNotOfALiveOne(t *testing.T) {
	t.Parallel()
	s, serve := newSandbox(t), "serve --addr 127.0.0.1:0 --db "+fixture.Build(t, store.Tables(2, 2, 1)...)
	first, tables := s.command(t, serve), exists(s.home+"/tmp/*/*.db")
	get(t, startServer(t, first)+"/api/v1/solve?p="+sample)
	if startServer(t, s.command(t, serve)); !tables() {
		t.Fatal("the tables of a live server are gone")
	}
	fixture.Check(t, first.Process.Kill())
	_ = first.Wait() // it was killed
	startServer(t, s.command(t, serve))
	s.checkClean(t)
}

// So many cases would take minutes to choose.
func TestCrosscheckObeysASignalWhileItChoosesCases(t *testing.T) {
	t.Parallel()
	cmd := command(t, t.TempDir(), "crosscheck", "--db", fixture.Build(t), "--cases", "10000000")
	stderr, _ := cmd.StderrPipe()
	fixture.Check(t, cmd.Start())
	_, err := stderr.Read(make([]byte, 1))
	fixture.Check(t, err)
	fixture.Check(t, cmd.Process.Signal(syscall.SIGTERM))
	ended := make(chan error, 1)
	go func() { ended <- cmd.Wait() }()
	fixture.Eventually(t, "it ends", func() bool { return len(ended) > 0 })
	if code := exitCode(<-ended); code != exitInterrupted {
		t.Errorf("the exit code is %d", code)
	}
}
