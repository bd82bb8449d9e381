package web

import (
	"errors"
	"io"
	"net/http"
	"os"
	"runtime"
	"time"

	"github.com/exitgrid/exitgrid/internal/web/api"
)

const (
	maxBody   = 8 << 20
	maxHeader = 20 << 10
	// headerSlack is what net/http reads beyond MaxHeaderBytes.
	headerSlack = 4 << 10
	// smallBody is the longest upload that need not wait for a turn. The contest's files are smaller.
	smallBody = 64 << 10
	// retrySeconds is about how long the requests that have a turn will keep it.
	retrySeconds = "2"
)

// limits are the times that a request is allowed.
type limits struct {
	header, upload, scan, solve, idle time.Duration

	turn    time.Duration // to wait for a turn at a gate
	closing time.Duration // to finish when the server shuts down
}

func defaultLimits() limits {
	return limits{
		header: 5 * time.Second, upload: 30 * time.Second, scan: 10 * time.Second, solve: time.Minute, idle: time.Minute,
		turn: 5 * time.Second, closing: 5 * time.Second,
	}
}

// of returns the time for the work of a route.
func (l limits) of(cost api.Cost) time.Duration {
	switch cost {
	case api.Upload:
		return l.upload
	case api.Deal, api.Solve:
		return l.solve
	}
	return l.scan
}

// A gate is a semaphore that bounds the requests at work. Without one, a crowd shares the cores until all of it times out.
type gate chan struct{}

func newGate() gate { return make(gate, 2*runtime.GOMAXPROCS(0)) }

func (g gate) enter(r *http.Request, timeout time.Duration) bool {
	select {
	case g <- struct{}{}:
		return true
	default:
	}
	select {
	case g <- struct{}{}:
		return true
	case <-time.After(timeout):
	case <-r.Context().Done():
	}
	return false
}

// admit waits for a request's turn.
func (s *Server) admit(cost api.Cost, w http.ResponseWriter, r *http.Request) (leave func(), err error) {
	if cost == api.Upload && 0 <= r.ContentLength && r.ContentLength <= smallBody {
		return func() {}, nil
	}
	if g := s.gates[cost]; g.enter(r, s.limits.turn) {
		return func() { <-g }, nil
	}
	// A client that is still sending would see a broken connection and not the reply.
	if r.Header.Get("Expect") == "" {
		_, _ = io.CopyN(io.Discard, r.Body, maxBody)
	}
	w.Header().Set("Retry-After", retrySeconds)
	return nil, api.Unavailable("the server is busy; try again in a moment")
}

func errTooLarge() error {
	return api.Refuse(http.StatusRequestEntityTooLarge, "the body is larger than %d MiB", maxBody>>20)
}

// A body is a request's body, whose read errors are all the client's fault.
type body struct {
	from    io.Reader
	allowed time.Duration
	failure error
}

func (b *body) Read(p []byte) (int, error) {
	if b.failure != nil {
		return 0, b.failure
	}
	n, err := b.from.Read(p)
	_, tooLarge := errors.AsType[*http.MaxBytesError](err)
	switch {
	case err == nil, errors.Is(err, io.EOF):
		return n, err
	case tooLarge:
		b.failure = errTooLarge()
	case errors.Is(err, os.ErrDeadlineExceeded):
		b.failure = api.Refuse(http.StatusRequestTimeout, "the body took more than %v to arrive", b.allowed)
	case errors.Is(err, io.ErrUnexpectedEOF):
		b.failure = api.Refuse(http.StatusBadRequest, "the body is shorter than its stated length")
	default:
		b.failure = api.Refuse(http.StatusBadRequest, "the body cannot be read: %v", err)
	}
	return n, b.failure
}
