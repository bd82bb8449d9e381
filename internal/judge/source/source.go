// Package source turns a contestant's source file into a program, with the compilers
// that are installed and the options that judges use.
//
// All that differs between languages is in the table of languages.go. A source is tried
// in each of its language's dialects in turn, since many were written for old compilers.
package source

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"

	"github.com/exitgrid/exitgrid/internal/judge/process"
	"github.com/exitgrid/exitgrid/internal/system/lazy"
)

// Is reports whether a path names a source, and not a script that runs by itself.
func Is(path string) bool {
	if languagesOf(path) == nil {
		return false
	}
	if !process.IsProgram(path) {
		return true
	}
	text, _ := os.ReadFile(path) // Compile tells of one that cannot be read
	first, _, _ := bytes.Cut(text, []byte("\n"))
	// The system would take a carriage return for part of the interpreter's name.
	return !bytes.HasPrefix(first, []byte("#!")) || bytes.HasSuffix(first, []byte("\r"))
}

// Language returns the name of a file's language, or "" if it has none that is known.
func Language(path string) string {
	if found := languagesOf(path); found != nil {
		return found[0].name
	}
	return ""
}

// Extensions lists the known extensions, with their languages.
func Extensions() string {
	var known []string
	for _, l := range languages {
		known = append(known, fmt.Sprintf("%s (%s)", strings.Join(l.extensions, " "), l.name))
	}
	return strings.Join(known, ", ")
}

// Options are the user's choices for a compiler.
type Options struct {
	Flags    []string // added to the usual ones
	Sanitize bool
	Memory   int64 // the limit that it will run under, which sizes its stack; 0 for none
}

// A CompileError says that the fault is the source's, and holds what the compiler said.
type CompileError struct {
	Path, Messages string
	stopped        bool // at a limit, which another dialect would reach too
}

func (e *CompileError) Error() string { return e.Path + " does not compile:\n" + e.Messages }

// An UnknownLanguageError is the error for a file whose extension is no language's.
type UnknownLanguageError struct{ Path string }

func (e *UnknownLanguageError) Error() string {
	return e.Path + " is in no language that exitgrid compiles. It knows " + Extensions()
}

// ErrNoSanitizer is the error for sanitizing what is not C or C++.
var ErrNoSanitizer = errors.New("sanitizers are only for C and C++ sources")

// Compile builds a source in an empty folder, which must outlive the Program.
func Compile(ctx context.Context, path, folder string, options Options) (*Program, error) {
	attempts, err := attemptsFor(path, folder, options)
	if err != nil {
		return nil, err
	}
	var nearest *CompileError
	for _, a := range attempts {
		program, err := a.build(ctx)
		refusal, refused := errors.AsType[*CompileError](err)
		if !refused {
			return program, err
		}
		if nearest == nil || refusal.isNearerThan(nearest) {
			nearest = refusal
		}
		if refusal.stopped {
			break
		}
	}
	return nil, nearest
}

// isNearerThan picks the messages to show: the dialect with the fewest errors is most
// likely the author's. A compiler that does not know a dialect names no source.
func (e *CompileError) isNearerThan(other *CompileError) bool {
	count := func(e *CompileError) int { return strings.Count(strings.ToLower(e.Messages), "error") }
	return strings.Contains(e.Messages, filepath.Base(e.Path)) && count(e) < count(other)
}

// WithPyPy returns the command that runs a solution with PyPy, if that is installed and
// the solution runs with CPython. The solution is a command, or just a source's path.
func WithPyPy(solution []string) []string {
	if _, err := exec.LookPath(pypy); err != nil || len(solution) == 0 {
		return nil
	}
	if len(solution) == 1 && python.has(solution[0]) {
		interpreter, _ := python.installed(python.tools...) // PyPy, if no other
		solution = []string{interpreter, solution[0]}
	}
	if !cpython().MatchString(filepath.Base(solution[0])) {
		return nil
	}
	return append([]string{pypy}, solution[1:]...)
}

var cpython = lazy.Regexp(`^(py|python[0-9.]*)(\.exe)?$`)
