// Package process runs a program as a judge does: on given input, under limits, and
// leaving none of its children behind.
package process

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"os/exec"
	"time"
)

// Limits bound a run. A Memory of 0 sets no bound.
type Limits struct {
	Time   time.Duration // by the wall clock
	Memory int64         // resident bytes
	Output int           // bytes of stdout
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
)

// A Result is what a run did.
type Result struct {
	End    End
	Status string // how it failed, as in "exit status 1"
	Output []byte
	Errors []byte // the last of stderr
	Time   time.Duration
	Memory int64 // the peak; 0 if unknown
}

// A StartError says that the program could not be started.
type StartError struct{ Err error }

func (e *StartError) Error() string { return "cannot start the program: " + e.Err.Error() }
func (e *StartError) Unwrap() error { return e.Err }

const (
	errorsKept = 2 << 10
	// lingering is how long a child may keep the output open after the program ends.
	lingering = 200 * time.Millisecond
)

// Run runs a command, with no shell. Its errors are *StartError and the context's.
func Run(ctx context.Context, command []string, input []byte, limits Limits) (Result, error) {
	if limits.Memory > 0 && !measuresMemory {
		return Result{}, &StartError{fmt.Errorf("a limit on memory: %w", errors.ErrUnsupported)}
	}
	output, stderr := &head{limit: limits.Output, full: make(chan struct{})}, &tail{}
	cmd := exec.Command(command[0], command[1:]...)
	if errors.Is(cmd.Err, exec.ErrDot) {
		cmd.Err = nil // the user named it, and on Windows that is how a.exe is run
	}
	cmd.Stdin, cmd.Stdout, cmd.Stderr, cmd.WaitDelay = bytes.NewReader(input), output, stderr, lingering
	isolate(cmd)
	began := time.Now()
	if err := cmd.Start(); err != nil {
		return Result{}, &StartError{err}
	}
	ended := make(chan struct{})
	go func() {
		_ = cmd.Wait() // ProcessState says all that matters
		close(ended)
	}()
	var r Result
	r.End, r.Memory = watch(ctx, cmd.Process.Pid, limits, ended, output.full)
	r.Time = time.Since(began)
	killAll(cmd.Process, ended)
	<-ended

	r.Output, r.Errors, r.Memory = output.bytes, stderr.bytes, max(r.Memory, finalPeak(cmd.ProcessState))
	switch {
	case output.overflowed:
		r.End = OverOutput
	case limits.Memory > 0 && r.Memory > limits.Memory:
		r.End = OverMemory
	case r.End == Succeeded && !cmd.ProcessState.Success():
		r.End, r.Status = Failed, cmd.ProcessState.String()
	}
	return r, ctx.Err()
}

// watch returns when the program ends or must be ended, with the most memory seen.
func watch(ctx context.Context, pid int, limits Limits, ended, full <-chan struct{}) (end End, peak int64) {
	deadline := time.After(limits.Time)
	// Look often at first: many a solution is done in a millisecond or two.
	for pause := 250 * time.Microsecond; ; pause = min(2*pause, 10*time.Millisecond) {
		if peak = max(peak, peakSoFar(pid)); limits.Memory > 0 && peak > limits.Memory {
			return OverMemory, peak
		}
		select {
		case <-ended:
			return Succeeded, peak
		case <-full:
			return OverOutput, peak
		case <-deadline:
			return OverTime, peak
		case <-ctx.Done():
			return Failed, peak
		case <-time.After(pause):
		}
	}
}

// A head keeps the first bytes written to it, and says when there were more.
type head struct {
	bytes      []byte
	limit      int
	overflowed bool
	full       chan struct{}
}

func (h *head) Write(p []byte) (int, error) {
	room := h.limit - len(h.bytes)
	if h.bytes = append(h.bytes, p[:min(len(p), room)]...); len(p) > room && !h.overflowed {
		h.overflowed = true
		close(h.full)
	}
	return len(p), nil
}

// A tail keeps the last bytes written to it.
type tail struct{ bytes []byte }

func (t *tail) Write(p []byte) (int, error) {
	t.bytes = append(t.bytes, p[max(len(p)-errorsKept, 0):]...)
	t.bytes = t.bytes[max(len(t.bytes)-errorsKept, 0):]
	return len(p), nil
}
