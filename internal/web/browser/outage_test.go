package browser

import (
	"strings"
	"testing"

	"github.com/exitgrid/exitgrid/builder"
	"github.com/exitgrid/exitgrid/internal/dev/fixture"
	"github.com/exitgrid/exitgrid/store"
)

func TestReloadAndBackWhileTheServerIsDown(t *testing.T) {
	b := open(t, served)
	b.visit(sample)
	b.keys(left + right + up)
	b.reload()
	b.down.Store(true)
	b.keys(down)
	b.shows("#status", "does not answer")
	b.at(sample + "&moves=1L1R1U")
	b.travel(-1)
	b.at(sample + "&moves=1L1R")
	b.holds(`!$("#board") && $("#trouble")`)
	b.down.Store(false)
	b.click("#retry")
	b.shows("#made", "2")

	b.click("#values")
	b.down.Store(true)
	_, _ = b.browser.send(refresh, object{}) // some drivers call the browser's error page a failure
	b.down.Store(false)
	b.reload()
	b.at(sample + "&moves=1L1R&values=off")
	b.shows("#score", "Your moves2Best possible7")

	// After the error page, going back loads the page anew.
	evaluate[any](b, `setTimeout(() => $("#undo").click())`)
	b.await(`$("#made")?.textContent`, "1")
	b.at(sample + "&moves=1L&values=off")
}

func TestASlowServerAndAProxysError(t *testing.T) {
	b := open(t, served)
	b.visit(sample)
	release := b.hold(t)
	for range 3 {
		b.strike(arrow("1L"))
	}
	b.await(`getComputedStyle($("#busy")).visibility`, "visible")
	b.at(sample)
	release()
	b.settle()
	b.at(sample + "&moves=1L")

	b.badGateway.Store(true)
	b.click(arrow("1L"))
	b.shows("#status", "could not be reached (HTTP 502)")
	b.badGateway.Store(false)

	// A reply that comes after Back is dropped.
	release = b.hold(t)
	b.strike(arrow("1L"))
	evaluate[any](b, "history.back()")
	b.await(`$("#made").textContent`, "0")
	release()
	b.settle()
	b.at(sample)
}

func TestNoListIsStaleWhileTheServerIsDown(t *testing.T) {
	b := open(t, served)
	for view, list := range map[string]string{"puzzles": "#gallery", "figures": ".chart", "sheet": "#questions"} {
		b.visit("?view=" + view)
		b.down.Store(true)
		b.set("#size", "4")
		b.holds(`$("#trouble") && !$("` + list + `")`)
		b.down.Store(false)
		b.click("#retry")
		b.holds(`$("` + list + `") && /4×4 with 4/.test($("main").textContent)`)
	}
}

func TestALinkOpensOnceItsTableIsBuilt(t *testing.T) {
	b := open(t, served)
	b.visit("?p=" + strings.Repeat("ooooooo/", 6) + "xooooo1")
	b.shows("#trouble code", "exitgrid build")
	_, err := builder.Build(t.Context(), b.database, builder.Options{Tables: store.Tables(7, 7, 1)})
	fixture.Check(t, err)
	b.reload()
	b.shows("#verdict", "Win in 6 moves")
}

func TestTheSiteWorksOfflineAfterAFirstVisit(t *testing.T) {
	b := open(t, static)
	b.visit("")
	b.await("Boolean(navigator.serviceWorker.controller)", "true")
	if *browserName == "chromium" {
		b.devTools("Network.clearBrowserCache", object{})
	}
	b.down.Store(true)
	b.visit(longest + "&values=off")
	b.click("#next")
	b.holds(`$$("#board .cell").length === 25`)
	b.visit("index.html" + sample)
	b.shows("#verdict", "Win in 7 moves")
}
