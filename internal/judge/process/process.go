// Package process runs a program as a judge does: on a file, under limits, and
// leaving none of its children behind.
//
// A run is charged its CPU time and the time that it sleeps or blocks, but not the
// time that it waits for a core. So a busy machine changes no verdict. That is measured
// only on Linux; elsewhere a run is charged by the clock.
package process

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os/exec"
	"time"

	"github.com/dustin/go-humanize"

	"github.com/exitgrid/exitgrid/internal/judge/confine"
	"github.com/exitgrid/exitgrid/internal/system/cleanup"
)

// Limits bound a run. A Memory of 0 sets no bound.
type Limits struct {
	Time   time.Duration // as charged
	Memory int64         // resident bytes, and those of the stack
	Output int           // bytes of stdout
}

// A Command is a program to run, with no shell.
type Command struct {
	Words  []string
	Folder string   // where it runs; empty for the current one
	Env    []string // nil for our own
	// Confined, if not nil, confines it. All the files of Folder together must then stay
	// smaller than the rules let one be.
	Confined *confine.Rules
}

// DefaultStack is the stack of a run with no limit on memory. It is eight times the
// contest's memory, yet endless recursion fills it well within the time limit.
const DefaultStack = 256 << 20

// Stack returns the size of a run's stack: its memory, as on judges.
func (l Limits) Stack() int64 {
	const least = 8 << 20 // the usual size; with far less, a program cannot even load
	return max(cmp.Or(l.Memory, DefaultStack), least)
}

// An End is how a run came to stop.
type End int

// The ends. A limit comes before a failure, which it may have caused.
const (
	Succeeded End = iota
	Failed
	OverTime
	OverMemory
	OverOutput
	overFiles   // is reported as OverOutput, with a Status
	overThreads // is reported as Failed
)

// A Result is what a run did.
type Result struct {
	End    End
	Status string // how it failed, as in "exit status 1", or what it wrote too much of
	Output []byte
	Errors []byte        // stderr, without the middle if it is long
	Time   time.Duration // as charged; never more than passed
	CPU    time.Duration
	Memory int64 // the peak; 0 if unknown
	// StackOverflow says that the program was seen to run out of stack.
	StackOverflow bool
	Stack         int64 // the size of that stack; 0 if unknown
	// Unloaded says that Windows could not load the DLLs that the program needs.
	Unloaded bool
}

// A StartError says that the program could not be started.
type StartError struct{ Err error }

func (e *StartError) Error() string { return "cannot start the program: " + e.Err.Error() }
func (e *StartError) Unwrap() error { return e.Err }

// lingering is how long a child may go on writing after the program ends.
const lingering = 200 * time.Millisecond

// IsProgram reports whether a word names something that Run could start.
func IsProgram(word string) bool {
	path, err := exec.LookPath(word)
	return (err == nil || errors.Is(err, exec.ErrDot)) && isExecutable(path)
}

// Run runs the command. A fault of the command itself is a *StartError.
func (command Command) Run(ctx context.Context, input []byte, limits Limits) (Result, error) {
	output, stderr := &head{limit: limits.Output, full: make(chan struct{})}, new(digest)
	c := &child{Command: command, ended: make(chan struct{})}
	release, err := cleanup.Guard(func() error { return c.start(input, output, stderr, limits.Stack()) }, c.end)
	if err != nil {
		return Result{}, err
	}
	g := c.group

	m := meter{sampler: g.sample, command: command, began: c.began, looked: c.began}
	r := Result{End: m.watch(ctx, limits, c.ended, output.full), Stack: limits.Stack()}
	if r.End != Succeeded {
		g.stop()
	}
	<-c.ended
	m.finish(g.lastSample(c.state))
	if r.End == Succeeded {
		c.streams.drain(lingering)
	}
	release()
	if diedOfInterrupt(c.state) {
		// The same key ends the context, and then the run is no crash.
		select {
		case <-ctx.Done():
		case <-time.After(time.Second):
		}
	}

	r.Output, r.Errors, r.Time, r.CPU, r.Memory = output.bytes, stderr.text(), m.charged(), m.cpu, m.knownPeak()
	switch {
	case output.overflowed:
		r.End = OverOutput
	case r.End == overFiles || command.fillsItsFolder():
		r.End, r.Status = OverOutput, fmt.Sprintf("%s in files, or more than %d of them", humanize.IBytes(uint64(command.Confined.FileSize)), mostFiles)
	case r.End == overThreads:
		r.End, r.Status = Failed, fmt.Sprintf("more than %d threads", mostThreads)
	case limits.Memory > 0 && m.peak > limits.Memory:
		r.End, r.Memory = OverMemory, m.peak
	case r.End == Succeeded && r.Time > limits.Time:
		r.End = OverTime
	case r.End == Succeeded && !c.state.Success():
		r.End, r.Status = Failed, c.state.String()
		g.explain(&r, c.state)
	}
	// The stack is sampled, so the last of its growth is not seen.
	filledStack := r.End != Succeeded && m.stack > limits.Stack()/2
	r.StackOverflow = r.StackOverflow || filledStack || hasMark(r.Errors, overflowMarks)
	return r, ctx.Err()
}
