//go:build js && wasm

// Engine is the API as WebAssembly, for the site's worker. That calls exitgridHear with each
// of the page's messages, which transport.js describes, and lends it firstPacks and two
// functions: unpacked(name, id) gives another pack, and nextTurn() lets other messages be heard.
package main

import (
	"context"
	"math/rand/v2"
	"net/url"
	"strconv"
	"strings"
	"syscall/js"

	"github.com/exitgrid/exitgrid/internal/app/solvers"
	"github.com/exitgrid/exitgrid/internal/web/api"
)

// A browser does not say how much memory a page may have. These hold any board of hard.tsv.
const lookupBytes, boundBytes, searchBytes = 192 << 20, 128 << 20, 512 << 20

type engine struct {
	library library
	solvers *solvers.Pool
	cancels map[int]context.CancelFunc // of the requests under way, by their ids
}

func main() {
	e := &engine{solvers: solvers.New(1, solvers.Memory{Bound: boundBytes, Search: searchBytes}), cancels: map[int]context.CancelFunc{}}
	if err := e.library.open(js.Global().Get("firstPacks")); err != nil {
		println(err.Error()) // to the console; the worker tells the page that the engine has ended
		return
	}
	js.Global().Set("exitgridHear", js.FuncOf(func(_ js.Value, args []js.Value) any {
		e.hear(args[0])
		return nil
	}))
	select {}
}

func (e *engine) hear(message js.Value) {
	id := message.Get("id").Int()
	if message.Get("target").IsUndefined() {
		if cancel, ok := e.cancels[id]; ok {
			cancel()
		}
		return
	}
	ctx, cancel := context.WithCancel(context.Background())
	e.cancels[id] = cancel
	go func() {
		defer delete(e.cancels, id)
		defer cancel()
		t := newTask(ctx, id)
		reply := e.answerFromWhatIsKept(t, message.Get("target").String(), message.Get("body").String())
		t.post(map[string]any{"status": reply.Status, "text": string(reply.Body)})
	}()
}

// mostSeeds is enough to meet one table in ten, though it has a small share of the starts.
const mostSeeds = 500

// answerFromWhatIsKept deals a single puzzle with other seeds, if its own leads to a pack that
// cannot be had. A sheet, which has a count, must be the one that its address names.
func (e *engine) answerFromWhatIsKept(t *task, target, body string) api.Reply {
	reply := e.answer(t, target, body)
	name, text, _ := strings.Cut(target, "?")
	parameters, err := url.ParseQuery(text)
	if len(t.unfetched) == 0 || name != "deal" || err != nil || parameters.Has("count") {
		return reply
	}
	for unfetched, tries := reply.Status, 0; reply.Status == unfetched && tries < mostSeeds && t.Err() == nil; tries++ {
		parameters.Set("seed", strconv.Itoa(rand.Int()))
		reply = e.answer(t, name+"?"+parameters.Encode(), body)
	}
	return reply
}

func (e *engine) answer(t *task, target, body string) api.Reply {
	name, parameters, _ := strings.Cut(target, "?")
	request := api.Request{Tables: tables{&e.library, t}, Solvers: e.solvers, Query: parameters, Body: strings.NewReader(body), Progress: t.tell}
	for _, route := range api.Routes() {
		if route.Path == "/api/v1/"+name {
			reply, err := route.Answer(t, request)
			if err != nil {
				return api.Failure(err)
			}
			return reply
		}
	}
	return api.Failure(api.NoRoute(name))
}
