package browser

import (
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/exitgrid/exitgrid/internal/dev/fixture"
)

var screenshots = flag.String("screenshots", "", "a folder to save pictures of the page in")

func (b tab) save(name string, contents []byte) {
	if *screenshots != "" {
		fixture.Check(b.t, os.WriteFile(filepath.Join(*screenshots, name), contents, 0o666))
	}
}

func (b tab) photograph(name string) {
	if *screenshots != "" {
		b.save(name+".png", decode[[]byte](b, b.send(screenshot, object{})))
	}
}

const showpiece = "?p=oooo3/ox4oo/o2ooo/oo1oo/ooooo"

func TestEveryViewIsAccessibleAndFitsItsWindow(t *testing.T) {
	onlyChromium(t)
	axe, err := os.ReadFile("../node_modules/axe-core/axe.min.js")
	if err != nil {
		lack(t, fmt.Errorf("%w; run npm ci in internal/web", err))
	}
	b, backgrounds := open(t, served), map[string]bool{}
	b.visit("")
	b.paste(strings.Repeat("x2o/ooo/oo1\n", 999) + showpiece[len("?p="):] + "\n3 2\nx2o\no?o\noo1")
	for _, view := range [][2]string{
		{"play", showpiece}, {"case", showpiece + "&values=off&case=1000"}, {"won", sample + "&moves=1L1L1U2R1U2L2L"},
		{"unsolvable", "?p=xo1/o2o/3oo"}, {"bad-link", "?p=hello"}, {"nine", "?p=" + roomy[2].position},
		{"watched", sample + "&moves=1L1L1U2R1U2L2L&watched=yes"}, {"exit", "?p=1x2/ooo/ooo"}, {"on-exit", "?p=(2)oo/ooo/oo1"}, {"unbuilt", "?view=figures&size=7"},
		{"searched", "?view=puzzles&size=8&pieces=9"}, {"searching", "?p=" + hardBoard},
		{"own", showpiece + "&view=own"}, {"puzzles", "?view=puzzles"}, {"sheet", "?view=sheet"}, {"figures", "?view=figures"},
	} {
		wait := b.settle
		if view[0] == "searching" {
			wait = b.awaitSearch
		}
		b.enter(view[1])
		wait()
		b.send(execute, object{"script": string(axe), "args": []any{}})
		for device, size := range map[string]point{"desktop": {1150, 728}, "phone": {320, 640}} {
			for _, scheme := range []string{"light", "dark"} {
				name := view[0] + "-" + device + "-" + scheme
				b.emulate(size.X, size.Y, scheme)
				wait()
				if wide := evaluate[[]string](b, `$$("html, body *").filter((e) => e.getBoundingClientRect().right > arguments[0] || e.matches("html") && e.scrollWidth > arguments[0]).map((e) => e.outerHTML.slice(0, 60))`, size.X); len(wide) > 0 {
					t.Errorf("%s: these are too wide: %q", name, wide)
				}
				backgrounds[evaluate[string](b, "getComputedStyle(document.body).backgroundColor")] = true
				b.photograph(name)
				const audit = `axe.run({preload: false, resultTypes: ["violations"]}).then((r) => r.violations.flatMap((v) => v.nodes.map((n) => v.id + ": " + n.html)))`
				for _, violation := range evaluate[[]string](b, audit) {
					t.Errorf("%s: %s", name, violation)
				}
			}
		}
	}
	if len(backgrounds) != 2 {
		t.Errorf("the backgrounds are %v", backgrounds)
	}
}

func TestAllThatPlayNeedsIsInViewAndStaysPut(t *testing.T) {
	onlyChromium(t)
	b := open(t, served)
	f := thumb{b, time.Now()}
	for _, size := range []point{{667, 375}, {1366, 625}, {430, 740}, {375, 553}, {768, 950}} {
		b.emulate(size.X, size.Y, "light")
		b.visit(longest)
		needed := "#board, #score, #status, #controls, #next"
		if size.Y < 600 && size.X < 400 {
			needed = "#board, #status, #controls" // a board that takes the width leaves no more room
		}
		b.photograph(fmt.Sprintf("fit-%dx%d", size.X, size.Y))
		b.holds(fmt.Sprintf(`$$(%q).filter((e) => {
			const box = e.getBoundingClientRect();
			return box.top >= 0 && box.bottom <= %d && box.right <= %d;
		}).length === %d`, needed, size.Y, size.X, strings.Count(needed, "#")))

		button := b.centre("#autoplay")
		f.tap(button, time.Second)
		b.await(`$("#made").textContent > 0`, "true")
		if now := b.centre("#autoplay"); now != button {
			t.Errorf("at %v the button moves from %v to %v", size, button, now)
		}
		f.tap(button, time.Second)
		b.await(`$("#autoplay").textContent`, "Best line")
		b.holds(`!$("#win")`)
	}
}
