package web

import (
	"context"
	"errors"
	"net/http"
	"net/url"
	"strconv"
	"strings"
	"sync"

	"github.com/exitgrid/exitgrid/internal/web/api"
)

var buffers = sync.Pool{New: func() any { return new([4 << 10]byte) }}

// Handler returns the API and the explorer.
func (s *Server) Handler() http.Handler {
	mux := http.NewServeMux()
	for _, route := range api.Routes() {
		mux.Handle(route.Path, s.handle(route.Method, func(w http.ResponseWriter, r *http.Request) error { return s.answer(route, w, r) }))
	}
	mux.Handle("/", s.handle(http.MethodGet, servePage))
	return mux
}

// handle does what every path has in common.
func (s *Server) handle(method string, serve func(http.ResponseWriter, *http.Request) error) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		w.Header().Set("X-Content-Type-Options", "nosniff")
		allowed := s.allowOrigin(w, r)
		var err error
		switch {
		case r.Method == method, r.Method == http.MethodHead && method == http.MethodGet:
			err = serve(w, r)
		case r.Method == http.MethodOptions && allowed:
			preflight(w, method)
		default:
			w.Header().Set("Allow", method)
			err = api.Refuse(http.StatusMethodNotAllowed, "this route takes %s", method)
		}
		if err != nil && fromOwner(r) {
			send(w, api.OwnersFailure(err, s.tables.Command(err)))
		} else if err != nil {
			send(w, api.Failure(err))
		}
	}
}

// answer sends a route's reply, within the limits of its cost.
func (s *Server) answer(route api.Route, w http.ResponseWriter, r *http.Request) error {
	buffer := buffers.Get().(*[4 << 10]byte)
	defer buffers.Put(buffer)
	ctx, request := r.Context(), api.Request{Tables: s.tables, Solvers: s.solvers, Query: r.URL.RawQuery, Buffer: buffer[:0]}
	allowed := s.limits.of(route.Cost)
	if route.Method == http.MethodPost {
		if r.ContentLength > maxBody {
			return errTooLarge()
		}
		request.Body = &body{from: http.MaxBytesReader(w, r.Body, maxBody), allowed: s.limits.upload}
	}
	if route.Cost != api.Lookup {
		leave, err := s.admit(route.Cost, w, r)
		if err != nil {
			return err
		}
		defer leave()
		var cancel context.CancelFunc
		ctx, cancel = context.WithTimeout(ctx, allowed)
		defer cancel()
	}
	reply, err := route.Answer(ctx, request)
	// net/http ends the context when reading fails, and then the body knows why.
	if b, ok := request.Body.(*body); ok && err != nil && b.failure != nil {
		return b.failure
	}
	if errors.Is(err, context.DeadlineExceeded) {
		advice := "ask for less"
		if route.Cost == api.Solve {
			advice = "ask again soon, and it goes on from there"
		}
		return api.Unavailable("the request needs more than %v of work; %s", allowed, advice)
	}
	if err == nil {
		send(w, reply)
	}
	return err
}

func send(w http.ResponseWriter, reply api.Reply) {
	for _, note := range reply.Notes {
		w.Header().Add("Exitgrid-Note", strings.ReplaceAll(url.PathEscape(note), "%20", " "))
	}
	w.Header().Set("Content-Type", reply.Type)
	w.Header().Set("Content-Length", strconv.Itoa(len(reply.Body)))
	w.WriteHeader(reply.Status)
	_, _ = w.Write(reply.Body) // there is no one to tell that the client has gone
}
