// Package api makes the replies of the HTTP API. It leaves HTTP itself to its
// callers, so that the server and the static site's WebAssembly share every reply
// and the site need not carry net/http.
package api

import (
	"context"
	"encoding/json"
	"fmt"
	"io"
	"net/url"

	"github.com/exitgrid/exitgrid/query"
	"github.com/exitgrid/exitgrid/store"
)

// The types of a reply's body.
const (
	jsonType = "application/json"
	textType = "text/plain; charset=utf-8"
)

// Tables is where the replies come from: a file that may be rebuilt, or the site's packs.
type Tables interface {
	// Use calls use with the database, and perhaps again if that fails.
	Use(ctx context.Context, use func(*query.DB) error) error
	// Refresh moves on to a database that has been rebuilt.
	Refresh(ctx context.Context) error
	// Supply is Use with a database that has some tables, of at most guided.Pieces. It may
	// have to build or fetch them.
	Supply(ctx context.Context, wanted []store.Table, use func(*query.DB) error) error
}

// A Request is what a route is asked.
type Request struct {
	Tables  Tables
	Solvers *Solvers
	Query   string // as it stands in the URL
	Body    io.Reader
	Buffer  []byte // space that the reply's body may use
	// Progress, if not nil, is often told what a long piece of work is doing.
	Progress func(doing string)

	values url.Values
}

func (r Request) tell(format string, args ...any) {
	if r.Progress != nil {
		r.Progress(fmt.Sprintf(format, args...))
	}
}

// A Reply is what a route answers.
type Reply struct {
	Status int
	Type   string
	Body   []byte
	Notes  []string // of text that was skipped
}

// A Cost says how much work a route can be asked for.
type Cost int

// The costs.
const (
	Lookup Cost = iota // a few positions
	Upload             // as much as the body is long
	Scan               // some blocks of the tables
	Deal               // tables that are yet to be built, and short searches
	Solve              // the same, and a search that may be long
)

// A Route is one method and path of the API.
type Route struct {
	Method, Path string
	Cost         Cost
	answer       func(context.Context, Request) (Reply, error)
}

// Routes lists the API.
func Routes() []Route {
	return []Route{
		{"GET", "/healthz", Lookup, health},
		{"GET", "/api/v1/position", Lookup, position},
		{"GET", "/api/v1/game", Lookup, replay},
		{"POST", "/api/v1/query", Upload, answers},
		{"POST", "/api/v1/read", Upload, read},
		{"GET", "/api/v1/stats", Lookup, surveying(stats)},
		{"GET", "/api/v1/table", Lookup, table},
		{"GET", "/api/v1/hardest", Scan, surveying(hardest, "top", "by")},
		{"GET", "/api/v1/random", Scan, surveying(random, "difficulty", "distance", "detours", "seed")},
		{"GET", "/api/v1/puzzles", Scan, surveying(puzzles, "count", "seed")},
		{"GET", "/api/v1/play", Lookup, playAtOnce},
		{"GET", "/api/v1/solve", Solve, playAndSolve},
		{"GET", "/api/v1/levels", Deal, dealing(levels)},
		{"GET", "/api/v1/gallery", Deal, dealing(gallery)},
		{"POST", "/api/v1/deal", Deal, deal},
	}
}

// Answer returns the route's reply, or an error for Failure.
func (route Route) Answer(ctx context.Context, r Request) (reply Reply, err error) {
	if r.values, err = parseParameters(r.Query); err != nil {
		return Reply{}, err
	}
	return route.answer(ctx, r)
}

func health(context.Context, Request) (Reply, error) {
	return marshal(map[string]string{"status": "ok"})
}

func marshal(value any) (Reply, error) {
	body, err := json.Marshal(value)
	return Reply{Status: statusOK, Type: jsonType, Body: append(body, '\n')}, err
}
