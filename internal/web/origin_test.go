package web

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/exitgrid/exitgrid/internal/dev/fixture"
	"github.com/exitgrid/exitgrid/internal/system/shell"
	"github.com/exitgrid/exitgrid/internal/web/api"
	"github.com/exitgrid/exitgrid/store"
)

// A proxy on the same machine may send just what its owner would.
func TestPathsGoToTheLogAndToNoReply(t *testing.T) {
	sound, damaged := fixture.Build(t, store.Tables(2, 3, 2)...), filepath.Join(t.TempDir(), "damaged.db")
	whole := fixture.Read(t, fixture.Build(t, store.Tables(2, 4, 2)...))
	fixture.Check(t, os.WriteFile(damaged, whole[:len(whole)-3000], 0o666))
	for path, cause := range map[string]string{
		sound:                                `"command":"exitgrid build --size 4 --pieces 2"`,
		damaged:                              "damaged",
		filepath.Join(t.TempDir(), "absent"): "no such database",
	} {
		var logged strings.Builder
		s := newServer(t, path)
		s.log.SetOutput(&logged)
		for range 2 {
			if body := ask(s.Handler(), "GET /api/v1/stats?size=4&pieces=2", nil).Body.String(); !strings.Contains(body, cause) {
				t.Errorf("the reply is %s; want %s", body, cause)
			}
		}
		if want := "run: exitgrid build --db " + shell.Quote(path); strings.Count(logged.String(), want) != 1 {
			t.Errorf("the log is %q; want %s once", &logged, want)
		}
		for _, route := range api.Routes() {
			for _, parameters := range []string{"", "?size=4&pieces=2", "?p=xo1o/oooo/oooo/ooo2"} {
				w := ask(s.Handler(), route.Method+" "+route.Path+parameters, strings.NewReader("xo1o/oooo/oooo/ooo2"))
				if strings.Contains(w.Body.String(), filepath.Base(path)) {
					t.Errorf("%s%s: %s", route.Path, parameters, w.Body)
				}
			}
		}
	}
}

func TestAllowedOrigins(t *testing.T) {
	const friend, stranger = "https://example.org", "https://example.net"
	path := fixture.Build(t, store.Tables(2, 2, 1)...)
	for _, c := range []struct {
		allowed         []string
		request, origin string
		status          int
		shared          string
	}{
		{nil, "GET /healthz", friend, 200, ""},
		{[]string{friend}, "GET /healthz", friend, 200, friend},
		{[]string{friend}, "GET /healthz", stranger, 200, ""},
		{[]string{friend}, "GET /api/v1/position", friend, 400, friend},
		{[]string{friend}, "OPTIONS /api/v1/query", friend, 204, friend},
		{[]string{friend}, "OPTIONS /api/v1/query", stranger, 405, ""},
		{[]string{friend, "*"}, "GET /healthz", stranger, 200, "*"},
	} {
		w := ask(newServer(t, path, c.allowed...).Handler(), c.request, nil, "Origin: "+c.origin)
		if w.Code != c.status || w.Header().Get("Access-Control-Allow-Origin") != c.shared {
			t.Errorf("%+v: %d %v", c, w.Code, w.Header())
		}
	}
	for text, want := range map[string]string{
		"*": "*", "HTTPS://Example.org:443/": friend, "http://localhost:8080": "http://localhost:8080",
		"": "", "example.org": "", friend + "/page": "", "https://*.example.org": "", "null": "",
	} {
		if got, err := ParseOrigin(text); got != want || (err == nil) != (want != "") {
			t.Errorf("ParseOrigin(%q) = %q, %v", text, got, err)
		}
	}
}
