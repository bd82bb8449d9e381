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
	"os/signal"
	"syscall"

	"github.com/spf13/cobra"

	"github.com/exitgrid/exitgrid/builder"
	"github.com/exitgrid/exitgrid/internal/database"
	"github.com/exitgrid/exitgrid/internal/verify"
	"github.com/exitgrid/exitgrid/solver"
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
	path    string // from --db
	handle  *database.Handle
	running bool // the command line has been accepted
}

func main() {
	a := new(app)
	cmd, err := a.rootCommand().ExecuteC()
	code := a.report(cmd, cmp.Or(err, unknownTopic(cmd)))
	if a.handle != nil {
		a.handle.Close()
	}
	os.Exit(code)
}

func (a *app) rootCommand() *cobra.Command {
	root := &cobra.Command{
		Use:   "exitgrid",
		Short: `Exact answers for the puzzle of HDU 3034, "Board Game"`,
		Long: `Exitgrid holds the exact answer to every position of HDU 3034, "Board Game".

Numbered pieces on a square board slide one cell a move, may never share an
edge, and must leave through the exit (x), the smallest first. A position is
written as its rows: x2o/ooo/oo1. Its distance is the fewest moves that win,
or -1 if none do.

Exit codes: 0 done; 1 a check found a fault; 2 bad usage or input; 3 the
database cannot serve.`,
		Example: `  exitgrid query < cases.in          answer a judge file
  exitgrid explain x2o/ooo/oo1       see the best play
  exitgrid crosscheck -- ./solution  find a board that a solution gets wrong
  exitgrid serve                     explore in the browser`,
		Version:       buildVersion(),
		SilenceErrors: true,
		SilenceUsage:  true,
	}
	for _, group := range []struct {
		title    string
		commands []*cobra.Command
	}{
		{"Answer and play:", []*cobra.Command{a.queryCommand(), a.explainCommand(), a.replayCommand(), a.serveCommand()}},
		{"Test solutions:", []*cobra.Command{a.crosscheckCommand(), a.genCommand(), solveCommand()}},
		{"Study the tables:", []*cobra.Command{a.statsCommand(), a.hardestCommand(), a.exportCommand()}},
		{"Make and prove them:", []*cobra.Command{a.buildCommand(), a.mergeCommand(), a.verifyCommand()}},
	} {
		root.AddGroup(&cobra.Group{ID: group.title, Title: group.title})
		for _, cmd := range group.commands {
			cmd.GroupID = group.title
			root.AddCommand(cmd)
		}
	}
	root.AddCommand(versionCommand())
	root.PersistentPreRunE = func(cmd *cobra.Command, _ []string) error {
		if err := cmd.ValidateRequiredFlags(); err != nil {
			return err
		}
		a.running = true
		return nil
	}
	return root
}

// unknownTopic makes an error of "help x" and "completion x", which cobra lets pass.
func unknownTopic(cmd *cobra.Command) error {
	args := cmd.Flags().Args()
	if len(args) == 0 || cmd.Name() != "help" && cmd.Name() != "completion" {
		return nil
	}
	if _, _, err := cmd.Root().Find(args); err == nil && cmd.Name() == "help" {
		return nil
	}
	return fmt.Errorf("there is no %s for %q", cmd.Name(), args[0])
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
func interruptible(cmd *cobra.Command) context.Context {
	ctx, stop := signal.NotifyContext(cmd.Context(), os.Interrupt, syscall.SIGTERM, syscall.SIGHUP)
	context.AfterFunc(ctx, stop)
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
	} else if _, ok := errors.AsType[*verify.Fault](err); ok {
		code, advice = exitFault, "Do not trust this file. Remove it and run exitgrid build again."
	} else if _, ok := errors.AsType[*builder.MemoryError](err); ok {
		advice = "Nothing was built. Raise --max-memory, free some memory, or choose a smaller --size or --pieces."
	} else if errors.Is(err, solver.ErrMemory) {
		advice = "Raise --max-memory, or look the case up with exitgrid query."
	} else if !a.running {
		advice = fmt.Sprintf("Run '%s --help' for usage.", cmd.CommandPath())
	}
	if advice != "" {
		showNote(advice)
	}
	return code
}
