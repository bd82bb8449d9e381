package source

import (
	"os/exec"
	"path/filepath"

	"github.com/exitgrid/exitgrid/internal/judge/process"
	"github.com/exitgrid/exitgrid/internal/system/lazy"
)

var shebang = lazy.Regexp(`\A#!.*\b((?:python|pypy)[0-9.]*)`)

// scriptsInterpreter returns the Python that an executable script names in its first line. Only
// its name counts, since the path may be another machine's, or lead to a program of the author's.
func scriptsInterpreter(file string, text []byte) string {
	whole, _ := filepath.Abs(file) // an empty path is no program
	if found := shebang().FindSubmatch(text); found != nil && python.has(file) && process.IsProgram(whole) {
		return string(found[1])
	}
	return ""
}

var cpython = lazy.Regexp(`^(py|python[0-9.]*)(\.exe)?$`)

// WithPyPy returns a command with PyPy in place of CPython, if it has that and PyPy is installed.
func WithPyPy(command []string) []string {
	if _, err := exec.LookPath(pypy); err != nil || len(command) == 0 || !cpython().MatchString(filepath.Base(command[0])) {
		return nil
	}
	return append([]string{pypy}, command[1:]...)
}
