//go:build !(linux && (amd64 || arm64))

package confine

import (
	"errors"
	"os/exec"
)

// Check says why this system cannot confine a program.
func Check() error { return errors.New("that needs Linux on amd64 or arm64") }

// Apply fails as Check does.
func (Rules) Apply(*exec.Cmd) (await func() error, err error) { return nil, Check() }
