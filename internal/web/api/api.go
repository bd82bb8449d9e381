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

	"github.com/exitgrid/exitgrid/internal/app/solvers"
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
	// Open returns the database as it is now.
	Open(ctx context.Context) (*query.DB, error)
	// Supply calls use with a database that has some tables, of at most guided.Pieces. It may
	// have to build them, or to fetch one and call use again.
	Supply(ctx context.Context, wanted []store.Table, use func(*query.DB) error) error
}

// A Request is what a route is asked.
type Request struct {
	Tables  Tables
	Solvers *solvers.Pool
	Query   string // as it stands in the URL
	Body    io.Reader
	// MaxReply, if not 0, is the most bytes of a reply that grows with the body.
	MaxReply int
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
	Solve              // the same, or a search that may be long, for which the pool has its own queue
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
		{"GET", "/healthz", Lookup, inJSON(health)},
		{"GET", "/api/v1/position", Lookup, inJSON(position)},
		{"GET", "/api/v1/game", Lookup, inJSON(replay)},
		{"POST", "/api/v1/query", Upload, answers},
		{"POST", "/api/v1/read", Upload, read},
		{"GET", "/api/v1/stats", Lookup, inJSON(stats)},
		{"GET", "/api/v1/table", Lookup, inJSON(table)},
		{"GET", "/api/v1/hardest", Scan, inJSON(hardest)},
		{"GET", "/api/v1/random", Scan, inJSON(random)},
		{"GET", "/api/v1/puzzles", Scan, inJSON(puzzles)},
		{"GET", "/api/v1/play", Lookup, inJSON(play)},
		{"GET", "/api/v1/solve", Solve, inJSON(solve)},
		{"GET", "/api/v1/levels", Solve, inJSON(levels)},
		{"GET", "/api/v1/gallery", Deal, inJSON(gallery)},
		{"POST", "/api/v1/deal", Deal, inJSON(deal)},
	}
}

// Answer returns the route's reply, or an error for Failure.
func (route Route) Answer(ctx context.Context, r Request) (reply Reply, err error) {
	if r.values, err = parseParameters(r.Query); err != nil {
		return Reply{}, err
	}
	return route.answer(ctx, r)
}

func health(context.Context, Request) (any, error) { return map[string]string{"status": "ok"}, nil }

// inJSON makes a route that replies with what find returns.
func inJSON(find func(context.Context, Request) (any, error)) func(context.Context, Request) (Reply, error) {
	return func(ctx context.Context, r Request) (Reply, error) {
		found, err := find(ctx, r)
		if err != nil {
			return Reply{}, err
		}
		return marshal(found)
	}
}

func marshal(value any) (Reply, error) {
	body, err := json.Marshal(value)
	return Reply{Status: statusOK, Type: jsonType, Body: append(body, '\n')}, err
}
