// Exitgrid is a tablebase for the puzzle of HDU 3034, "Board Game". Run
// "exitgrid help" for its commands.
//
// There is a file here for each command, and it holds only flags and printing.
package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"

	"github.com/spf13/cobra"

	"github.com/exitgrid/exitgrid/builder"
	"github.com/exitgrid/exitgrid/internal/app/database"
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

// An advised error comes with its command's own word on what to do next.
type advised struct {
	error
	advice string
}

func (a advised) Unwrap() error { return a.error }

// An app is what the commands share.
type app struct {
	path    string // from --db
	handle  *database.Handle
	running bool // the command line has been accepted
}

func main() {
	interrupt.KeepIgnoring()
	a := new(app)
	cmd, err := a.rootCommand().ExecuteC()
	code := a.report(cmd, cmp.Or(err, unknownTopic(cmd)))
	if a.handle != nil {
		a.handle.Close()
	}
	os.Exit(code)
}

// database returns the database that --db, the environment or the default names.
func (a *app) database() *database.Handle {
	if a.handle == nil {
		a.handle = database.Find(a.path, note)
	}
	return a.handle
}

func note(message string) { showNote("exitgrid: " + message) }

// interruptible returns a context that Ctrl-C ends, for a command with something to
// put in order first. A second Ctrl-C ends the process at once.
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
		note("interrupted")
		return exitInterrupted
	}
	if _, placed := errors.AsType[*placedError](err); placed {
		showNote(err.Error()) // as compilers write it, for editors to follow
	} else {
		note(err.Error())
	}
	code, advice := exitUsage, ""
	if _, ok := errors.AsType[*store.Error](err); ok {
		if code, advice = exitDatabase, a.database().Advice(err); errors.Is(err, store.ErrDisagree) {
			code = exitFault
		}
	} else if _, ok := errors.AsType[*query.Fault](err); ok {
		code, advice = exitFault, "Do not trust this file. Move it away and run exitgrid build again."
	} else if short, ok := errors.AsType[*builder.MemoryError](err); ok {
		advice = memoryAdvice(short)
	} else if !a.running {
		advice = fmt.Sprintf("Run '%s --help' for usage.", cmd.CommandPath())
	}
	if own, ok := errors.AsType[advised](err); ok {
		advice = own.advice
	}
	if advice != "" {
		showNote(advice)
	}
	return code
}
