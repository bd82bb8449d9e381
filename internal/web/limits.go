package web

import (
	"cmp"
	"context"
	"errors"
	"io"
	"net/http"
	"os"
	"runtime"
	"time"

	"golang.org/x/sync/semaphore"

	"github.com/exitgrid/exitgrid/internal/web/api"
)

const (
	maxBody   = 8 << 20
	maxHeader = 20 << 10
	// headerSlack is what net/http reads beyond MaxHeaderBytes.
	headerSlack = 4 << 10
	// smallBody is the longest upload that never waits for a larger one. The contest's files are smaller.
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

// A gate bounds the requests at work. Without one, a crowd shares the cores until all of it
// times out, and its bodies take any amount of memory.
type gate struct {
	*semaphore.Weighted
	size, least int64 // of the whole, and of one request's part
}

// newGate returns a gate of some size that admits at most so many requests at a time.
func newGate(size, turns int64) gate { return gate{semaphore.NewWeighted(size), size, size / turns} }

// gates keep each kind of request from waiting for another kind. Those of bodies count bytes.
type gates struct {
	work                     map[api.Cost]gate
	smallBodies, largeBodies gate
}

// newGates shares out the memory of bodies; 0 means all that their turns can use.
func newGates(bodies int64) gates {
	turns := 2 * int64(runtime.GOMAXPROCS(0))
	large := cmp.Or(bodies/4*3, turns*bytesFor(maxBody))
	small := large / 3
	return gates{
		work:        map[api.Cost]gate{api.Scan: newGate(turns, turns), api.Deal: newGate(turns, turns)},
		smallBodies: newGate(small, small), largeBodies: newGate(large, turns),
	}
}

const readerBytes = 256 << 10 // the buffers of a game.Reader

// bytesFor returns the most memory that a body of some length takes. It is read as a stream,
// with the words of up to 64 KiB of one line at a time. Its reply is at most half as long again,
// and is held two and a half times over as it grows.
func bytesFor(length int64) int64 {
	const wordBytes, replyBytes = 36, 4 // for each byte of the body
	return readerBytes + wordBytes*min(length, 64<<10) + replyBytes*length
}

// maxReply returns the longest reply that a body has room for, with the gate to itself.
func (g gates) maxReply() int { return int(max(g.largeBodies.size-readerBytes, readerBytes) / 5 * 2) }

// admit waits for a request's turn at a gate, for a part of it or at most the whole.
func (s *Server) admit(g gate, part int64, w http.ResponseWriter, r *http.Request) (leave func(), err error) {
	part = min(max(part, g.least), g.size)
	waiting, cancel := context.WithTimeout(r.Context(), s.limits.turn)
	defer cancel()
	if g.TryAcquire(part) || g.Acquire(waiting, part) == nil {
		return func() { g.Release(part) }, nil
	}
	// A client that is still sending would see a broken connection and not the reply.
	if r.Header.Get("Expect") == "" {
		_, _ = io.CopyN(io.Discard, r.Body, maxBody)
	}
	w.Header().Set("Retry-After", retrySeconds)
	return nil, api.Unavailable("the server is busy; try again in a moment")
}

// admitBody waits for the memory that a request's body may need.
func (s *Server) admitBody(w http.ResponseWriter, r *http.Request) (leave func(), err error) {
	switch length := r.ContentLength; {
	case length > maxBody:
		return nil, errTooLarge()
	case length < 0: // it is not stated
		return s.admit(s.gates.largeBodies, bytesFor(maxBody), w, r)
	case length > smallBody:
		return s.admit(s.gates.largeBodies, bytesFor(length), w, r)
	default:
		return s.admit(s.gates.smallBodies, bytesFor(length), w, r)
	}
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
