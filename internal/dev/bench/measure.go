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

// A program is a build of exitgrid.
type program string

// A job is a command to time as a whole process.
type job struct {
	command []string
	env     []string
	stdin   string // a path, or ""
	fresh   string // a file to remove before each run, or ""
	once    bool   // it is too slow to run in every round
}

// on returns the job of some words of a command line, with a database.
func (p program) on(db, words string) job {
	return job{command: slices.Concat([]string{string(p)}, strings.Fields(words), []string{"--db", db})}
}

func (j job) reading(path string) job {
	j.stdin = path
	return j
}

func (j job) run() (time.Duration, error) {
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

// time returns the seconds of one run, whose output is thrown away.
func (b *bench) time(j job) float64 {
	var elapsed time.Duration
	if b.err == nil && j.command[0] != "" {
		elapsed, b.err = j.run()
	}
	return elapsed.Seconds()
}

// medians runs the jobs in turn, round after round, so that a noisy moment hits all
// of them alike. It returns the median seconds of each.
func (b *bench) medians(rounds int, jobs ...job) []float64 {
	times := make([][]float64, len(jobs))
	for round := range rounds {
		for i, j := range jobs {
			if !j.once || round == rounds/2 {
				times[i] = append(times[i], b.time(j))
			}
		}
	}
	seconds := make([]float64, len(jobs))
	for i := range jobs {
		slices.Sort(times[i])
		seconds[i] = times[i][len(times[i])/2]
	}
	return seconds
}

// watch runs a job once, with more arguments, for its seconds, peak memory and output.
func (b *bench) watch(j job, args ...string) (seconds float64, r process.Result) {
	if b.err == nil {
		b.err = os.RemoveAll(j.fresh)
	}
	began := time.Now()
	if b.err == nil {
		r, b.err = process.Command{Words: slices.Concat(j.command, args)}.Run(context.Background(), nil, process.Limits{Time: time.Hour, Output: 1 << 30})
	}
	if b.err == nil && r.End != process.Succeeded {
		b.err = fmt.Errorf("%s: %s", strings.Join(j.command, " "), r.Errors)
	}
	return time.Since(began).Seconds(), r
}
