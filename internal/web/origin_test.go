package web

import (
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/exitgrid/exitgrid/internal/dev/fixture"
	"github.com/exitgrid/exitgrid/store"
)

func TestOnlyTheOwnerIsToldPaths(t *testing.T) {
	sound, damaged := fixture.Build(t, store.Tables(2, 3, 2)...), fixture.Build(t, store.Tables(2, 4, 2)...)
	fixture.Check(t, os.Truncate(damaged, int64(len(fixture.Read(t, damaged)))-3000))
	for path, cause := range map[string]string{
		sound:                                `"command":"exitgrid build --size 4 --pieces 2"`,
		damaged:                              "damaged",
		filepath.Join(t.TempDir(), "absent"): "no such database",
	} {
		h := newServer(t, path, "*").Handler()
		for header, owner := range map[string]bool{
			"Host: localhost:3034": true, "Host: [::1]": true, "Origin: http://127.0.0.1:3034": true,
			"Host: example.org": false, "Host: localhost.example.org": false, "Peer: 192.0.2.1:50000": false,
			"Origin: https://example.org": false, "X-Forwarded-For: 192.0.2.1": false,
		} {
			body := ask(h, "GET /api/v1/stats?size=4&pieces=2", nil, header).Body.String()
			if strings.Contains(body, t.Name()) != owner || !owner && !strings.Contains(body, cause) {
				t.Errorf("with %s: %s", header, body)
			}
		}
		if w := ask(h, "GET /healthz", nil, "Host: example.org"); w.Code != http.StatusOK {
			t.Errorf("another host is answered %d", w.Code)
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
