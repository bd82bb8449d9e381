package browser

import (
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"
)

// phones are the windows that a small, a short and a common phone leave to a page.
var phones = []point{{320, 568}, {375, 553}, {390, 700}}

// A thumb taps by a clock of its own, so that the time between taps does not depend on the machine.
type thumb struct {
	tab
	clock time.Time
}

func onPhone(b tab, size point) *thumb {
	b.emulate(size.X, size.Y, "light")
	return &thumb{b, time.Now()}
}

func (f *thumb) tap(at point, after time.Duration) {
	f.clock = f.clock.Add(after)
	seconds := float64(f.clock.UnixMilli()) / 1000
	f.devTools("Input.dispatchTouchEvent", object{"type": "touchStart", "touchPoints": []object{{"x": at.X, "y": at.Y}}, "timestamp": seconds})
	f.devTools("Input.dispatchTouchEvent", object{"type": "touchEnd", "touchPoints": []object{}, "timestamp": seconds})
	f.await(`!$("#busy") || $("#busy").textContent.startsWith("Searching")`, "true")
}

// find scrolls a control clear of the bars, and returns its middle.
func (f *thumb) find(selector string) point {
	f.t.Helper()
	evaluate[any](f.tab, `$(arguments[0]).scrollIntoView({block: "center"})`, selector)
	return f.centre(selector)
}

// jump is a visit that does not load the page again, and then some keys.
func (b tab) jump(address, keys string) {
	b.t.Helper()
	evaluate[any](b, `void (document.activeElement.blur(), history.replaceState(null, "", arguments[0]), dispatchEvent(new PopStateEvent("popstate")),
		[...arguments[1]].forEach((key) => dispatchEvent(new KeyboardEvent("keydown", {key}))))`, address, keys)
	b.await(`!$("#busy") || $("#board") && $("#busy").textContent.startsWith("Searching") && getComputedStyle($("#busy")).visibility === "visible"`, "true")
}

// controlsOfEachKind lists a selector for each control that has an id, and for one of each other kind.
const controlsOfEachKind = `[...new Set($$("a, button:not([inert]), summary, label:has([type=checkbox], [type=radio])").map((e) =>
	e.id ? "#" + e.id : ["#" + (e.closest("[id]").id), e.localName + (e.classList[0] ? "." + e.classList[0] : "")].join(" ")))]`

func TestADoubleTapOnAnyControlCountsOnceUnlessItSteps(t *testing.T) {
	onlyChromium(t)
	steppers := []string{"#undo", "#redo", "#previous-case", "#next-case", "#setup-undo", "#options button"}
	const roomyGame = "?p=xooo/oooo/oooo/2oo1"
	scenes := []struct{ address, keys string }{
		{roomyGame + "&moves=1L1R1L1R&values=off&case=3", "zz"},
		{sample + "&moves=1U1D1L1L1U2R1U2L2L", ""},
		{"?p=hello", ""},
		{"?p=xo1/o2o/3oo", ""},
		{"?view=own&p=xooo/oooo/oooo/2oo1", "345"},
		{"?view=puzzles&size=4", ""},
		{"?view=sheet&size=4&seed=1", ""},
		{"?view=figures", ""},
		{pastTheTables, ""},
	}
	for i, size := range phones {
		t.Run(fmt.Sprint(size.X), func(t *testing.T) {
			f := onPhone(open(t, served), size)
			gap := []time.Duration{100, 250, 450}[i] * time.Millisecond // the last is too long for the browser to count
			f.visit("")
			f.paste(strings.Repeat(roomyGame[len("?p="):]+"\n", 5) + "x?/oo")
			evaluate[any](f.tab, `void (document.defaultView.print = () => (document.title += " printed"))`)
			f.holdSearches(t)
			var tapped []string
			doubleTap := func(control string) {
				sight := `[navigation.currentEntry.id, document.title, document.activeElement.id, !$("#busy"), $("main").innerHTML].join()`
				if control == "#autoplay" {
					sight = `$("#autoplay").textContent` // all else moves on
				}
				at := f.find(control)
				f.tap(at, time.Second)
				once := evaluate[string](f.tab, sight)
				f.tap(point{at.X + 3, at.Y - 2}, gap)
				if acted := evaluate[string](f.tab, sight) != once; acted != slices.Contains(steppers, control) {
					t.Errorf("the second tap on %s acted: %v", control, acted)
				}
				tapped = append(tapped, control)
			}
			for _, scene := range scenes {
				f.jump(scene.address, scene.keys)
				for _, control := range evaluate[[]string](f.tab, controlsOfEachKind) {
					if !slices.Contains(tapped, control) {
						f.jump(scene.address, scene.keys)
						doubleTap(control)
					}
				}
			}
			f.shows("#status", "Cancelled")
			doubleTap("#retry")
			for _, control := range append(steppers, "#cancel", "#board button.move", "#again", "#print", "#gallery a", "#good-cases") {
				if !slices.Contains(tapped, control) {
					t.Errorf("%s was not among %q", control, tapped)
				}
			}
		})
	}
}

func TestOnAPhoneALargeBoardTakesTheWidthAndCanBeRead(t *testing.T) {
	onlyChromium(t)
	b := open(t, served)
	const (
		crowdedExit = "?p=ooooo2oo/ox1ooooo/oooooooo/oooooooo/oooooooo/oooooooo/oooooooo/oooooooo"
		smallest    = `Math.min(...$$(".board .move, .board .piece:not(.gone)").map((e) => getComputedStyle(e).fontSize).concat(
			$$(".board:not(.small) .exit").map((e) => getComputedStyle(e, "::before").fontSize)).map(parseFloat))`
	)
	for i, address := range []string{longest, crowdedExit, crowdedExit + "&view=own", "?view=puzzles&size=6", "?view=sheet&size=8&pieces=2"} {
		b.visit(address)
		for _, size := range phones {
			b.emulate(size.X, size.Y, "light")
			b.photograph(fmt.Sprintf("large%d-%d", i, size.X))
			b.holds(`$(".board") && ` + smallest + " >= 11")
			b.holds(fmt.Sprintf(`$$("#board, #editor").every((e) => e.offsetWidth >= 0.92 * %d)`, size.X))
			b.holds(`$$("#board .piece, #editor .piece").every((e) => e.offsetWidth >= 30)`)
			b.holds(fmt.Sprintf(`$$("#board, .play #status, #controls").every((e) => e.getBoundingClientRect().bottom <= %d)`, size.Y))
		}
	}
}

func TestANewUserWinsAPuzzleOnAPhone(t *testing.T) {
	onlyChromium(t)
	f := onPhone(open(t, static), phones[0])
	tap := func(selector string) {
		f.tap(f.find(selector), time.Second)
		f.settle()
		f.photograph(fmt.Sprintf("game-%s-%s", f.text("#made"), strings.Trim(selector, "#.")))
	}
	f.visit("")
	tap("#to-puzzles")
	f.set("#size", "6")
	f.set("#pieces", "3")
	tap("#random")
	par := f.text("#par")
	for f.text("#win") == "" {
		tap("#hint")
		tap(".hinted")
	}
	f.shows("#win", "★★★Perfect!"+par+" moves")
	tap("#win-next")
	f.shows("#made", "0")
}
