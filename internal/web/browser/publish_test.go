package browser

import (
	"bytes"
	"maps"
	"net/http"
	"regexp"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/exitgrid/exitgrid/internal/web/site/publish"
)

// moments are the files that a first visit asks for, one of each kind and in their order.
var moments = []string{"board.css", "main.js", "notation.js", "worker.js", "engine-", "tables/contest-", "offline.js", "tables/size5-exit11-"}

// What the console may say of a file that is missing or cut short.
var missingFile = []string{"Refused to apply style", "SyntaxError", "fetching the script", "could not be kept", "Uncaught (in promise)", "ServiceWorker"}

// awaitWholePage waits for a page that has its styles, and ninePieces' answer.
func (b tab) awaitWholePage() {
	b.t.Helper()
	b.await(`$("#line") && getComputedStyle($("#board")).position`, "relative")
}

func TestOnlyTheIndexAndTheServiceWorkerKeepTheirNames(t *testing.T) {
	first, second := built(t, firstBuild), built(t, secondBuild)
	var shared []string
	for name, contents := range first {
		if later, ok := second[name]; ok && name != "index.html" && name != "offline.js" {
			if shared = append(shared, name); !bytes.Equal(contents, later) {
				t.Errorf("%s has other bytes in the second build", name)
			}
		}
	}
	if len(shared) != 1 || !strings.Contains(shared[0], "catalogue") {
		t.Errorf("the builds share %q; want the one file that did not change", shared)
	}
}

func TestASecondBuildMayBePublishedAtAnyMomentOfAVisit(t *testing.T) {
	second := built(t, secondBuild)
	for _, moment := range moments {
		t.Run(moment, func(t *testing.T) {
			site := new(staticHost)
			site.meddle = func(_ http.ResponseWriter, _ *http.Request, name string) bool {
				if strings.Contains(name, moment) {
					site.publish(second)
				}
				return false
			}
			b := open(t, site.start, missingFile...)
			b.enter("?p=" + ninePieces + "&moves=9D")
			// A page that could not start goes over by itself.
			b.await(`document.title.endsWith("`+secondTitle+`") || void (window.hasSwitched ||= $("#switch") && !$("#switch").click())`, "true")
			b.awaitWholePage()
			b.shows("#made", "1")
			b.holds(`!$("#offer")`)
		})
	}
}

func TestAVisitThatWasCutShortDoesNotSpoilOneAfterPublishing(t *testing.T) {
	site, reached := new(staticHost), make(chan bool, 1)
	var isCut atomic.Bool
	site.meddle = func(_ http.ResponseWriter, r *http.Request, name string) bool {
		if !strings.HasPrefix(name, "engine-") || isCut.Swap(true) {
			return false
		}
		reached <- true
		<-r.Context().Done()
		return true
	}
	b := open(t, site.start)
	b.enter("?p=" + ninePieces)
	<-reached
	b.send(navigate, object{"url": "about:blank"})
	site.publish(built(t, secondBuild))
	b.enter("?p=" + ninePieces)
	b.await("document.title", secondTitle)
	b.awaitWholePage()
}

func TestAVisitDuringAnUploadDoesNotSpoilALaterOne(t *testing.T) {
	for file, c := range map[string]struct {
		part float64 // of the file that is there, or less than none
		says string
	}{
		"board.js":             {0.5, "did not arrive"},
		"main.js":              {-1, "did not arrive"},
		"worker.js":            {-1, "could not run"},
		"engine-":              {0.5, "whole file on the host"},
		"tables/contest-":      {0, "whole file on the host"},
		"tables/size5-exit11-": {0.5, "Could not fetch the tables of 5×5"},
	} {
		t.Run(file, func(t *testing.T) {
			site := new(staticHost)
			b := open(t, site.start, missingFile...)
			whole := built(t, firstBuild)
			partial := maps.Clone(whole)
			delete(partial, "offline.js")
			for name, contents := range whole {
				if strings.Contains(name, file) && c.part < 0 {
					delete(partial, name)
				} else if strings.Contains(name, file) {
					partial[name] = contents[:int(c.part*float64(len(contents)))]
				}
			}
			site.publish(partial)
			b.enter("?p=" + ninePieces)
			b.await("document.body.innerText", c.says)
			site.publish(whole)
			b.enter("?p=" + ninePieces)
			b.awaitWholePage()
			b.goOffline()
			b.visit("?p=" + ninePieces)
			b.awaitWholePage()
		})
	}
}

