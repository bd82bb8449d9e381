package web

import (
	"bytes"
	"encoding/json"
	"io"
	"math"
	"net/http"
	"net/http/httptest"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/exitgrid/exitgrid/builder"
	"github.com/exitgrid/exitgrid/game"
	"github.com/exitgrid/exitgrid/internal/app/database"
	"github.com/exitgrid/exitgrid/internal/app/scope"
	"github.com/exitgrid/exitgrid/internal/dev/fixture"
	"github.com/exitgrid/exitgrid/internal/dev/wine"
	"github.com/exitgrid/exitgrid/internal/system/budget"
	"github.com/exitgrid/exitgrid/query"
	"github.com/exitgrid/exitgrid/store"
)

func newServer(t *testing.T, path string, origins ...string) *Server {
	tables := database.Find(path, func(message string) { t.Error("a note:", message) })
	t.Cleanup(tables.Close)
	s := NewServer(tables, Options{Origins: origins})
	t.Cleanup(s.Close)
	return s
}

// ask makes a request from this machine, with any headers, each "Name: value".
func ask(h http.Handler, request string, body io.Reader, headers ...string) *httptest.ResponseRecorder {
	method, target, _ := strings.Cut(request, " ")
	w, r := httptest.NewRecorder(), httptest.NewRequest(method, target, body)
	for _, header := range headers {
		name, value, _ := strings.Cut(header, ": ")
		r.Header.Set(name, value)
	}
	r.Host, r.RemoteAddr = "127.0.0.1:3034", "127.0.0.1:50000"
	h.ServeHTTP(w, r)
	return w
}

