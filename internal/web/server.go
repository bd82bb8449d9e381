// Package web serves the HTTP API and the explorer, a page that asks it.
package web

import (
	"cmp"
	"context"
	"errors"
	"io"
	"log"
	"net"
	"net/http"
	"runtime"
	"sync"
	"sync/atomic"

	"github.com/exitgrid/exitgrid/internal/app/database"
	"github.com/exitgrid/exitgrid/internal/app/solvers"
	"github.com/exitgrid/exitgrid/internal/system/budget"
)

// Options are a Server's settings.
type Options struct {
	// Origins are the other sites whose pages may ask, each a result of ParseOrigin.
	Origins []string
	// MaxMemory bounds the process, in bytes; 0 means the defaults.
	MaxMemory int64
	// Log, if not nil, is told of failures in full. No reply holds a path of the server.
	Log io.Writer
}

// A Server answers from a database.
type Server struct {
	tables  tables
	solvers *solvers.Pool
	origins []string
	limits  limits
	gates   gates
	log     *log.Logger
	logged  atomic.Value // the last failure's message
}

// NewServer returns a server of a database that has yet to be used. It must be closed.
func NewServer(served *database.Handle, o Options) *Server {
	memory := budget.ForServing(o.MaxMemory, runtime.GOMAXPROCS(0))
	served.LimitMemory(memory.Served)
	return &Server{
		tables:  tables{served, database.NewTemporary(memory.Temporary)},
		solvers: solvers.NewWithSpares(memory.Jobs, solvers.Memory{Bound: memory.Bounds, Search: memory.Solvers}),
		origins: o.Origins,
		limits:  defaultLimits(),
		gates:   newGates(memory.Bodies),
		log:     log.New(cmp.Or(o.Log, io.Discard), "exitgrid: ", 0),
	}
}

// Close removes the tables that the server has built for itself.
func (s *Server) Close() { s.tables.temporary.Close() }

// Serve answers on a listener until the context ends, then lets the requests under way finish.
func (s *Server) Serve(ctx context.Context, listener net.Listener) error {
	server := &http.Server{
		Handler: s.Handler(), ErrorLog: s.log, ConnState: closeSilent(ctx),
		MaxHeaderBytes: maxHeader - headerSlack, ReadHeaderTimeout: s.limits.header,
		ReadTimeout: s.limits.upload, WriteTimeout: s.limits.upload + s.limits.solve, IdleTimeout: s.limits.idle,
	}
	failed := make(chan error, 1)
	go func() { failed <- server.Serve(listener) }()
	select {
	case err := <-failed:
		return err
	case <-ctx.Done():
	}
	closing, cancel := context.WithTimeout(context.WithoutCancel(ctx), s.limits.closing)
	defer cancel()
	err := server.Shutdown(closing)
	if errors.Is(err, context.DeadlineExceeded) {
		return server.Close()
	}
	return err
}

// closeSilent returns a hook that closes, when the context ends, the connections
// that have asked nothing. Browsers open some in advance, and Shutdown would wait for them.
func closeSilent(ctx context.Context) func(net.Conn, http.ConnState) {
	var stops sync.Map
	return func(c net.Conn, state http.ConnState) {
		if state == http.StateNew {
			stops.Store(c, context.AfterFunc(ctx, func() { _ = c.Close() }))
		} else if stop, silent := stops.LoadAndDelete(c); silent {
			stop.(func() bool)()
		}
	}
}
