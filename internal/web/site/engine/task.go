//go:build js && wasm

package main

import (
	"context"
	"syscall/js"
	"time"
)

// A task is the context of one request. WebAssembly has one thread, on which the worker hears
// nothing while Go computes. So work that asks whether it is cancelled now and then gives the
// worker a turn first, in which it can be cancelled, and other requests answered.
type task struct {
	context.Context
	id        int
	resumed   time.Time
	doing     string          // progress that the page has yet to be told
	unfetched map[string]bool // the packs that did not come
}

const timeSlice = 50 * time.Millisecond

func newTask(ctx context.Context, id int) *task {
	return &task{Context: ctx, id: id, resumed: time.Now(), unfetched: map[string]bool{}}
}

func (t *task) Err() error {
	if time.Since(t.resumed) > timeSlice {
		t.await(js.Global().Call("nextTurn"))
	}
	return t.Context.Err()
}

func (t *task) tell(doing string) { t.doing = doing }

func (t *task) post(message map[string]any) {
	message["id"] = t.id
	js.Global().Call("postMessage", message)
}

// await returns a promise's value, or undefined if it is rejected or the task is cancelled.
func (t *task) await(promise js.Value) js.Value {
	if t.doing != "" {
		t.post(map[string]any{"doing": t.doing})
	}
	defer func() { t.doing, t.resumed = "", time.Now() }()
	settled := make(chan js.Value, 1)
	var settle js.Func
	settle = js.FuncOf(func(_ js.Value, args []js.Value) any {
		settled <- args[0].Index(0).Get("value")
		settle.Release()
		return nil
	})
	js.Global().Get("Promise").Call("allSettled", []any{promise}).Call("then", settle)
	select {
	case value := <-settled:
		return value
	case <-t.Done():
		return js.Undefined()
	}
}
