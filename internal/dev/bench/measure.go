package main

import (
	"context"
	"fmt"
	"os"
	"os/exec"
	"slices"
	"strings"
	"time"

	"github.com/exitgrid/exitgrid/internal/judge/process"
)

// A job is a command to time as a whole process.
type job struct {
	command []string
	env     []string
	stdin   string // a path, or ""
	fresh   string // a file to remove before each run, or ""
}

// time runs the job once, with its output thrown away.
func (j job) time() (time.Duration, error) {
	if err := os.RemoveAll(j.fresh); err != nil {
		return 0, err
	}
	cmd := exec.Command(j.command[0], j.command[1:]...)
	cmd.Env = append(os.Environ(), j.env...)
	if j.stdin != "" {
		file, err := os.Open(j.stdin)
		if err != nil {
			return 0, err
		}
		defer file.Close()
		cmd.Stdin = file
	}
	began := time.Now()
	if err := cmd.Run(); err != nil {
		return 0, fmt.Errorf("%s: %w", strings.Join(j.command, " "), err)
	}
	return time.Since(began), nil
}

// medians runs the jobs in turn, round after round, so that a noisy moment hits all
// of them alike. It returns the median seconds of each.
func (b *bench) medians(rounds int, jobs ...job) []float64 {
	times := make([][]time.Duration, len(jobs))
	for range rounds {
		for i, j := range jobs {
			var elapsed time.Duration
			if b.err == nil {
				elapsed, b.err = j.time()
			}
			times[i] = append(times[i], elapsed)
		}
	}
	seconds := make([]float64, len(jobs))
	for i := range jobs {
		slices.Sort(times[i])
		seconds[i] = times[i][rounds/2].Seconds()
	}
	return seconds
}

// capture runs a command once, for its output and its peak memory.
func (b *bench) capture(command ...string) (r process.Result) {
	if b.err == nil {
		r, b.err = process.Run(context.Background(), command, nil, process.Limits{Time: time.Hour, Output: 1 << 30})
	}
	if b.err == nil && r.End != process.Succeeded {
		b.err = fmt.Errorf("%s: %s", strings.Join(command, " "), r.Errors)
	}
	return r
}
