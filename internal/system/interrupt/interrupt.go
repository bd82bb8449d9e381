// Package interrupt turns the signals that ask a process to end into a context.
package interrupt

import (
	"context"
	"os"
	"os/signal"
	"slices"
	"syscall"
)

// ignored holds the signals that the process was started to ignore, as nohup does with
// SIGHUP. Catching one would undo that. The runtime tells only of SIGHUP and SIGINT,
// but a shell that has a background job ignore SIGINT does the same for SIGQUIT.
var ignored = map[os.Signal]bool{
	syscall.SIGHUP:  signal.Ignored(syscall.SIGHUP),
	os.Interrupt:    signal.Ignored(os.Interrupt),
	syscall.SIGQUIT: signal.Ignored(os.Interrupt),
}

// KeepIgnoring undoes the runtime's own catching of signals that were to be ignored.
func KeepIgnoring() {
	if ignored[syscall.SIGQUIT] {
		signal.Ignore(syscall.SIGQUIT)
	}
}

// Context returns a context that ends on Ctrl-C, SIGTERM, SIGHUP or another of the given
// signals. After the first, or after stop, they end the process as they did before.
func Context(parent context.Context, also ...os.Signal) (ctx context.Context, stop func()) {
	signals := append([]os.Signal{os.Interrupt, syscall.SIGTERM, syscall.SIGHUP}, also...)
	ctx, stop = signal.NotifyContext(parent, slices.DeleteFunc(signals, func(s os.Signal) bool { return ignored[s] })...)
	context.AfterFunc(ctx, stop)
	return ctx, stop
}
