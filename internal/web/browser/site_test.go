package browser

import (
	"bytes"
	"net/http"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"
)

// awaitServiceWorker waits until the next page will have one. A page that loads just as it
// takes over is left without.
func (b tab) awaitServiceWorker() {
	b.t.Helper()
	evaluate[any](b, "void navigator.serviceWorker.ready.then(({active}) => { window.serviceWorker = active })")
	b.await("window.serviceWorker?.state", "activated")
}

func (b tab) goOffline() {
	b.t.Helper()
	b.awaitServiceWorker()
	if *browserName == "chromium" {
		b.devTools("Network.clearBrowserCache", object{})
	}
	b.down.Store(true)
}

func TestTheSiteWorksOfflineAfterAFirstVisit(t *testing.T) {
	b := open(t, static)
	b.visit("")
	b.goOffline()
	if sent := b.sent.Load(); sent > 2<<20 {
		t.Errorf("a first visit takes %d bytes from a host that does not compress", sent)
	}
	b.visit(longest + "&values=off")
	b.click("#next")
	b.holds(`$$("#board .cell").length === 25`)
	b.visit("index.html" + sample)
	b.shows("#verdict", "Win in 7 moves")

	b.visit("?p=" + ninePieces)
	b.shows("#status", "Could not fetch the tables of 5×5, exit 1,1")
	b.down.Store(false)
	b.click("#retry")
	b.shows("#verdict", "Win in")
}

// With -v, this logs the figures of docs/explorer.md.
func TestRoomyBoardsFetchOnlyTheirOwnTablesAndThenWorkOffline(t *testing.T) {
	for _, board := range roomy {
		t.Run("", func(t *testing.T) {
			var packs sync.Map
			b := open(t, staticBehind(func(_ http.ResponseWriter, _ *http.Request, name string) bool {
				if strings.HasPrefix(name, "tables/size") {
					packs.Store(name[:len("tables/size6-exit11")], true)
				}
				return false
			}))
			visit := func() time.Duration {
				began := time.Now()
				b.enter("?p=" + board.position)
				b.await(`Boolean($("#line"))`, "true")
				defer b.answers(board, "#verdict")
				return time.Since(began).Round(10 * time.Millisecond)
			}
			first := visit()
			b.goOffline()
			t.Logf("%s: %v and %d KiB at first, %v offline", board.position, first, b.sent.Load()>>10, visit())
			var fetched []any
			for exit := range packs.Range {
				fetched = append(fetched, exit)
			}
			if len(fetched) != 1 {
				t.Errorf("it fetched %v", fetched)
			}
		})
	}
}

func TestTheSiteWorksOfflineBehindARedirect(t *testing.T) {
	// Go's file server redirects from index.html to the folder by itself.
	toIndex := func(w http.ResponseWriter, r *http.Request, name string) bool {
		switch name {
		case "":
			http.Redirect(w, r, "index.html?"+r.URL.RawQuery, http.StatusFound)
		case "index.html":
			http.ServeContent(w, r, name, time.Time{}, bytes.NewReader(siteFile(t, name)))
		}
		return slices.Contains([]string{"", "index.html"}, name)
	}
	for name, meddle := range map[string]meddler{"to the folder": nil, "to index.html": toIndex} {
		t.Run(name, func(t *testing.T) {
			b := open(t, staticBehind(meddle))
			b.visit("")
			b.goOffline()
			for _, page := range []string{"", "index.html"} {
				b.visit(page + sample)
				b.shows("#verdict", "Win in 7 moves")
			}
		})
	}
}

func TestASiteThatWasHalfUploadedRecoversAndWorksOffline(t *testing.T) {
	for _, file := range []string{"engine.bin", "tables/contest.bin", "tables/size5-exit11-pieces5.bin"} {
		t.Run(file, func(t *testing.T) {
			var isWhole atomic.Bool
			b := open(t, staticBehind(func(w http.ResponseWriter, _ *http.Request, name string) bool {
				if name != file || isWhole.Load() {
					return false
				}
				contents := siteFile(t, name)
				w.Header().Set("Cache-Control", "max-age=3600")
				_, _ = w.Write(contents[:len(contents)/2])
				return true
			}), "integrity")
			b.visit("?p=" + ninePieces)
			b.shows("main", "whole file on the host")
			isWhole.Store(true)
			b.visit("?p=" + ninePieces)
			b.shows("#verdict", "Win in")
			b.goOffline()
			b.visit("?p=" + ninePieces)
			b.shows("#verdict", "Win in")
		})
	}
}

func TestWithFullStorageTheSiteWorksButDoesNotInstall(t *testing.T) {
	b := open(t, static)
	b.visit("")
	b.awaitServiceWorker()
	origin := evaluate[string](b, "location.origin")
	b.devTools("Storage.clearDataForOrigin", object{"origin": origin, "storageTypes": "all"})
	b.devTools("Storage.overrideQuotaForOrigin", object{"origin": origin, "quotaSize": 500 << 10})
	defer b.devTools("Storage.overrideQuotaForOrigin", object{"origin": origin})
	b.visit(sample)
	b.shows("#verdict", "Win in 7 moves")
	evaluate[any](b, `void navigator.serviceWorker.register("offline.js").then(({installing}) => { installing.onstatechange = () => { window.installed ??= installing.state } })`)
	b.await("String(window.installed)", "redundant")
}

func TestAMissingScriptIsNoBlankPage(t *testing.T) {
	for file, want := range map[string]string{"main.js": "did not arrive", "views/board.js": "did not arrive", "worker.js": "could not run"} {
		t.Run(file, func(t *testing.T) {
			b := open(t, staticBehind(func(w http.ResponseWriter, r *http.Request, name string) bool {
				if name == file {
					http.NotFound(w, r)
				}
				return name == file
			}))
			b.enter("")
			b.await("document.body.innerText", want)
		})
	}
}
