//go:build linux || windows

package process

import (
	"context"
	"errors"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/exitgrid/exitgrid/internal/dev/fixture"
	"github.com/exitgrid/exitgrid/internal/dev/wine"
)

// patient is a limit that only a hang reaches.
var patient = Limits{Time: 2 * time.Minute, Output: 1 << 20}

func run(t *testing.T, limits Limits, command ...string) Result {
	t.Helper()
	r, err := Command{Words: command}.Run(t.Context(), []byte("input"), limits)
	fixture.Check(t, err)
	return r
}

func TestAProgramGetsItsInputAndItsWords(t *testing.T) {
	faults := fixture.Faults(t)
	t.Chdir(filepath.Dir(faults))
	temporary := t.TempDir()
	t.Setenv("TMPDIR", temporary)
	t.Setenv("TMP", temporary)
	if r := run(t, patient, faults, "copy"); r.End != Succeeded || string(r.Output) != "input" {
		t.Errorf("%+v", r)
	}
	if r := run(t, patient, "./faults.exe", "echo", "a b", "", `c:\d e\`, `"`); string(r.Output) != `[a b][][c:\d e\]["]` {
		t.Errorf("it got %s", r.Output)
	}
	if r := run(t, patient, faults, "exit"); r.End != Failed || r.Status != "exit status 7" {
		t.Errorf("%+v", r)
	}
	for _, name := range []string{"no-such-program", "./no-such-program", temporary} {
		_, err := Command{Words: []string{name}}.Run(t.Context(), nil, patient)
		if _, ok := errors.AsType[*StartError](err); !ok {
			t.Errorf("%s gives %v", name, err)
		}
	}
	if left, err := os.ReadDir(temporary); len(left) > 0 || err != nil {
		t.Errorf("%v is left: %v", left, err)
	}
}

func TestOnlyMemoryThatIsTouchedCounts(t *testing.T) {
	faults, limits := fixture.Faults(t), patient
	limits.Memory = 100 << 20
	for fault, end := range map[string]End{"copy": Succeeded, "fill": OverMemory, "fill-in-child": OverMemory, "fill-and-end": OverMemory} {
		t.Run(fault, func(t *testing.T) {
			if fault == "fill-and-end" {
				wine.Skip(t, "it forgets the peak of a process that has ended")
			}
			if r := run(t, limits, faults, fault); r.End != end || (r.Memory > limits.Memory) != (end == OverMemory) {
				t.Errorf("%+v", r)
			}
		})
	}
}

func TestTimeRunsOut(t *testing.T) {
	faults, limits := fixture.Faults(t), Limits{Time: 500 * time.Millisecond}
	for _, fault := range []string{"hang", "spin"} {
		t.Run(fault, func(t *testing.T) {
			r := run(t, limits, faults, fault)
			if r.End != OverTime || r.Time <= limits.Time || r.Memory == 0 {
				t.Errorf("%+v", r)
			}
			if fault == "spin" {
				if wine.Skip(t, "its jobs count no CPU time"); r.CPU == 0 {
					t.Error("it used no CPU time")
				}
			}
		})
	}
}

func TestADetachedChildEndsWithItsRun(t *testing.T) {
	faults, children := fixture.Faults(t), t.TempDir()
	if r := run(t, patient, faults, "leave-child", children); r.End != Succeeded {
		t.Errorf("%+v", r)
	}
	fixture.Ended(t, children)

	children = t.TempDir()
	ctx, interrupt := context.WithCancel(t.Context())
	defer interrupt()
	ended := make(chan error, 1)
	go func() {
		_, err := Command{Words: []string{faults, "hang-with-child", children}}.Run(ctx, nil, patient)
		ended <- err
	}()
	fixture.Started(t, children)
	if interrupt(); !errors.Is(<-ended, context.Canceled) {
		t.Error("the run was not interrupted")
	}
	fixture.Ended(t, children)
}

func TestSetStackAllowsDeepRecursion(t *testing.T) {
	faults := fixture.Faults(t)
	fixture.Check(t, SetStack(faults, DefaultStack))
	if r := run(t, patient, faults, "recurse", "100000"); strings.TrimSpace(string(r.Output)) != "100000" {
		t.Errorf("%+v", r)
	}
}
