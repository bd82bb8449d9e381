package browser

import (
	"net/http"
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
	b.shows("#status", "Could not fetch the tables of 5×5")
	b.down.Store(false)
	b.click("#retry")
	b.shows("#verdict", "Win in")
}

// With -v, this logs the sizes.
func TestRoomyBoardsFetchOnlyTheirOwnTablesAndThenWorkOffline(t *testing.T) {
	for _, board := range roomy {
		t.Run("", func(t *testing.T) {
			var packs sync.Map
			b := open(t, staticBehind(func(_ http.ResponseWriter, _ *http.Request, name string) bool {
				if strings.Contains(name, "-exit") {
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
	for name, c := range map[string]struct{ from, to string }{"to the folder": {"index.html", "./"}, "to index.html": {"", "index.html"}} {
		meddle := func(w http.ResponseWriter, r *http.Request, name string) bool {
			if name == c.from {
				http.Redirect(w, r, c.to+"?"+r.URL.RawQuery, http.StatusFound)
			}
			return name == c.from
		}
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

func TestAStalledDownloadShowsItsProgressAndIsAskedForAgainAfterCancel(t *testing.T) {
	for _, file := range []string{"engine-", "tables/size5-exit11-"} {
		t.Run(file, func(t *testing.T) {
			var hasStalled atomic.Bool
			b := open(t, staticBehind(func(w http.ResponseWriter, r *http.Request, name string) bool {
				if !strings.HasPrefix(name, file) || hasStalled.Swap(true) {
					return false
				}
				contents := built(t, firstBuild)[name]
				_, _ = w.Write(contents[:len(contents)/2])
				_ = http.NewResponseController(w).Flush()
				<-r.Context().Done()
				return true
			}))
			b.enter("?p=" + ninePieces)
			b.await(`$("#busy progress").value > 0.4 && $("#busy progress").value < 0.6 && $("#busy").textContent`, "Fetching the")
			b.photograph("progress")
			b.cancel()
			b.click("#retry")
			b.awaitWholePage()
		})
	}
}

func TestOfflinePuzzlesComeFromTheTablesThatAreKept(t *testing.T) {
	b := open(t, static)
	shapes := []string{"?size=8&pieces=4", "?size=8&pieces=5", "?size=6&pieces=7"}
	for _, shape := range shapes {
		b.visit(shape)
		b.click("#next")
	}
	b.goOffline()
	for _, shape := range shapes {
		b.visit(shape)
		dealt := map[string]bool{}
		for range 10 {
			b.click("#next")
			b.holds(`$("#par").textContent > 0 && !$(".alarm")`)
			dealt[b.parameter("p")] = true
		}
		if len(dealt) != 10 {
			t.Errorf("%s dealt only %v", shape, dealt)
		}
	}
	b.visit("?size=7")
	b.click("#next")
	b.shows("#status", "Could not fetch the tables of 7×7")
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
