// Package source turns a contestant's source into a program, with the compilers that are
// installed and the options that judges use.
//
// A Submission is compiled and run from a private copy, and confined to it. All that differs
// between languages is in the table of languages.go. A source is tried in each of its language's
// dialects in turn, since many were written for old compilers.
package source

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"strings"

	"github.com/exitgrid/exitgrid/internal/judge/confine"
	"github.com/exitgrid/exitgrid/internal/system/cleanup"
)

// Is reports whether a file is named as a source is.
func Is(path string) bool { return languagesOf(path) != nil }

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
	Tool     string   // the compiler or interpreter to prefer
	Sanitize bool
	Memory   int64 // the limit that it will run under, which sizes its stack; 0 for none
	Trusted  bool  // it is not confined, even where it can be
}

func (o Options) confines() bool { return !o.Trusted && confine.Check() == nil }

// A CompileError says that a source makes no program that starts, and that the fault is its own.
type CompileError struct {
	Name, Messages string
	stopped        bool // at a limit, which another dialect would reach too
	noEntry        bool // it compiled, and the messages are the runtime's
}

func (e *CompileError) Error() string {
	if e.noEntry {
		return e.Name + " cannot start:\n" + e.Messages
	}
	return e.Name + " does not compile:\n" + e.Messages
}

// An UnknownLanguageError is the error for a file whose extension is no language's.
type UnknownLanguageError struct{ Path string }

func (e *UnknownLanguageError) Error() string {
	return e.Path + " is in no language that exitgrid compiles. It knows " + Extensions()
}

// HasSanitizers reports whether a source can be compiled with Options.Sanitize.
func HasSanitizers(path string) bool { return Is(path) && languagesOf(path)[0].sanitize != "" }

// Compile builds a submission. The Program must be closed.
func Compile(ctx context.Context, s Submission, options Options) (*Program, error) {
	l := languagesOf(s.Entry)[0]
	options.Tool = cmp.Or(options.Tool, s.interpreter)
	if options.Sanitize && !HasSanitizers(s.Entry) {
		return nil, errors.New("sanitizers are only for C and C++ sources")
	}
	program, err := compile(ctx, s, options)
	if _, refused := errors.AsType[*CompileError](err); refused {
		t, _ := l.toolchain(options.Tool) // it has been found
		if broken := t.check(ctx, l, options); broken != nil {
			return nil, broken
		}
	}
	return program, err
}

func compile(ctx context.Context, s Submission, options Options) (*Program, error) {
	attempts, err := attemptsFor(s, options)
	if err != nil {
		return nil, err
	}
	folder, remove, err := cleanup.TempDir("", "exitgrid-")
	if err != nil {
		return nil, err
	}
	program, err := firstToBuild(ctx, attempts, folder)
	if err != nil {
		remove()
		return nil, err
	}
	program.Close = remove
	return program, nil
}

func firstToBuild(ctx context.Context, attempts []attempt, folder string) (*Program, error) {
	folder, err := filepath.Abs(folder)
	if err != nil {
		return nil, err
	}
	var nearest *CompileError
	for _, a := range attempts {
		program, err := a.build(ctx, folder)
		refusal, refused := errors.AsType[*CompileError](err)
		if !refused || refusal.stopped {
			return program, err
		}
		if nearest == nil || refusal.isNearerThan(nearest) {
			nearest = refusal
		}
	}
	return nil, nearest
}

// isNearerThan picks the messages to show: the dialect with the fewest errors is most
// likely the author's. A compiler that does not know a dialect names no source.
func (e *CompileError) isNearerThan(other *CompileError) bool {
	count := func(e *CompileError) int {
		return strings.Count(strings.ToLower(e.Messages), "error") + strings.Count(e.Messages, "undefined reference")
	}
	return strings.Contains(e.Messages, filepath.Base(e.Name)) && count(e) < count(other)
}
