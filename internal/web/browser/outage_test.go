package browser

import "testing"

func TestReloadAndBackWhileTheServerIsDown(t *testing.T) {
	b := open(t, served)
	b.visit("?p=xo/o1")
	b.paste("x2o/ooo/oo1")
	b.keys(left + right + up)
	b.reload()
	b.down.Store(true)
	b.keys(down)
	b.shows("#status", "does not answer")
	b.at(sample + "&moves=1L1R1U")
	b.travel(-2)
	b.at("?p=xo/o1")
	b.holds(`!$("#board") && $("#trouble")`)
	b.down.Store(false)
	b.click("#retry")
	b.shows("#par", "2")
	b.travel(2)

	b.click("#values")
	b.down.Store(true)
	_, _ = b.browser.send(refresh, object{}) // some drivers call the browser's error page a failure
	b.down.Store(false)
	b.reload()
	b.at(sample + "&moves=1L1R1U&values=off")
	b.shows("#score", "Your moves3Best possible7")

	// After the error page, going back loads the page anew.
	evaluate[any](b, `setTimeout(() => history.back())`)
	b.await(`$("#editor") && location.search`, "?view=own&p=xo/o1&values=off")
}

func TestASlowServerAndAProxysError(t *testing.T) {
	b := open(t, served)
	b.visit("?view=puzzles")
	b.click("#to-play")
	release := b.hold(t)
	for _, move := range []string{"1L", "2R", "1L"} { // the last arrow is one that a quick server would have taken away
		b.strike(arrow(move))
	}
	b.strikeKeys("1" + left + left)
	b.await(`getComputedStyle($("#busy")).visibility`, "visible")
	b.at(sample)
	release()
	b.settle()
	const played = sample + "&moves=1L2R1L"
	b.at(played)
	b.shows("#status", "at the edge")

	b.badGateway.Store(true)
	b.click(arrow("1U"))
	b.shows("#status", "could not be reached (HTTP 502)")
	b.badGateway.Store(false)

	// A reply that comes after Cancel or Back is dropped.
	release = b.hold(t)
	b.strike(arrow("1U"))
	b.cancel()
	b.shows("#status", "Cancelled")
	b.strike(arrow("1U"))
	b.travel(-1)
	release()
	b.click("#to-play")
	b.at(played)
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