func TestAnOpenTabOffersANewVersionAndKeepsItsGameAndItsTablesOffline(t *testing.T) {
	site := new(staticHost)
	var requests sync.Map
	site.meddle = func(_ http.ResponseWriter, _ *http.Request, name string) bool {
		requests.Store(name, true)
		return false
	}
	b := open(t, site.start, missingFile...)
	b.visit("?p=" + ninePieces)
	b.awaitServiceWorker()
	b.paste(roomy[2].position + "\nxo/o1")
	b.click("#next-case")

	// While a large file has yet to arrive, the old version stays.
	second := built(t, secondBuild)
	partial := maps.Clone(second)
	maps.DeleteFunc(partial, func(name string, _ []byte) bool { return strings.HasPrefix(name, "engine-") })
	site.publish(partial)
	evaluate[any](b, `navigator.serviceWorker.ready.then((found) => found.update()).then(({installing}) =>
		installing && new Promise((done) => installing.addEventListener("statechange", () => done(null))))`)
	b.visit(evaluate[string](b, "location.search")) // Firefox's driver reloads past the service worker
	b.holds(`document.title.endsWith("exitgrid") && $("#line") && !$("#offer")`)

	site.publish(second)
	requests.Clear()
	if *browserName == "chromium" {
		b.devTools("Network.clearBrowserCache", object{})
	}
	b.paste("x1ooooo/ooooooo/2oooooo/ooooooo/ooooooo/ooooooo/ooooooo") // whose old tables have gone
	b.keys(left + up + "z")
	b.await(`$("#offer")?.textContent`, "A new version is ready")
	b.strike("#switch")
	b.await("document.title", secondTitle)
	b.settle()
	b.click("#redo")
	b.at(pastTheTables + "&moves=1L2U")
	b.shows("#verdict", "Win in 1 move")
	for name := range requests.Range {
		if strings.Contains(name.(string), "catalogue") {
			t.Errorf("%s did not change, and was fetched again", name)
		}
	}

	b.goOffline()
	b.visit("?p=" + ninePieces)
	b.awaitWholePage()
}

func TestAHostMayRewriteScriptsAndTheIndex(t *testing.T) {
	comments := regexp.MustCompile(`(?m)^\s*//.*\n`)
	rewritten := func(files publish.Files) publish.Files {
		files = maps.Clone(files)
		for name, contents := range files {
			if !strings.HasSuffix(name, ".bin") {
				files[name] = bytes.Replace(comments.ReplaceAll(contents, nil), []byte("</body>"), []byte("<!-- the host's -->\n</body>"), 1)
			}
		}
		return files
	}
	onlyChromium(t)
	site := new(staticHost)
	b := open(t, site.start)
	f := onPhone(b, phones[0])
	site.publish(rewritten(built(t, firstBuild)))
	b.visit(sample)
	b.goOffline()
	b.visit(sample)
	b.shows("#verdict", "Win in 7 moves")
	b.holds(`!$("#offer")`)

	site.publish(rewritten(built(t, secondBuild)))
	b.down.Store(false)
	evaluate[any](b, `document.dispatchEvent(new Event("visibilitychange"))`)
	b.await(`Boolean($("#offer"))`, "true")
	b.photograph("offer")
	later := b.centre("#later")
	f.tap(later, time.Second)
	f.tap(later, 100*time.Millisecond)
	b.holds(`!$("#offer")`)
	b.at(sample)
	b.goOffline()
	b.reload()
	b.holds(`document.title.endsWith("` + secondTitle + `") && $("#line")`)
}
