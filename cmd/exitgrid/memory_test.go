//go:build linux && !race

package main

import (
	"encoding/json"
	"strings"
	"testing"
	"time"

	"github.com/exitgrid/exitgrid/internal/dev/fixture"
	"github.com/exitgrid/exitgrid/internal/judge/process"
)

// The race detector's own memory would be counted, so this is not run under it.
func TestABuildStaysWithinItsPlansMemory(t *testing.T) {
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
