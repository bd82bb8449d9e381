// The race detector's own memory would be counted, so these are not run under it.

//go:build linux && !race

package main

import (
	"encoding/json"
	"os/exec"
	"strings"
	"testing"
	"time"

	"github.com/exitgrid/exitgrid/internal/dev/fixture"
	"github.com/exitgrid/exitgrid/internal/judge/process"
	"github.com/exitgrid/exitgrid/internal/system/memory"
)

func TestABuildStaysWithinItsPlansMemory(t *testing.T) {
	fixture.NeedDisk(t)
	t.Parallel()
	for flags, streams := range map[string]bool{
		"--pieces 5 --jobs 4":                                false,
		"--size 8 --pieces 5 --exit 2,2":                     false,
		"--size 8 --pieces 5 --exit 1,2 --max-memory 96MiB":  true,
		"--size 5 --pieces 7 --exit 1,1 --max-memory 680MiB": true,
		"--size 5 --pieces 6 --max-memory 256MiB --jobs 3":   false,
	} {
		build := append([]string{"exitgrid", "build", "--json", "--db", t.TempDir() + "/tables.db"}, strings.Fields(flags)...)
		run := func(command []string) process.Result {
			r, err := process.Run(t.Context(), command, nil, process.Limits{Time: 10 * time.Minute, Output: 1 << 20})
			if err != nil || r.End != process.Succeeded {
				t.Fatalf("%v: %v, %s", command, err, r.Errors)
			}
			return r
		}
		var plan struct{ Memory, Streamed int64 }
		fixture.Check(t, json.Unmarshal(run(append(build, "--dry-run")).Output, &plan))
		// The plan is a bound, but one that is far too high would refuse builds that fit.
		if peak := run(build).Memory; peak > plan.Memory || peak < plan.Memory/4 || streams != (plan.Streamed > 0) {
			t.Errorf("%s takes %d bytes, and the plan says %+v", flags, peak, plan)
		}
	}
}

// limited runs exitgrid in 2 GB of address space. A test binary links the C library,
// which unless told would map 128 MiB of that for each thread that happens to start.
func limited(t *testing.T, home, args string) *exec.Cmd {
	return script(t, home, "ulimit -v 2000000; MALLOC_ARENA_MAX=1 exec exitgrid "+args)
}

func TestUnderALimitOnAddressSpace(t *testing.T) {
	t.Parallel()
	home := t.TempDir()
	for _, flags := range []string{"", "--max-memory 17GiB"} {
		output, _ := limited(t, home, "build --db t.db --size 8 --pieces 6 --dry-run --json "+flags).Output()
		var plan struct {
			Allowed int64 `json:"max_memory"`
		}
		// The runtime has mapped over a gigabyte before main begins.
		if err := json.Unmarshal(output, &plan); err != nil || plan.Allowed <= 0 || plan.Allowed > 1<<30 {
			t.Errorf("with %q, %d bytes are allowed, %v", flags, plan.Allowed, err)
		}
	}
}

func TestGenRefusesAFileThatMemoryCannotHold(t *testing.T) {
	t.Parallel()
	home := t.TempDir()
	stderr := expect(t, limited(t, home, "gen --uniform --count 10000000 --out data"), exitUsage, "")
	if !strings.Contains(stderr, "a file of 10,000,000 cases needs about") || exists(home+"/data")() {
		t.Errorf("stderr is %q, or something was written", stderr)
	}
	expect(t, limited(t, home, "gen --uniform --count 100000"), 0, "100000\n")
}

func TestSolveIsNeverResidentInMoreThanItsLimit(t *testing.T) {
	t.Parallel()
	const limit = 48 << 20
	for _, jobs := range []string{"1", "2"} {
		cmd := command(t, t.TempDir(), "solve", "--max-memory", "48MiB", "--jobs", jobs, sample, endless, endless)
		var output strings.Builder
		cmd.Stdout, cmd.Stderr = &output, &output
		fixture.Check(t, cmd.Start())
		// The peak that Wait reports would include this process's own, from before the exec.
		var peak int64
		for now := memory.Peak(cmd.Process.Pid); now > 0; now = memory.Peak(cmd.Process.Pid) {
			peak = now
			time.Sleep(time.Millisecond)
		}
		if code := exitCode(cmd.Wait()); code != exitUsage || peak > limit || peak < limit/2 || !strings.Contains(output.String(), "any win takes at least") {
			t.Errorf("with %s jobs it reached %d bytes, and ended with code %d and %q", jobs, peak, code, output.String())
		}
	}
}
