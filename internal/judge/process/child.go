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
	Command
	group   *group
	streams streams
	began   time.Time
	ended   chan struct{}    // is closed once the program has been waited for
	state   *os.ProcessState // is set by then
}

func (c *child) start(input []byte, stdout, stderr io.Writer, stack int64) (err error) {
	if c.streams, err = openStreams(c.Folder, input, stdout, stderr); err != nil {
		return fmt.Errorf("cannot give the program its input: %w", err)
	}
	err = c.startGroup(stack)
	if c.streams.handOver(); err != nil {
		c.streams.close()
		return &StartError{err}
	}
	c.began = time.Now()
	go func() {
		c.state, _ = c.group.leader.Wait() // it fails only for a process that is not our child
		close(c.ended)
	}()
	return nil
}

func (c *child) startGroup(stack int64) (err error) {
	cmd := exec.Command(c.Words[0], c.Words[1:]...)
	if errors.Is(cmd.Err, exec.ErrDot) {
		cmd.Err = nil // the user named it, and on Windows that is how a.exe is run
	}
	cmd.Dir, cmd.Env = c.Folder, c.Env
	cmd.Stdin, cmd.Stdout, cmd.Stderr = c.streams.input, c.streams.output.writer, c.streams.errors.writer
	if c.Confined == nil {
		c.group, err = start(cmd, stack)
		return err
	}
	await, err := c.Confined.Apply(cmd)
	if err != nil {
		return err
	}
	c.group, err = start(cmd, stack)
	if unconfined := await(); err == nil && unconfined != nil {
		c.group.stop()
		_, _ = c.group.leader.Wait() // its status says less
		c.group.close()
		return unconfined
	}
	return err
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