func TestRoutes(t *testing.T) {
	path := fixture.Build(t)
	h := newServer(t, path).Handler()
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
		{"GET /api/v1/position?p=xo1o2/o3o4o/5oooo/ooooo/ooooo", "", 404, `"command":"exitgrid build --size 5 --pieces 5 --exit 1,1"`},
		{"GET /api/v1/position?p=1o2o3/ooooo/4o5o6/oxooo/7o8o9", "", 404, `no table of 9 pieces`},
		{"POST /api/v1/query", "1o2o3/ooooo/4o5o6/oxooo/7o8o9", 404, `exitgrid solve`},
		{"GET /api/v1/game?p=xo/o1&moves=1U", "", 200, `{"start":{"position":"xo/o1","distance":2,"detours":0},` +
			`"played":[{"move":"1U","position":"x1/oo","distance":1}],"now":{"position":"x1/oo","distance":1,"moves":["1L"],`},
		{"GET /api/v1/game?p=x2o/ooo/oo1", "", 200, `"distance":7,"detours":1},"played":[],`},
		{"GET /api/v1/game?p=x2o/ooo/oo1&moves=1L1U", "", 400, `move 2: `},
		{"GET /api/v1/game?p=x2o/ooo/oo1&moves=1L1", "", 400, `move 2: `},
		{"POST /api/v1/position", "", 405, `takes GET`},
		{"POST /api/v1/query", "Sample\r\n2\r\n3 2\r\nx2o ooo oo1\r\nxo1/o2o/3oo", 200, "7\n-1\n"},
		{"POST /api/v1/query", "x1/oo\nx1/o2", 400, `adjacent (1,2 and 2,2)","line":2,"case":2}`},
		{"POST /api/v1/query", "", 400, `the input is empty`},
		{"POST /api/v1/query", strings.Repeat("x1/oo\n", 1<<18), 200, strings.Repeat("1\n", 1<<18)},
		{"POST /api/v1/query", strings.Repeat("x1/oo\n", maxBody/6+1), 413, `larger than 8 MiB`},
		{"POST /api/v1/read", "Title\n3 2\nX 2 .\n. . .\n. . 1", 200, `{"cases":1,"positions":["x2o/ooo/oo1"],"notes":["line 1: skipped the title \"Title\""]}`},
		{"POST /api/v1/read", "x1/oo xx/1o", 200, `"positions":["x1/oo"],"notes":[],"error":"line 1: case 2: there are two exits`},
		{"GET /api/v1/stats?size=2&pieces=1", "", 200, `"starts_by_distance":[0,2,1],"starts_by_detours":[3]`},
		{"POST /api/v1/read", "x1/oo\nxx/1o", 200, `"line":2,"case":2}`},
		{"POST /api/v1/read", strings.Repeat("x1/oo ", 1001) + "xo/1o", 200, `"x1/oo"],"notes"`},
		{"POST /api/v1/read?limit=1002", strings.Repeat("x1/oo ", 1001) + "xo/1o", 200, `"xo/1o"],"notes"`},
		{"GET /api/v1/stats?size=%zz", "", 400, `malformed`},
		{"GET /api/v1/hardest?size=3;pieces=2", "", 400, `malformed`},
		{"GET /api/v1/stats?size=3&size=4", "", 400, `more than once`},
		{"GET /api/v1/hardest?top=1&size=6&by=detours", "", 200, `"detours":7}]}`},
		{"GET /api/v1/hardest?top=1&by=distance", "", 200, `"distance":34}]}`},
		{"GET /api/v1/hardest?by=luck", "", 400, `distance or detours`},
		{"GET /api/v1/random?size=5&detours=6", "", 200, `"detours":6}`},
		{"GET /api/v1/random?detours=30-40", "", 404, `no start`},
		{"GET /api/v1/random?detours=1&distance=9", "", 400, `not both`},
		{"GET /api/v1/puzzles?size=2&pieces=4", "", 200, `{"puzzles":[]}`},
		{"GET /api/v1/puzzles?count=61", "", 400, `from 1 to 60`},
		{"GET /api/v1/stats?size=7&pieces=7", "", 400, `at most 6 pieces`},
		{"POST /api/v1/query", "xo1o2/o3o4o/5oooo/ooooo/ooooo\nx1/o2", 404, `--pieces 5`},
		{"GET /api/v1/stats?size=9", "", 400, `size: it must be`},
		{"GET /api/v1/stats?size=7", "", 404, `--size 7 --pieces 4`},
		{"GET /api/v1/hardest?top=1", "", 200, `"distance":34}]}`},
		{"GET /api/v1/hardest?top=101", "", 400, `from 1 to 100`},
		{"GET /api/v1/random?distance=34", "", 200, `"distance":34}`},
		{"GET /api/v1/random?distance=35-99", "", 404, `no start`},
		{"GET /api/v1/random?size=3&pieces=4&difficulty=easy", "", 404, `no start`},
		{"GET /api/v1/random?difficulty=silly", "", 400, `easy, medium`},
		{"GET /api/v1/random?level=easy", "", 400, `no parameter \"level\"`},
		{"GET /api/v1/table?size=3&pieces=2&exit=3,3", "", 200, `{"size":3,"pieces":2,"exit_row":1,"exit_col":1,"starts":36,`},
		{"GET /api/v1/table?size=7&pieces=2&exit=7,6", "", 404, `--size 7 --pieces 2 --exit 1,2"`},
		{"GET /api/v1/table?size=7&pieces=9", "", 404, `no table of 9 pieces`},
		{"GET /api/v1/table?size=3&pieces=2&exit=4,1", "", 400, `exit: it must be a row and a column`},
		{"GET /api/v1/table?size=3", "", 400, `give both size and pieces`},
		{"GET /api/v1/play?p=x2o/ooo/1oo&moves=1U", "", 200, `{"start":"x2o/ooo/1oo","played":["1U"],"position":"x2o/1oo/ooo","legal":["1D","2R"],` +
			`"blocked":{"1R":2,"1U":2,"2D":1,"2L":1},"values":{"start":5,"detours":1,"previous":5,"distance":4,"line":["2R","1U","2L","2L"],"after":{"1D":5,"2R":3}}}`},
		{"GET /api/v1/play?p=" + ninePieces, "", 200, `"values":null}`},
		{"GET /api/v1/solve?only=distance&p=" + ninePieces, "", 200, `"line":null,"after":null}`},
		{"GET /api/v1/solve?just=distance&p=x1/oo", "", 400, `no parameter \"just\"`},
		{"GET /api/v1/play?only=distance&p=x1/oo", "", 400, `no parameter \"only\"`},
		{"GET /api/v1/solve?only=line&p=x1/oo", "", 400, `only: it must be distance`},
		{"GET /api/v1/solve?p=x1/oo&moves=1R", "", 400, `move 1: `},
		{"GET /api/v1/levels?size=6&pieces=2", "", 200, `[{"name":"easy","least":0,"most":0},{"name":"medium","least":1,"most":1},{"name":"hard","least":2,"most":2}],"tabled":true}`},
		{"GET /api/v1/levels?size=8&pieces=9", "", 200, `{"name":"expert","least":9,"most":11}],"tabled":false}`},
		{"GET /api/v1/levels?size=5&pieces=6", "", 200, `"tabled":false,"command":"exitgrid build --size 5 --pieces 6"}`},
		{"GET /api/v1/levels?size=3&pieces=4", "", 200, `{"levels":[],`},
		{"GET /api/v1/levels?size=3&pieces=10", "", 400, `pieces: it must be a number from 1 to 9`},
		{"GET /api/v1/gallery?size=7&pieces=2", "", 200, `"detours":2}]}`},
		{"GET /api/v1/gallery?size=7&pieces=9", "", 404, `no table tells`},
		{"POST /api/v1/deal?size=2&pieces=2", "", 404, `no start of 2×2 with 2 pieces can be won`},
		{"POST /api/v1/deal?size=3&pieces=2&level=silly", "", 400, `easy, medium`},
		{"POST /api/v1/deal?size=3&pieces=2", "x1/o2", 400, `adjacent`},
		{"GET /api/v1/stats?size=7&pieces=2", "", 404, `--size 7`}, // what was built for the gallery is not served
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

func TestAnswersAreThoseKnownInAnyMemory(t *testing.T) {
	path := fixture.Build(t)
	input, want := fixture.Read(t, fixture.Path(t, "data/answers/contest.in")), fixture.Read(t, fixture.Path(t, "data/answers/contest.ans"))
	for _, memory := range []int64{1, 0} {
		s := newServer(t, path)
		s.tables.LimitMemory(budget.Limits{Heap: math.MaxInt64, Lookups: memory})
		if w := ask(s.Handler(), "POST /api/v1/query", bytes.NewReader(input)); !bytes.Equal(w.Body.Bytes(), want) {
			t.Errorf("with a limit of %d: %d %.200s", memory, w.Code, w.Body)
		}
	}
}

func TestSevenPieces(t *testing.T) {
	h := newServer(t, fixture.Build(t, store.TableFor(4, 7, game.At(1, 1)))).Handler()
	for request, want := range map[string]string{
		"GET /api/v1/game?p=xo1o/o2o3/4o5o/o6o7":           `"now":{"position":"xo1o/o2o3/4o5o/o6o7","distance":-1,`,
		"GET /api/v1/game?p=xo1o2/ooooo/3o4o5/ooooo/6o7oo": `--size 5 --pieces 7`,
		"GET /api/v1/stats?size=4&pieces=7":                `"starts":50400,"unsolvable":50400`,
		"GET /api/v1/hardest?size=4&pieces=7&by=detours":   `{"starts":[]}`,
	} {
		if body := ask(h, request, nil).Body.String(); !strings.Contains(body, want) {
			t.Errorf("%s: %s", request, body)
		}
	}
}

func TestDifficultiesAreBandsOfDetours(t *testing.T) {
	h := newServer(t, fixture.Build(t)).Handler()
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
	h := newServer(t, path).Handler()
	expect := func(request string, status int) {
		t.Helper()
		if w := ask(h, request, nil); w.Code != status {
			t.Fatalf("%s: %d %s", request, w.Code, w.Body)
		}
	}
	expect("GET /api/v1/position?p=xo1/o2o/3oo", 404)
	fixture.Check(t, os.Truncate(path, int64(len(fixture.Read(t, path)))-3000))
	expect("GET /api/v1/stats", 500)
	wine.Skip(t, wine.ReplacesNoOpenFile)
	_, err := builder.Build(t.Context(), path, builder.Options{})
	fixture.Check(t, err)
	expect("GET /api/v1/position?p=xo1/o2o/3oo", 200)
	expect("GET /api/v1/stats?size=6", 200)
}

func TestPuzzlesAreDistinctAndGoFromEasyToHard(t *testing.T) {
	path := fixture.Build(t)
	h, db := newServer(t, path).Handler(), fixture.Open(t, path)
	classes := 0
	for _, err := range db.Hardest(t.Context(), scope.Scope{Size: scope.Span{Min: 3, Max: 3}, Pieces: scope.Span{Min: 2, Max: 2}}.All(), query.ByDistance) {
		fixture.Check(t, err)
		classes++
	}
	for _, c := range []struct {
		parameters              string
		count, easiest, hardest int
	}{
		{"size=4&pieces=3&count=20", 20, 1, 4},
		{"size=3&pieces=2&count=60", min(60, classes), 0, 2},
		{"size=4&pieces=1&count=5", 5, 0, 0},
		{"size=4&pieces=3&count=1", 1, 1, 1},
	} {
		var reply struct {
			Puzzles []struct {
				query.Case
				Moves []game.Move
			}
		}
		request := "GET /api/v1/puzzles?seed=3&" + c.parameters
		body := ask(h, request, nil).Body.String()
		fixture.Check(t, json.Unmarshal([]byte(body), &reply))
		seen, detours := map[game.Position]bool{}, []int{}
		for _, p := range reply.Puzzles {
			fixture.Replays(t, p.Case, p.Moves)
			seen[p.Position.Canonical()], detours = true, append(detours, p.Detours())
		}
		if len(seen) != c.count || len(detours) != c.count || !slices.IsSorted(detours) || detours[0] != c.easiest || slices.Max(detours) < c.hardest {
			t.Errorf("%s: %d distinct puzzles, with detours %v", c.parameters, len(seen), detours)
		}
		if ask(h, request, nil).Body.String() != body {
			t.Errorf("%s: the same seed gave other puzzles", c.parameters)
		}
	}
}
