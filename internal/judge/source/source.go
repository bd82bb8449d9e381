// Package source turns a contestant's source file into a command, with the compilers
// that are installed and the options that judges use.
package source

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/exitgrid/exitgrid/internal/judge/process"
)

// A language is how one kind of source is made to run.
type language struct {
	name       string
	extensions []string
	tools      []string // the first that is installed is used
	sanitizes  bool
	// commands returns the one that compiles, and the one that runs the result.
	commands func(b build) (compile, run []string, err error)
}

// A build is one source on its way to a program.
type build struct {
	tool, path, folder string
	sanitize           bool
}

func (b build) program() string { return filepath.Join(b.folder, "solution.exe") }

func languageOf(path string) *language {
	extension := filepath.Ext(path)
	if extension != ".C" { // that is C++
		extension = strings.ToLower(extension)
	}
	if i := slices.IndexFunc(languages, func(l language) bool { return slices.Contains(l.extensions, extension) }); i >= 0 {
		return &languages[i]
	}
	return nil
}

// Is reports whether a path names a source, and not a script that runs by itself.
func Is(path string) bool {
	if languageOf(path) == nil {
		return false
	}
	if _, err := exec.LookPath(path); err != nil {
		return true
	}
	text, _ := os.ReadFile(path) // Compile tells of one that cannot be read
	return !bytes.HasPrefix(text, []byte("#!"))
}

// A CompileError holds what the compiler said.
type CompileError struct{ Path, Messages string }

func (e *CompileError) Error() string { return e.Path + " does not compile:\n" + e.Messages }

// ErrNoSanitizer is the error for sanitizing what is not C or C++.
var ErrNoSanitizer = errors.New("sanitizers are only for C and C++ sources")

var compilerLimits = process.Limits{Time: 5 * time.Minute, Output: 1 << 20}

// Compile builds a source in an empty folder, and returns the command that runs it
// and the compiler's warnings.
func Compile(ctx context.Context, path, folder string, sanitize bool) (command []string, warnings string, err error) {
	l := languageOf(path)
	if l == nil {
		return nil, "", fmt.Errorf("%s is in no language that exitgrid compiles", path)
	}
	if sanitize && !l.sanitizes {
		return nil, "", ErrNoSanitizer
	}
	if _, err := os.Stat(path); err != nil {
		return nil, "", err
	}
	b := build{path: path, folder: folder, sanitize: sanitize}
	if strings.HasPrefix(path, "-") || strings.HasPrefix(path, "@") {
		b.path = "." + string(filepath.Separator) + path // or it would be read as options
	}
	if b.tool, err = installed(l.name, l.tools...); err != nil {
		return nil, "", err
	}
	compile, command, err := l.commands(b)
	if err != nil {
		return nil, "", err
	}
	r, err := process.Run(ctx, compile, nil, compilerLimits)
	if err != nil {
		return nil, "", err
	}
	messages := strings.TrimSpace(string(r.Errors) + string(r.Output))
	if r.End != process.Succeeded {
		if messages == "" {
			messages = filepath.Base(b.tool) + " ended without a word: " + r.Status
		}
		return nil, "", &CompileError{path, messages}
	}
	return command, messages, nil
}

func installed(language string, tools ...string) (string, error) {
	for _, tool := range tools {
		if path, err := exec.LookPath(tool); err == nil {
			return path, nil
		}
	}
	return "", fmt.Errorf("%s needs %s on the PATH; install it, or put a command of your own after --", language, strings.Join(tools, " or "))
}
