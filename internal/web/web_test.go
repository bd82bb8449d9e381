package web

import (
	"bytes"
	"context"
	"encoding/json"
	"io"
	"net"
	"net/http"
	"net/http/httptest"
	"os"
	"strings"
	"testing"

	"github.com/exitgrid/exitgrid/builder"
	"github.com/exitgrid/exitgrid/internal/app/database"
	"github.com/exitgrid/exitgrid/internal/dev/fixture"
	"github.com/exitgrid/exitgrid/query"
	"github.com/exitgrid/exitgrid/store"
)

func handle(t *testing.T, path string) *database.Handle {
	tables := database.Find(path, func(message string) { t.Error("a note:", message) })
	t.Cleanup(tables.Close)
	return tables
}

func ask(h http.Handler, request string, body io.Reader) *httptest.ResponseRecorder {
	method, target, _ := strings.Cut(request, " ")
	w := httptest.NewRecorder()
	h.ServeHTTP(w, httptest.NewRequest(method, target, body))
	return w
}

func TestRoutes(t *testing.T) {
	path := fixture.Build(t)
	h := Handler(handle(t, path))
	for _, c := range []struct {
		request, body string
		status        int
		want          string
	}{
		{"GET /healthz", "", 200, `{"status":"ok"}`},
		{"GET /api/v1/position?p=x2o/1oo/ooo", "", 200, `{"position":"x2o/1oo/ooo","distance":4,"moves":["2R","1U","2L","2L"],"options":[` +
			`{"move":"2R","position":"xo2/1oo/ooo","distance":3},{"move":"1D","position":"x2o/ooo/1oo","distance":5}],` +
			`"blocked":[{"move":"1U","by":2},{"move":"1R","by":2},{"move":"2D","by":1},{"move":"2L","by":1}]}`},
		{"GET /api/v1/position?p=xo/oo", "", 200, `{"position":"xo/oo","distance":0,"moves":[],"options":[],"blocked":[]}`},
		{"GET /api/v1/position?p=xo1/o2o/3oo", "", 200, `"distance":-1,"moves":[],"options":[]`},
		{"GET /api/v1/position", "", 400, `the parameter p is missing`},
		{"GET /api/v1/position?p=x1/2o", "", 200, `"distance":-1`},
		{"GET /api/v1/position?p=x%3C/oo", "", 400, `row 1 holds \"\u003c\"`},
		{"GET /api/v1/position?p=xo1o2/o3o4o/5oooo/ooooo/ooooo", "", 404, `"command":"exitgrid build --db ` + path + ` --size 5 --pieces 5"`},
		{"POST /api/v1/position", "", 405, `takes GET`},
		{"POST /api/v1/query", "Sample\r\n2\r\n3 2\r\nx2o ooo oo1\r\nxo1/o2o/3oo", 200, "7\n-1\n"},
		{"POST /api/v1/query", "x1/oo\nx1/o2", 400, `adjacent (1,2 and 2,2)","line":2,"case":2}`},
		{"POST /api/v1/query", "", 400, `the input is empty`},
		{"POST /api/v1/query", strings.Repeat("x1/oo\n", 1<<18), 200, strings.Repeat("1\n", 1<<18)},
		{"POST /api/v1/query", strings.Repeat("x1/oo\n", maxBody/6+1), 413, `larger than 8 MiB`},
		{"POST /api/v1/read", "Title\n3 2\nX 2 .\n. . .\n. . 1", 200, `{"cases":1,"positions":["x2o/ooo/oo1"],"notes":["line 1: skipped the title \"Title\""]}`},
		{"POST /api/v1/read", "x1/oo xx/1o", 200, `"positions":["x1/oo"],"notes":[],"error":"line 1: case 2: there are two exits`},
		{"GET /api/v1/stats?size=2&pieces=1", "", 200, `"starts_by_distance":[0,2,1],"starts_by_detours":[3]`},
		{"GET /api/v1/stats?size=9", "", 400, `size: it must be`},
		{"GET /api/v1/stats?size=7", "", 404, `--size 7 --pieces 4`},
		{"GET /api/v1/hardest?top=1", "", 200, `"distance":34}]}`},
		{"GET /api/v1/hardest?top=101", "", 400, `from 1 to 100`},
		{"GET /api/v1/random?distance=34", "", 200, `"distance":34}`},
		{"GET /api/v1/random?distance=35-99", "", 404, `no start`},
		{"GET /api/v1/random?size=3&pieces=4&difficulty=easy", "", 404, `no start`},
		{"GET /api/v1/random?difficulty=silly", "", 400, `easy, medium`},
		{"GET /api/v1/random?level=easy", "", 400, `no parameter \"level\"`},
		{"GET /api/v1/nothing", "", 404, `there is no route`},
		{"GET /", "", 200, `<!doctype html>`},
	} {
		w := ask(h, c.request, strings.NewReader(c.body))
		if w.Code != c.status || !strings.Contains(w.Body.String(), c.want) || c.status != 200 && !json.Valid(w.Body.Bytes()) {
			t.Errorf("%s: %d %.400s", c.request, w.Code, w.Body)
		}
	}
	if note := ask(h, "POST /api/v1/query", strings.NewReader("1\nx1/oo é")).Header().Get("Exitgrid-Note"); !strings.Contains(note, "%22%C3%A9%22 on was not read") {
		t.Errorf("the note is %q", note)
	}
	unsized := io.MultiReader(strings.NewReader("\x01"), bytes.NewReader(make([]byte, maxBody)))
	if w := ask(h, "POST /api/v1/query", unsized); w.Code != http.StatusRequestEntityTooLarge {
		t.Errorf("a long body of unstated length: %d", w.Code)
	}
	if got := ask(h, "GET /", nil).Header().Get("Content-Security-Policy"); !strings.Contains(got, "default-src 'none'") {
		t.Errorf("the page's policy is %q", got)
	}
}

