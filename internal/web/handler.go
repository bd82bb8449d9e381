package web

import (
	"context"
	"errors"
	"net/http"
	"net/url"
	"strconv"
	"strings"

	"github.com/exitgrid/exitgrid/internal/app/report"
	"github.com/exitgrid/exitgrid/internal/web/api"
)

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
		if err != nil {
			s.logPaths(err)
			send(w, api.Failure(err))
		}
	}
}

// logPaths logs an error that its reply leaves vague, with what to do about it. A page may
// ask again and again, so it is not logged twice in a row.
func (s *Server) logPaths(err error) {
	if !api.HasPaths(err) || errors.Is(err, context.Canceled) {
		return
	}
	message := strings.TrimSpace(err.Error() + "\n" + s.tables.Advice(err))
	if s.logged.Swap(message) != message {
		s.log.Print(report.Printable(message))
	}
}

// answer sends a route's reply, within the limits of its cost.
func (s *Server) answer(route api.Route, w http.ResponseWriter, r *http.Request) error {
	ctx, request := r.Context(), api.Request{Tables: s.tables, Solvers: s.solvers, Query: r.URL.RawQuery, MaxReply: s.gates.maxReply()}
	if g, ok := s.gates.work[route.Cost]; ok {
		leave, err := s.admit(g, 1, w, r)
		if err != nil {
			return err
		}
		defer leave()
	}
	if route.Method == http.MethodPost {
		leave, err := s.admitBody(w, r)
		if err != nil {
			return err
		}
		defer leave()
		request.Body = &body{from: http.MaxBytesReader(w, r.Body, maxBody), allowed: s.limits.upload}
	}
	allowed := s.limits.of(route.Cost)
	if route.Cost != api.Lookup {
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
