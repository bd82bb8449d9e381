// Package interrupt decides how the process ends. A signal ends the contexts that wait for
// it. With none waiting, it ends the process as if it had not been caught, and so does a
// closed pipe, but only after package cleanup has run.
package interrupt

import (
	"context"
	"os"
	"os/signal"
	"slices"
	"sync"
	"syscall"
	"time"

	"github.com/exitgrid/exitgrid/internal/system/cleanup"
)

// ignored holds the signals that the process was started to ignore, as nohup does with
// SIGHUP. Catching one would undo that. The runtime tells only of SIGHUP and SIGINT,
// but a shell that has a background job ignore SIGINT does the same for SIGQUIT.
var ignored = map[os.Signal]bool{
	syscall.SIGHUP:  signal.Ignored(syscall.SIGHUP),
	os.Interrupt:    signal.Ignored(os.Interrupt),
	syscall.SIGQUIT: signal.Ignored(os.Interrupt),
}

// startCatching does nothing until Install.
var startCatching = func() {}

// Install takes charge of the process's signals; main calls it first. Catching them takes
// threads that a short command can do without, so it begins with the first Context or guard.
func Install() {
	if ignored[syscall.SIGQUIT] {
		signal.Ignore(syscall.SIGQUIT) // the runtime catches it regardless
	}
	startCatching = sync.OnceFunc(catch)
	cleanup.BeforeGuard = startCatching
}

func catch() {
	// SIGPIPE also comes from sockets, so it is dropped, and Output acts on the failed write.
	// If it were ignored instead, children would inherit that.
	signal.Notify(make(chan os.Signal, 1), syscall.SIGPIPE)

	fatal := []os.Signal{os.Interrupt, syscall.SIGTERM, syscall.SIGHUP, syscall.SIGQUIT, syscall.SIGABRT}
	caught := make(chan os.Signal, len(fatal))
	signal.Notify(caught, slices.DeleteFunc(fatal, func(s os.Signal) bool { return ignored[s] })...)
	go func() {
		for s := range caught {
			if !cancelWaiters(s) {
				die(s.(syscall.Signal), func() { raise(s) })
			}
		}
	}()
}

// A waiter is a context that some signals end.
type waiter struct {
	signals []os.Signal
	cancel  func()
}

var waiters sync.Map // from a context to its waiter

// Context returns a context that ends on Ctrl-C, SIGTERM, SIGHUP or another of the given
// signals. After the first, or after stop, they end the process as they did before.
func Context(parent context.Context, also ...os.Signal) (ctx context.Context, stop func()) {
	ctx, cancel := context.WithCancel(parent)
	waiters.Store(ctx, waiter{append([]os.Signal{os.Interrupt, syscall.SIGTERM, syscall.SIGHUP}, also...), cancel})
	startCatching()
	return ctx, func() {
		waiters.Delete(ctx)
		cancel()
	}
}

// cancelWaiters ends the contexts that wait for a signal, and reports whether there were any.
func cancelWaiters(s os.Signal) (found bool) {
	for ctx, value := range waiters.Range {
		if w := value.(waiter); ctx.(context.Context).Err() == nil && slices.Contains(w.signals, s) {
			w.cancel()
			found = true
		}
	}
	return found
}

// Exit is os.Exit after cleaning up.
func Exit(code int) {
	cleanup.RunAll()
	os.Exit(code)
}

// die cleans up, and then has a signal sent again with its default effect, so that the
// parent sees the real cause. Where that fails, the exit code is the one that a shell would show.
func die(s syscall.Signal, resend func()) {
	cleanup.RunAll()
	signal.Reset(s)
	resend()
	os.Exit(128 + int(s))
}

// raise sends a signal to this process, which Windows cannot do, and waits for it to arrive.
func raise(s os.Signal) {
	if self, err := os.FindProcess(os.Getpid()); err == nil && self.Signal(s) == nil {
		time.Sleep(time.Second)
	}
}
