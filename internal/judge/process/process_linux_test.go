package process

import (
	"fmt"
	"os"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/exitgrid/exitgrid/internal/dev/fixture"
)

// patient is a limit that only a hang reaches.
var patient = Limits{Time: 2 * time.Minute, Output: 1 << 20}

func shell(t *testing.T, limits Limits, script string, args ...string) Result {
	t.Helper()
	r, err := Run(t.Context(), append([]string{"sh", "-c", script}, args...), []byte("input\n"), limits)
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
	for memory, stack := range map[int64]int64{100 << 20: 100 << 20, 0: roomyStack() &^ 0xffff} {
		limits := patient
		limits.Memory = memory
		if r := shell(t, limits, "ulimit -s"); string(r.Output) != fmt.Sprintln(stack>>10) {
			t.Errorf("with %d bytes, the stack is %s KiB", memory, r.Output)
		}
	}
}

func TestSleepingAndSpinningAreCharged(t *testing.T) {
	for _, script := range []string{"sleep 300", "while :; do :; done", "while :; do sleep 0.01; done", "kill -STOP $$"} {
		if r := shell(t, Limits{Time: 100 * time.Millisecond}, script); r.End != OverTime {
			t.Errorf("%s: %+v", script, r)
		}
	}
}

// Eight programs share one core, so each is on the clock for eight times its work.
func TestWaitingForACoreIsNotCharged(t *testing.T) {
	status := string(fixture.Read(t, "/proc/self/status"))
	_, list, _ := strings.Cut(status, "Cpus_allowed_list:\t")
	core := list[:strings.IndexAny(list, ",-\n")]
	var all sync.WaitGroup
	for range 8 {
		all.Go(func() {
			r := shell(t, patient, `exec taskset -c $0 sh -c 'i=0; while [ $i -lt 60000 ]; do i=$((i+1)); done'`, core)
			if r.End != Succeeded || r.CPU == 0 || r.Time > 4*r.CPU {
				t.Errorf("%+v", r)
			}
		})
	}
	all.Wait()
}

func TestNoChildOutlivesItsRun(t *testing.T) {
	const child = `sh -c ': >"$0/$$"; exec sleep 300' "$0"`
	const once = `until [ -n "$(ls "$0")" ]; do sleep 0.01; done; `
	for _, wrapper := range []string{"", "setsid", "timeout 300", "env -i setsid", "setsid timeout 300"} {
		for ending, end := range map[string]End{"echo 7": Succeeded, "yes": OverOutput} {
			children := t.TempDir()
			r := shell(t, patient, "("+wrapper+" "+child+" &); "+once+ending, children)
			if r.End != end || end == Succeeded && string(r.Output) != "7\n" {
				t.Errorf("%s, %s: end %d, %s", wrapper, ending, r.End, r.Errors)
			}
			fixture.Ended(t, children)
		}
	}
}

func TestOneRunLeavesAnothersOrphansAlone(t *testing.T) {
	folder := t.TempDir()
	var other sync.WaitGroup
	other.Go(func() {
		const helper = `until [ -e "$0/go" ]; do sleep 0.01; done; echo 7`
		if r := shell(t, patient, `{ (setsid sh -c '`+helper+`' "$0" &); : >"$0/ready"; } | cat`, folder); string(r.Output) != "7\n" {
			t.Errorf("%+v", r)
		}
	})
	shell(t, patient, `until [ -e "$0/ready" ]; do sleep 0.01; done`, folder)
	fixture.Check(t, os.WriteFile(folder+"/go", nil, 0o666))
	other.Wait()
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
