//go:build js && wasm

// Engine is the API as WebAssembly. It takes a database from the global
// exitgridTables, and sets exitgridAsk(target, body), which returns {status, text}.
package main

import (
	"bytes"
	"context"
	"strings"
	"syscall/js"

	"github.com/exitgrid/exitgrid/internal/web/api"
	"github.com/exitgrid/exitgrid/query"
)

// fixed is tables that never change, or why they could not be opened.
type fixed struct {
	db  *query.DB
	err error
}

func (f fixed) Refresh(context.Context) error { return f.err }

func (f fixed) Use(_ context.Context, use func(*query.DB) error) error {
	if f.err != nil {
		return f.err
	}
	return use(f.db)
}

func (f fixed) ask(target, body string) api.Reply {
	name, parameters, _ := strings.Cut(target, "?")
	for _, route := range api.Routes() {
		if route.Path == "/api/v1/"+name {
			reply, err := route.Answer(context.Background(), api.Request{Tables: f, Query: parameters, Body: strings.NewReader(body)})
			if err != nil {
				return api.Failure(err)
			}
			return reply
		}
	}
	return api.Failure(api.NoRoute(name))
}

func main() {
	given := js.Global().Get("exitgridTables")
	file := make([]byte, given.Length())
	js.CopyBytesToGo(file, given)
	db, err := query.OpenReaderAt(bytes.NewReader(file), int64(len(file)), "tables.db")
	js.Global().Set("exitgridAsk", js.FuncOf(func(_ js.Value, args []js.Value) any {
		reply := fixed{db, err}.ask(args[0].String(), args[1].String())
		return map[string]any{"status": reply.Status, "text": string(reply.Body)}
	}))
	select {}
}
