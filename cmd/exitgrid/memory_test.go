// The race detector's own memory would be counted, so these are not run under it.

//go:build linux && !race

package main

import (
	"cmp"
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/exitgrid/exitgrid/game"
	"github.com/exitgrid/exitgrid/internal/dev/fixture"
	"github.com/exitgrid/exitgrid/internal/judge/process"
	"github.com/exitgrid/exitgrid/internal/system/memory"
	"github.com/exitgrid/exitgrid/store"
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
			r, err := process.Command{Words: command}.Run(t.Context(), nil, process.Limits{Time: 10 * time.Minute, Output: 1 << 20})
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

// peakOf starts a command, and returns its peak resident bytes once it has ended. The peak
// that Wait reports would include this process's own, from before the exec.
func peakOf(t *testing.T, cmd *exec.Cmd) (peak int64) {
	fixture.Check(t, cmd.Start())
	for now := memory.Peak(cmd.Process.Pid); now > 0; now = memory.Peak(cmd.Process.Pid) {
		peak = now
		time.Sleep(time.Millisecond)
	}
	return peak
}

func TestGenStaysWithinWhatItReckons(t *testing.T) {
	t.Parallel()
	cmd := command(t, t.TempDir(), "gen", "--db", fixture.Build(t), "--count", "500000")
	if peak, err := peakOf(t, cmd), cmd.Wait(); err != nil || peak > 150e6 {
		t.Errorf("it reached %d bytes, %v", peak, err)
	}
}

func TestSolveIsNeverResidentInMoreThanItsLimit(t *testing.T) {
	t.Parallel()
	const limit = 48 << 20
	for _, jobs := range []string{"1", "2"} {
		cmd := command(t, t.TempDir(), "solve", "--max-memory", "48MiB", "--jobs", jobs, sample, endless, endless)
		var output strings.Builder
		cmd.Stdout, cmd.Stderr = &output, &output
		peak := peakOf(t, cmd)
		if code := exitCode(cmd.Wait()); code != exitUsage || peak > limit || peak < limit/2 || !strings.Contains(output.String(), "any win takes at least") {
			t.Errorf("with %s jobs it reached %d bytes, and ended with code %d and %q", jobs, peak, code, output.String())
		}
	}
}

func TestManyJobsStayWithinTheLimit(t *testing.T) {
	t.Parallel()
	path := fixture.Build(t, store.TableFor(6, 5, game.At(1, 1)))
	cases := strings.Repeat("xo1oo2/oooooo/3oo4oo/ooooo5/o6oooo/ooo7oo\n", 3000)
	for _, args := range []string{"solve --guided", "verify"} {
		cmd := command(t, t.TempDir(), append(strings.Fields(args), "--db", path, "--jobs", "1024", "--max-memory", "40MiB")...)
		cmd.Stdin = strings.NewReader(cases)
		if peak, err := peakOf(t, cmd), cmd.Wait(); err != nil || peak > 40<<20 {
			t.Errorf("%s reached %d bytes, %v", args, peak, err)
		}
	}
}

func TestServeStaysWithinItsLimitAcrossRebuilds(t *testing.T) {
	t.Parallel()
	path := fixture.Build(t, store.Tables(8, 8, 3)...)
	cmd := command(t, t.TempDir(), "serve", "--addr", "127.0.0.1:0", "--db", path, "--max-memory", "40MiB")
	site := startServer(t, cmd)
	for range 20 {
		fixture.Check(t, os.WriteFile(path+".new", fixture.Read(t, path), 0o666))
		fixture.Check(t, os.Rename(path+".new", path))
		get(t, site+"/api/v1/hardest?top=10")
	}
	descriptors, _ := filepath.Glob(fmt.Sprintf("/proc/%d/fd/*", cmd.Process.Pid))
	for _, descriptor := range descriptors {
		if name, _ := os.Readlink(descriptor); strings.HasSuffix(name, "tables.db (deleted)") {
			t.Fatal("a replaced database is still open")
		}
	}
	if peak := memory.Peak(cmd.Process.Pid); peak == 0 || peak > 40<<20 {
		t.Errorf("it reached %d bytes", peak)
	}
}

func TestServeStaysWithinItsLimitUnderLargeBodies(t *testing.T) {
	t.Parallel()
	cmd := command(t, t.TempDir(), "serve", "--addr", "127.0.0.1:0", "--db", fixture.Build(t), "--max-memory", "64MiB")
	site := startServer(t, cmd)
	body := strings.Repeat("x1/oo\n", 8<<20/6)
	for route, want := range map[string]int{"read?limit=2000000": 413, "read?limit=100000": 200} {
		reply, err := http.Post(site+"/api/v1/"+route, "text/plain", strings.NewReader(body))
		fixture.Check(t, err)
		_, err = io.Copy(io.Discard, reply.Body)
		if fixture.Check(t, cmp.Or(err, reply.Body.Close())); reply.StatusCode != want {
			t.Errorf("%s gives %s", route, reply.Status)
		}
	}
	if peak := memory.Peak(cmd.Process.Pid); peak == 0 || peak > 64<<20 {
		t.Errorf("it reached %d bytes", peak)
	}
}
