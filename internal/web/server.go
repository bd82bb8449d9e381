// Package web serves the HTTP API and the explorer, a page that asks it. It only
// reads the database.
package web

import (
	"context"
	"embed"
	"errors"
	"io"
	"io/fs"
	"log"
	"net"
	"net/http"
	"path"
	"time"

	"github.com/exitgrid/exitgrid/internal/app/database"
)

// The limits on a request.
const (
	maxBody     = 8 << 20
	maxHeader   = 16 << 10
	workTime    = 10 * time.Second
	headerTime  = 5 * time.Second
	requestTime = 30 * time.Second
	idleTime    = time.Minute
	// closingTime is how long requests under way have to end at a shutdown.
	closingTime = 5 * time.Second
)

const policy = "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self'; " +
	"base-uri 'none'; form-action 'none'; frame-ancestors 'none'; require-trusted-types-for 'script'"

//go:embed static
var static embed.FS

var contentTypes = map[string]string{
	".js": "text/javascript; charset=utf-8", ".css": "text/css; charset=utf-8", ".svg": "image/svg+xml",
}

type server struct{ tables *database.Handle }

// A Route is one method and path of the API.
type Route struct {
	Method, Path string
	handle       func(server, http.ResponseWriter, *http.Request) error
}

// Routes lists the API.
func Routes() []Route {
	return []Route{
		{http.MethodGet, "/healthz", server.health},
		{http.MethodGet, "/api/v1/position", server.position},
		{http.MethodPost, "/api/v1/query", server.query},
		{http.MethodPost, "/api/v1/read", server.read},
		{http.MethodGet, "/api/v1/stats", server.stats},
		{http.MethodGet, "/api/v1/hardest", server.hardest},
		{http.MethodGet, "/api/v1/random", server.random},
	}
}

// Handler returns the API and the explorer over a database.
func Handler(tables *database.Handle) http.Handler {
	s, mux := server{tables}, http.NewServeMux()
	for _, route := range Routes() {
		mux.Handle(route.Path, s.serve(route))
	}
	mux.Handle("/", s.serve(Route{http.MethodGet, "/", server.page}))
	return mux
}

func (s server) serve(route Route) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		w.Header().Set("X-Content-Type-Options", "nosniff")
		var err error
		if r.Method == route.Method || r.Method == http.MethodHead && route.Method == http.MethodGet {
			err = route.handle(s, w, r)
		} else {
			w.Header().Set("Allow", route.Method)
			err = refuse(http.StatusMethodNotAllowed, "this route takes %s", route.Method)
		}
		if err != nil {
			s.fail(w, err)
		}
	}
}

func (server) health(w http.ResponseWriter, _ *http.Request) error {
	send(w, jsonType, []byte(`{"status":"ok"}`+"\n"))
	return nil
}

func (server) page(w http.ResponseWriter, r *http.Request) error {
	name := "static" + r.URL.Path
	if r.URL.Path == "/" {
		name += "index.html"
	}
	if _, err := fs.Stat(static, name); err != nil {
		return refuse(http.StatusNotFound, "there is no route %s", r.URL.Path)
	}
	// Windows lets its registry choose these, and a module of the wrong type does not run.
	if contentType, known := contentTypes[path.Ext(name)]; known {
		w.Header().Set("Content-Type", contentType)
	}
	w.Header().Set("Content-Security-Policy", policy)
	w.Header().Set("Cache-Control", "no-cache")
	http.ServeFileFS(w, r, static, name)
	return nil
}

// Serve answers on a listener until the context ends, then lets the requests under way finish.
func Serve(ctx context.Context, listener net.Listener, tables *database.Handle, faults io.Writer) error {
	s := &http.Server{
		Handler: Handler(tables), ErrorLog: log.New(faults, "exitgrid: ", 0), MaxHeaderBytes: maxHeader,
		ReadHeaderTimeout: headerTime, ReadTimeout: requestTime, WriteTimeout: requestTime + workTime, IdleTimeout: idleTime,
	}
	failed := make(chan error, 1)
	go func() { failed <- s.Serve(listener) }()
	select {
	case err := <-failed:
		return err
	case <-ctx.Done():
	}
	closing, cancel := context.WithTimeout(context.WithoutCancel(ctx), closingTime)
	defer cancel()
	err := s.Shutdown(closing)
	if errors.Is(err, context.DeadlineExceeded) {
		return s.Close()
	}
	return err
}
