package api

import (
	"errors"
	"fmt"

	"github.com/exitgrid/exitgrid/game"
	"github.com/exitgrid/exitgrid/internal/app/scope"
	"github.com/exitgrid/exitgrid/solver"
	"github.com/exitgrid/exitgrid/store"
)

const (
	statusOK          = 200
	statusInvalid     = 400
	statusNotFound    = 404
	statusTooLarge    = 413
	statusFault       = 500
	statusUnavailable = 503
)

// A refusal is an error that knows its status.
type refusal struct {
	status int
	cause  string
}

func (r *refusal) Error() string { return r.cause }

// Refuse returns an error that Failure gives an HTTP status.
func Refuse(status int, format string, args ...any) error {
	return &refusal{status, fmt.Sprintf(format, args...)}
}

// Unavailable returns an error for work that cannot be done now, through no fault of the request.
func Unavailable(format string, args ...any) error { return Refuse(statusUnavailable, format, args...) }

// NoRoute returns the error for a path that is not served.
func NoRoute(path string) error { return Refuse(statusNotFound, "there is no route %s", path) }

// withinTables refuses what no build could supply.
func withinTables(size, pieces int) error {
	if most := store.MostPieces(size); pieces > most {
		return Refuse(statusNotFound, "there is no table of %d pieces: on %d×%d they go up to %d. For one position, exitgrid solve can search instead",
			pieces, size, size, most)
	}
	return nil
}

func statusOf(err error) int {
	if r, ok := errors.AsType[*refusal](err); ok {
		return r.status
	}
	switch {
	case errors.Is(err, game.ErrInvalid):
		return statusInvalid
	case errors.Is(err, store.ErrNoTable), errors.Is(err, store.ErrMissing):
		return statusNotFound
	case errors.Is(err, solver.ErrMemory):
		return statusUnavailable
	}
	return statusFault
}

// A fault is an error as a reply holds it.
type fault struct {
	Error   string `json:"error,omitempty"`
	Command string `json:"command,omitempty"`
	Line    int    `json:"line,omitempty"`
	Case    int    `json:"case,omitempty"`
}

func faultOf(err error) fault {
	f := fault{Error: err.Error()}
	if input, ok := errors.AsType[*game.InputError](err); ok {
		f.Line, f.Case = input.Line, input.Case
	}
	return f
}

// HasPaths reports whether an error's own words may hold a path, so that Failure leaves them out.
func HasPaths(err error) bool {
	_, ofDatabase := errors.AsType[*store.Error](err)
	return ofDatabase || statusOf(err) == statusFault
}

// Failure returns the reply to an error, with none of the server's paths in it.
func Failure(err error) Reply {
	f, status := faultOf(err), statusOf(err)
	if e, ok := errors.AsType[*store.Error](err); ok {
		if f.Error = e.Reason.Error(); e.Table != (store.Table{}) {
			f.Error += fmt.Sprintf(" (%v)", e.Table)
		}
		if errors.Is(e, store.ErrNoTable) {
			f.Command = "exitgrid build" + scope.BuildFlags(scope.Wanted(err, e)) // for the client's own database
		}
	} else if status == statusFault {
		f.Error = "the server failed"
	}
	reply, _ := marshal(f) // strings and numbers always marshal
	reply.Status = status
	return reply
}
