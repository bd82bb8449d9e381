package process

import (
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"time"
)

// A child is a program with its streams.
type child struct {
	cmd     *exec.Cmd
	group   *group
	streams streams
	began   time.Time
	ended   chan struct{}    // is closed once the program has been waited for
	state   *os.ProcessState // is set by then
}

func newChild(folder string, command []string, tempDir string) *child {
	cmd := exec.Command(command[0], command[1:]...)
	if errors.Is(cmd.Err, exec.ErrDot) {
		cmd.Err = nil // the user named it, and on Windows that is how a.exe is run
	}
	cmd.Dir = folder
	if tempDir != "" {
		cmd.Env = append(cmd.Environ(), "TMPDIR="+tempDir, "TMP="+tempDir, "TEMP="+tempDir)
	}
	return &child{cmd: cmd, ended: make(chan struct{})}
}

func (c *child) start(input []byte, stdout, stderr io.Writer, stack int64) error {
	s, err := openStreams(input, stdout, stderr)
	if err != nil {
		return fmt.Errorf("cannot give the program its input: %w", err)
	}
	c.cmd.Stdin, c.cmd.Stdout, c.cmd.Stderr = s.input, s.output.writer, s.errors.writer
	c.streams, c.began = s, time.Now()
	c.group, err = start(c.cmd, stack)
	if s.handOver(); err != nil {
		s.close()
		return &StartError{err}
	}
	go func() {
		c.state, _ = c.group.leader.Wait() // it fails only for a process that is not our child
		close(c.ended)
	}()
	return nil
}

// end stops the program if it still runs, and all that it has left behind.
func (c *child) end() {
	select {
	case <-c.ended:
	default:
		c.group.stop()
		<-c.ended
	}
	c.group.close()
	c.streams.close()
}
