package browser

import (
	"errors"
	"flag"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"strings"
	"sync"
	"sync/atomic"
	"testing"

	"github.com/exitgrid/exitgrid/internal/app/database"
	"github.com/exitgrid/exitgrid/internal/dev/fixture"
	"github.com/exitgrid/exitgrid/internal/web"
)

var browserName = flag.String("browser", "chromium", "chromium, firefox or webkit, which needs a display")

var scratch string

// idle holds the browsers that no test is using, and nil for one that is yet to be launched.
// A test often waits for a frame or a timer, so two at a time keep two cores busy.
var idle = make(chan driver, 2)

func TestMain(m *testing.M) {
	var err error
	if scratch, err = os.MkdirTemp("", "exitgrid-browser-"); err != nil {
		panic(err)
	}
	defer os.RemoveAll(scratch)
	for range cap(idle) {
		idle <- nil
	}
	m.Run()
	for range cap(idle) {
		if browser := <-idle; browser != nil {
			browser.quit()
		}
	}
}

// borrowBrowser gives a test a browser to itself, and lets other tests run beside it.
func borrowBrowser(t *testing.T) driver {
	t.Parallel()
	browser := <-idle
	t.Cleanup(func() { idle <- browser })
	if browser != nil {
		return browser
	}
	profile, err := os.MkdirTemp(scratch, "profile")
	fixture.Check(t, err)
	if browser, err = launch(*browserName, profile); errors.Is(err, exec.ErrNotFound) {
		lack(t, err)
	}
	fixture.Check(t, err)
	_, err = browser.send(setWindow, object{"width": 1200, "height": 900})
	fixture.Check(t, err)
	return browser
}

// lack skips a test for want of a tool, or fails it where every tool must be there.
func lack(t *testing.T, err error) {
	t.Helper()
	if os.Getenv("EXITGRID_REQUIRE_BROWSER") != "" {
		t.Fatal(err)
	}
	t.Skip("not tested:", err)
}

func onlyChromium(t *testing.T) {
	if *browserName != "chromium" {
		t.Skip("this needs Chromium's DevTools")
	}
}

// A host is a web server that can be made to misbehave.
type host struct {
	url      string
	database string // "" for the static site

	down, badGateway atomic.Bool
	slow             sync.RWMutex // lookups are answered only while this is not locked
	searching        sync.RWMutex // and searches, only while this is not
	sent             atomic.Int64 // bytes, in the bodies of replies
}

type countingWriter struct {
	http.ResponseWriter
	sent *atomic.Int64
}

func (w countingWriter) Write(p []byte) (int, error) {
	w.sent.Add(int64(len(p)))
	return w.ResponseWriter.Write(p)
}

func (w countingWriter) Unwrap() http.ResponseWriter { return w.ResponseWriter }

func newHost(t *testing.T, handler http.Handler) *host {
	h := new(host)
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		isAPI := strings.HasPrefix(r.URL.Path, "/api/")
		switch {
		case h.down.Load():
			panic(http.ErrAbortHandler)
		case isAPI && h.badGateway.Load():
			http.Error(w, "<html>Bad Gateway</html>", http.StatusBadGateway)
			return
		case r.URL.Path == "/api/v1/solve":
			h.searching.RLock()
			defer h.searching.RUnlock()
		case isAPI:
			h.slow.RLock()
			defer h.slow.RUnlock()
		}
		handler.ServeHTTP(countingWriter{w, &h.sent}, r)
	}))
	t.Cleanup(server.Close)
	h.url = server.URL + "/"
	return h
}

// hold keeps the API from answering until release is called.
func (h *host) hold(t *testing.T) (release func()) { return lock(t, &h.slow) }

// holdSearches is hold for the searches alone, which makes any board a hard one.
func (h *host) holdSearches(t *testing.T) (release func()) { return lock(t, &h.searching) }

func lock(t *testing.T, gate *sync.RWMutex) (release func()) {
	gate.Lock()
	release = sync.OnceFunc(gate.Unlock)
	t.Cleanup(release)
	return release
}

func served(t *testing.T) *host {
	path := fixture.Build(t)
	tables := database.Find(path, nil)
	t.Cleanup(tables.Close)
	server := web.NewServer(tables, web.Options{})
	t.Cleanup(server.Close)
	h := newHost(t, server.Handler())
	h.database = path
	return h
}

// onBoth runs a test against the server and against the static site. The page is the same in
// both, so it is for tests of what the engine answers.
func onBoth(t *testing.T, test func(b tab)) {
	t.Run("serve", func(t *testing.T) { test(open(t, served)) })
	t.Run("site", func(t *testing.T) { test(open(t, static)) })
}
