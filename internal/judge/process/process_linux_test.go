package process

import (
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path"
	"strings"
	"sync"
	"syscall"
	"testing"
	"time"

	"github.com/exitgrid/exitgrid/internal/dev/fixture"
)

func shell(t *testing.T, limits Limits, script string, args ...string) Result {
	t.Helper()
	r, err := Command{Words: append([]string{"sh", "-c", script}, args...)}.Run(t.Context(), []byte("input\n"), limits)
	if err != nil {
		t.Error(err)
	}
	return r
}

func TestStdinIsAFileThatLeavesNoTrace(t *testing.T) {
	t.Setenv("TMPDIR", t.TempDir())
	if r := shell(t, patient, "test -f /dev/stdin && cat"); string(r.Output) != "input\n" {
		t.Errorf("%+v", r)
	}
	if left, err := os.ReadDir(os.TempDir()); len(left) > 0 || err != nil {
		t.Errorf("%v is left: %v", left, err)
	}
}

func TestTheStackIsAsLargeAsTheMemory(t *testing.T) {
	if r := shell(t, patient, "ulimit -Hs"); string(r.Output) != "unlimited\n" {
		t.Skip("the stack has a hard limit here")
	}
	for memory, stack := range map[int64]int64{100 << 20: 100 << 20, 1 << 30: 1 << 30, 0: 256 << 20} {
		limits := patient
		limits.Memory = memory
		if r := shell(t, limits, "ulimit -s"); string(r.Output) != fmt.Sprintln(stack>>10) {
			t.Errorf("with %d bytes, the stack is %s KiB", memory, r.Output)
		}
	}
	var ours syscall.Rlimit
	fixture.Check(t, syscall.Getrlimit(syscall.RLIMIT_STACK, &ours))
	fixture.Check(t, syscall.Setrlimit(syscall.RLIMIT_STACK, &syscall.Rlimit{Cur: ours.Max, Max: ours.Max}))
	if r := shell(t, patient, "ulimit -s"); string(r.Output) != "262144\n" {
		t.Errorf("under ulimit -s unlimited, the stack is %s", r.Output)
	}
	fixture.Check(t, syscall.Setrlimit(syscall.RLIMIT_STACK, &ours))
}

// None of these ends by itself, so the machine's speed changes only how soon each is stopped.
func TestBlockingAndSpinningAreCharged(t *testing.T) {
	for _, script := range []string{`mkfifo "$0/f"; cat "$0/f"`, "while :; do :; done", "while :; do env true; done", "kill -STOP $$"} {
		if r := shell(t, Limits{Time: 50 * time.Millisecond}, script, t.TempDir()); r.End != OverTime {
			t.Errorf("%s: %+v", script, r)
		}
	}
}

// noChildLists is /proc as a kernel without CONFIG_PROC_CHILDREN has it.
type noChildLists struct{ whole fs.FS }

func (p noChildLists) Open(name string) (fs.File, error) {
	if path.Base(name) == "children" {
		return nil, fs.ErrNotExist
	}
	return p.whole.Open(name)
}

func hideChildLists(t *testing.T) {
	whole := proc
	proc = noChildLists{whole}
	t.Cleanup(func() { proc = whole })
}

// pipes returns a folder with some named pipes, at which scripts wait for each other.
func pipes(t *testing.T, names ...string) string {
	folder := t.TempDir()
	for _, name := range names {
		fixture.Check(t, syscall.Mkfifo(path.Join(folder, name), 0o666))
	}
	return folder
}

// If the worker were not seen, its wrapper would seem blocked, and be charged by the clock.
func TestAWorkingChildIsSeenThroughItsWrapper(t *testing.T) {
	hideChildLists(t)
	folder := pipes(t, "go")
	wrapper := exec.Command("sh", "-c", `read _ <"$0/go"; sh -c 'while :; do :; done'; echo done`, folder)
	g, err := start(wrapper, DefaultStack)
	fixture.Check(t, err)
	defer func() {
		g.stop()
		_ = wrapper.Wait() // it was killed
		g.close()
	}()
	fixture.Eventually(t, "the wrapper blocks", func() bool { return !g.sample().runnable })
	fixture.Check(t, os.WriteFile(folder+"/go", []byte("\n"), 0o666))
	fixture.Eventually(t, "the child's work is counted", func() bool {
		s := g.sample()
		return s.runnable && s.cpu > readStat(wrapper.Process.Pid).cpu+50*time.Millisecond
	})
}

func TestNoChildOutlivesItsRun(t *testing.T) {
	hideChildLists(t)
	const child = `sh -c ': >"$0/$$"; echo >"$1/ready"; exec cat "$1/never"' "$0" "$1"`
	for _, wrapper := range []string{"", "setsid", "timeout 300", "env -i setsid", "setsid timeout 300"} {
		for ending, end := range map[string]End{"echo 7": Succeeded, "yes": OverOutput} {
			children := t.TempDir()
			r := shell(t, patient, "("+wrapper+" "+child+` &); read _ <"$1/ready"; `+ending, children, pipes(t, "ready", "never"))
			if r.End != end || end == Succeeded && string(r.Output) != "7\n" {
				t.Errorf("%s, %s: end %d, %s", wrapper, ending, r.End, r.Errors)
			}
			fixture.Ended(t, children)
		}
	}
}

func TestOneRunLeavesAnothersOrphansAlone(t *testing.T) {
	folder := pipes(t, "ready", "go")
	var other sync.WaitGroup
	other.Go(func() {
		const orphan = `read _ <"$0/go"; echo 7`
		if r := shell(t, patient, `{ (setsid sh -c '`+orphan+`' "$0" &); echo >"$0/ready"; } | cat`, folder); string(r.Output) != "7\n" {
			t.Errorf("%+v", r)
		}
	})
	shell(t, patient, `read _ <"$0/ready"`, folder)
	// Opened in both directions, a pipe does not wait for a reader that may have been killed.
	release, err := os.OpenFile(folder+"/go", os.O_RDWR, 0)
	fixture.Check(t, err)
	defer release.Close()
	_, err = release.WriteString("\n")
	fixture.Check(t, err)
	other.Wait()
}

func TestAProgramsNameCannotSpoilItsStat(t *testing.T) {
	got := parseStat("7 (a) Z 1 (b) S 6 7 7 0 -1 0 0 0 0 0 1 2 3 4 20 0 1 0 555 1000 10\n")
	if want := (stat{state: "S", parent: 6, cpu: 100 * time.Millisecond, started: 555}); got != want || parseStat("") != (stat{}) {
		t.Errorf("got %+v", got)
	}
}

func TestStderrKeepsItsHeadItsHeadingsAndItsTail(t *testing.T) {
	const finding = "a.c:3:5: runtime error: signed integer overflow"
	r := shell(t, patient, `{ seq 1000; echo "$0"; seq 1001 2000; head -c 9999 /dev/zero | tr '\0' a; } >&2`, finding)
	for _, want := range []string{"1\n2\n", "\n16\n[lines left out: 984]\n" + finding + "\n[lines left out: 991]\n1992\n", "\n2000\n" + strings.Repeat("a", lineBytes) + "...\n"} {
		if !strings.Contains(string(r.Errors), want) {
			t.Errorf("%q is not in %s", want, r.Errors)
		}
	}
	if found := r.Findings(); len(found) != 1 || found[0] != finding {
		t.Errorf("the findings are %q", found)
	}
	if r := shell(t, patient, "seq 26 >&2; seq 26"); string(r.Errors) != string(r.Output) {
		t.Errorf("a short stderr is changed to %s", r.Errors)
	}
}
