package process

import (
	"context"
	"io/fs"
	"path/filepath"
	"time"
)

// A sample is one look at a program and its descendants. Where the system does not
// say what is runnable, all the time that passes is charged, as if blocked.
type sample struct {
	cpu      time.Duration
	peak     int64 // of resident memory, in the largest process
	stack    int64 // the size of the largest main stack
	threads  int
	runnable bool // some thread is on a core, or waiting for one
}

// A meter adds up what a run uses, by looking at it every few milliseconds.
type meter struct {
	sampler       func() sample
	command       Command
	began, looked time.Time
	cpu, blocked  time.Duration
	peak, stack   int64
	// When a sample last told of memory, by the clock and as charged.
	sawMemory   time.Time
	chargedThen time.Duration
}

// charged never passes the clock, so threads that work side by side cost no more.
func (m *meter) charged() time.Duration { return min(m.cpu+m.blocked, m.looked.Sub(m.began)) }

// add takes in a sample, which stands for all the time since the last.
func (m *meter) add(s sample, now time.Time) {
	// A longer gap means that we were stopped or starved, and did not see what it did.
	const longestGap = 50 * time.Millisecond
	if !s.runnable {
		m.blocked += min(now.Sub(m.looked), longestGap)
	}
	m.looked, m.cpu = now, max(m.cpu, s.cpu)
	if m.peak, m.stack = max(m.peak, s.peak), max(m.stack, s.stack); s.peak > 0 {
		m.sawMemory, m.chargedThen = now, m.charged()
	}
}

// watch returns when the program ends or must be ended.
func (m *meter) watch(ctx context.Context, limits Limits, ended, full <-chan struct{}) End {
	const longestPause = 10 * time.Millisecond
	// Look often at first: many a solution is done in a millisecond or two.
	for pause := 250 * time.Microsecond; ; pause = min(pause+pause/2, longestPause) {
		s := m.sampler()
		switch m.add(s, time.Now()); {
		case limits.Memory > 0 && m.peak > limits.Memory:
			return OverMemory
		case m.charged() > limits.Time:
			return OverTime
		case m.command.Confined != nil && s.threads > mostThreads:
			return overThreads
		case m.command.fillsItsFolder():
			return overFiles
		}
		select {
		case <-ended:
			return Succeeded
		case <-full:
			return OverOutput
		case <-ctx.Done():
			return Failed
		case <-time.After(pause):
		}
	}
}

// finish takes in the sample of a program that has ended.
func (m *meter) finish(last sample) {
	m.looked, m.cpu, m.peak = time.Now(), max(m.cpu, last.cpu), max(m.peak, last.peak)
	if last.peak > 0 {
		m.sawMemory, m.chargedThen = m.looked, m.charged()
	}
}

// knownPeak is 0 if the samples missed most of the run, or saw only a program that was still loading.
func (m *meter) knownPeak() int64 {
	isLoading := m.peak < 1<<20 && m.chargedThen < 100*time.Millisecond
	// The clock overstates what was missed on busy cores, and sampled CPU time does in a brief run.
	missed := min(m.looked.Sub(m.sawMemory), m.charged()-m.chargedThen)
	if isLoading || missed > m.charged()/2 {
		return 0
	}
	return m.peak
}

// These bound a confined program. A runtime may start a thread or two for each core.
const mostThreads, mostFiles = 1024, 4096

// fillsItsFolder reports whether a confined program has written too much.
func (c Command) fillsItsFolder() bool {
	if c.Confined == nil {
		return false
	}
	files, bytes := 0, int64(0)
	// A file that is removed meanwhile takes no room.
	_ = filepath.WalkDir(c.Folder, func(_ string, entry fs.DirEntry, err error) error {
		if err == nil && !entry.IsDir() {
			if info, err := entry.Info(); err == nil {
				files, bytes = files+1, bytes+info.Size()
			}
		}
		return nil
	})
	return files > mostFiles || bytes >= c.Confined.FileSize
}
