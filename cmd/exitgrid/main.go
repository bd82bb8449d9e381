// Exitgrid is a tablebase for the puzzle of HDU 3034, "Board Game". Run
// "exitgrid help" for its commands.
//
// There is a file here for each command, and it holds only flags, a call and an exit code.
package main

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"runtime"
	"syscall"

	"github.com/spf13/cobra"

	"github.com/exitgrid/exitgrid/internal/app/answer"
	"github.com/exitgrid/exitgrid/internal/app/database"
	"github.com/exitgrid/exitgrid/internal/app/input"
	"github.com/exitgrid/exitgrid/internal/app/report"
	"github.com/exitgrid/exitgrid/internal/app/terminal"
	"github.com/exitgrid/exitgrid/internal/system/budget"
	"github.com/exitgrid/exitgrid/internal/system/interrupt"
	"github.com/exitgrid/exitgrid/query"
	"github.com/exitgrid/exitgrid/store"
)

// The exit codes, the same for every command.
const (
	exitDone        = 0
	exitFault       = 1
	exitUsage       = 2
	exitDatabase    = 3
	exitInterrupted = 130
)

// errFault ends a command whose report has already told of the fault.
var errFault = errors.New("a check found a fault")

// An app is what the commands share.
type app struct {
	path          string // from --db
	readingMemory int64  // from --max-memory, in a command that only reads tables

	// These are ready once the command line has been accepted.
	tables  *database.Handle
	answers answer.Source
}

// All output goes through these, so that a closed pipe leaves nothing behind.
var (
	stdout    = interrupt.Output{File: os.Stdout}
	rawStderr = interrupt.Output{File: os.Stderr}
	stderr    = terminal.NewLog(rawStderr)
)

func main() {
	interrupt.Install()
	if len(os.Args) > 1 {
		cobra.MousetrapHelpText = "" // a Windows shortcut names a command; only a bare double click needs that advice
	}
	a := new(app)
	root := a.rootCommand()
	root.SetArgs(expandPatterns(root, os.Args[1:]))
	cmd, err := root.ExecuteC()
	code := a.report(cmd, cmp.Or(err, unknownTopic(cmd)))
	if a.tables != nil {
		a.tables.Close()
	}
	interrupt.Exit(code)
}

// start finds the database that --db, the environment or the default names.
func (a *app) start() {
	a.tables = database.Find(a.path, stderr.Note)
	if a.readingMemory != 0 {
		a.tables.LimitMemory(budget.ForReading(a.readingMemory))
	}
	a.answers.Tables, a.answers.Log = a.tables, stderr
}

// show writes a finished report to stdout.
func show(text string) error {
	_, err := io.WriteString(stdout, text)
	return err
}

func showJSON(value any) error { return json.NewEncoder(stdout).Encode(value) }

// isClosedPipe reports whether the reader of our output has gone, as head does. That
// is an error only on Windows; elsewhere it ends the process in the write.
func isClosedPipe(err error) bool {
	const brokenPipe, pipeClosing = syscall.Errno(109), syscall.Errno(232) // on Windows
	return runtime.GOOS == "windows" && (errors.Is(err, brokenPipe) || errors.Is(err, pipeClosing))
}

// interruptible returns a context that Ctrl-C ends, for a command with something to
// put in order first. A second Ctrl-C ends the process once it has cleaned up.
func interruptible(cmd *cobra.Command, also ...os.Signal) context.Context {
	ctx, _ := interrupt.Context(cmd.Context(), also...) // it lasts as long as the process
	return ctx
}

// report tells of an error and what to do next, and returns the exit code.
func (a *app) report(cmd *cobra.Command, err error) int {
	switch {
	case err == nil, isClosedPipe(err):
		return exitDone
	case errors.Is(err, errFault):
		return exitFault
	case errors.Is(err, context.Canceled):
		stderr.Note("interrupted")
		return exitInterrupted
	}
	if _, placed := errors.AsType[*input.Error](err); placed {
		stderr.Print(err.Error()) // as compilers write it, for editors to follow
	} else {
		stderr.Note(err.Error())
	}
	code, advice := exitUsage, fmt.Sprintf("Run '%s --help' for usage.", cmd.CommandPath())
	if a.tables != nil {
		advice = a.tables.Advice(err)
	}
	if errors.Is(err, store.ErrDisagree) {
		code = exitFault
	} else if _, ok := errors.AsType[*store.Error](err); ok {
		code = exitDatabase
	} else if _, ok := errors.AsType[*query.Fault](err); ok {
		code, advice = exitFault, "Do not trust this file. Move it away and run exitgrid build again."
	}
	if own, ok := errors.AsType[*report.AdvisedError](err); ok {
		advice = own.Advice
	}
	if advice != "" {
		stderr.Print(advice)
	}
	return code
}