func TestDifficultiesAreBandsOfDetours(t *testing.T) {
	h := Handler(handle(t, fixture.Build(t)))
	for level, name := range []string{"easy", "medium", "hard", "expert"} {
		request := "GET /api/v1/random?size=6&pieces=4&seed=5&difficulty=" + name
		body := ask(h, request, nil).Body.String()
		var c query.Case
		fixture.Check(t, json.Unmarshal([]byte(body), &c))
		if c.Detours()/2 != level || c.Position.Size() != 6 || body != ask(h, request, nil).Body.String() {
			t.Errorf("%s gives %v, with %d detours", name, c, c.Detours())
		}
	}
}

func TestDamageIs500AndARebuildIsPickedUp(t *testing.T) {
	path := fixture.Build(t, store.Tables(2, 4, 2)...)
	h := Handler(handle(t, path))
	expect := func(request string, status int) {
		t.Helper()
		if w := ask(h, request, nil); w.Code != status {
			t.Fatalf("%s: %d %s", request, w.Code, w.Body)
		}
	}
	expect("GET /api/v1/position?p=xo1/o2o/3oo", 404)
	fixture.Check(t, os.Truncate(path, int64(len(fixture.Read(t, path)))-3000))
	expect("GET /api/v1/stats", 500)
	_, err := builder.Build(t.Context(), path, builder.Options{})
	fixture.Check(t, err)
	expect("GET /api/v1/position?p=xo1/o2o/3oo", 200)
	expect("GET /api/v1/stats?size=6", 200)
}

func TestShutdownLetsARequestFinish(t *testing.T) {
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	fixture.Check(t, err)
	ctx, stop := context.WithCancel(t.Context())
	ended, tables := make(chan error), handle(t, fixture.Build(t))
	go func() { ended <- Serve(ctx, listener, tables, io.Discard) }()

	// The server asks for the body only once its handler is running.
	connection, err := net.Dial("tcp", listener.Addr().String())
	fixture.Check(t, err)
	defer connection.Close()
	_, err = io.WriteString(connection, "POST /api/v1/query HTTP/1.1\r\nHost: test\r\nExpect: 100-continue\r\nContent-Length: 11\r\n\r\n")
	fixture.Check(t, err)
	_, err = connection.Read(make([]byte, 1))
	fixture.Check(t, err)
	stop()
	fixture.Eventually(t, "the listener closes", func() bool {
		probe, err := net.Dial("tcp", listener.Addr().String())
		return err != nil || probe.Close() != nil
	})
	_, err = io.WriteString(connection, "x2o/ooo/oo1")
	fixture.Check(t, err)
	if reply, _ := io.ReadAll(connection); !bytes.HasSuffix(reply, []byte("\r\n\r\n7\n")) || <-ended != nil {
		t.Errorf("the reply is %q", reply)
	}
}
