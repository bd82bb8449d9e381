package browser

import (
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/chromedp/cdproto/emulation"
	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"github.com/exitgrid/exitgrid/internal/dev/fixture"
)

var screenshots = flag.String("screenshots", "", "a folder to save pictures of the page in")

func move(name string) string { return fmt.Sprintf("#board [data-move=%q]", name) }

func TestPlayTheSampleToAWin(t *testing.T) {
	b := open(t, "/")
	b.shows("#verdict", "Win in 7 moves")
	b.shows(move("2R"), "6★")
	b.click(move("1L"))
	b.at("x2o/ooo/o1o")
	b.do(chromedp.KeyEvent(kb.ArrowUp))
	b.shows("#status", "Blocked by piece 2")
	b.shows(".blocker", "2")
	b.do(chromedp.KeyEvent(kb.ArrowLeft + kb.ArrowUp + "2" + kb.ArrowRight))
	b.at("xo2/1oo/ooo")
	b.do(chromedp.Tap(chromedp.CSS(move("1U"))))
	b.at("xo2/ooo/ooo")
	b.do(chromedp.DragAndDrop(chromedp.CSS(`[data-piece="2"]`), chromedp.CSS(move("2L"))))
	b.at("x2o/ooo/ooo")
	b.click(`#options [data-move="2L"]`)
	b.shows("#status", "Solved in 7 moves. There is no better way")
}

func TestUndoRedoHintAndTheBestLine(t *testing.T) {
	b := open(t, "/")
	b.click("#values")
	b.shows("#verdict", "Your move")
	if shown := b.value(`[...document.querySelectorAll(".move, #options button")].map(m => m.textContent + m.ariaLabel)`); strings.ContainsAny(shown, "68★") {
		t.Errorf("hidden values show: %s", shown)
	}
	b.click(move("1U"))
	b.at("x2o/oo1/ooo")
	b.click("#undo")
	b.at("x2o/ooo/oo1")
	b.click("#redo")
	b.at("x2o/oo1/ooo")
	b.click("#hint")
	b.await(`document.querySelector(".hinted")?.dataset.move`, "1D")
	b.click("#autoplay")
	b.shows("#status", "Solved in 9 moves, but there is a better way: 7")
	b.shows("#wasted", "2")
}

func TestASharedURLSurvivesReloadAndBack(t *testing.T) {
	b := open(t, "/?p=(7)oo/ooo/oo4")
	b.shows("#verdict", "Win in 8 moves")
	b.click(move("7R"))
	b.at("x7o/ooo/oo4")
	b.do(chromedp.Reload())
	b.shows("#verdict", "Win in 7 moves")
	b.shows("#made", "1")
	b.value("history.back()")
	b.shows("#verdict", "Win in 8 moves")
	b.at("(7)oo/ooo/oo4")
	b.visit("/?p=x1/o2")
	b.shows("#status", "pieces 1 and 2 are adjacent")
}

func TestSetUpABoard(t *testing.T) {
	b := open(t, "/")
	cell := func(row, column int) string {
		return fmt.Sprintf(`#editor [aria-label^="row %d, column %d"]`, row, column)
	}
	b.click("#edit", "#setup-clear")
	b.shows("#status", "xoo/ooo/ooo")
	b.choose("setup-size", "4")
	b.click(cell(4, 4), cell(4, 3))
	b.shows("#status", "pieces 1 and 2 are adjacent")
	b.click(`[name="tool"][value="2"]`, cell(1, 2))
	b.click(`[name="tool"][value="Exit"]`, cell(2, 2))
	b.do(chromedp.KeyEvent(kb.ArrowDown + kb.ArrowLeft + kb.Enter))
	b.click("#setup-done")
	b.at("o2oo/oxoo/3ooo/ooo1")
	b.shows("#verdict", "Win in 9 moves")
}

func TestPastedTextStaysText(t *testing.T) {
	b := open(t, "/")
	paste := func(text string) {
		b.value(fmt.Sprintf(`document.getElementById("pasted").value = %q`, text))
		b.click("#load")
	}
	paste("<img src=x onerror=alert(1)>")
	b.shows("#paste-status", "<img src=x")
	paste("1\n3 2\nxoo\no21\nooo")
	b.shows("#paste-status", "line 2: case 1: pieces 1 and 2 are adjacent (2,3 and 2,2)")
	paste("<b>Title</b>\n２\n3 1\nX . .\n. . .\n. . 1\nxo1/o2o/3oo")
	b.at("xoo/ooo/oo1")
	b.shows("#paste-status", "<b>Title</b>")
	b.choose("cases", "2")
	b.shows("#verdict", "No way to win")
	if added := b.value(`document.querySelectorAll("main img, main b").length`); added != "0" {
		t.Errorf("pasting made %s elements", added)
	}
}

func TestPuzzles(t *testing.T) {
	b := open(t, "/")
	b.choose("size", "6")
	b.shows("#summary", "657,744 starts, 0 of them unsolvable")
	b.shows("#gallery button", "34 moves")
	b.click("#gallery button")
	b.shows("#verdict", "Win in 34 moves")
	b.choose("size", "4")
	b.shows("#gallery button", "23 moves")
	b.click("#random")
	b.await(`document.querySelectorAll("#board .cell").length`, "16")
}

func TestThePageFitsAPhoneAndFollowsTheColourScheme(t *testing.T) {
	b, backgrounds := open(t, "/"), map[string]bool{}
	for name, width := range map[string]int64{"desktop": 1150, "phone": 360} {
		for _, scheme := range []string{"light", "dark"} {
			_, err := chromedp.Call(b.ctx, emulation.SetEmulatedMedia, emulation.SetEmulatedMediaParams{
				Features: []*emulation.MediaFeature{{Name: "prefers-color-scheme", Value: scheme}},
			})
			fixture.Check(t, err)
			b.do(chromedp.EmulateViewport(width, 720))
			b.visit("/?p=oooo3/ox4oo/o2ooo/oo1oo/ooooo")
			b.at("oooo3/ox4oo/o2ooo/oo1oo/ooooo")
			b.await("document.documentElement.scrollWidth <= document.documentElement.clientWidth", "true")
			backgrounds[b.value("getComputedStyle(document.body).backgroundColor")] = true
			b.photograph(name + "-" + scheme)
			b.click("#edit")
			b.shows("#status", "Setting up")
			b.photograph(name + "-" + scheme + "-setup")
		}
	}
	if len(backgrounds) != 2 {
		t.Errorf("the backgrounds are %v", backgrounds)
	}
}

func (b tab) photograph(name string) {
	if *screenshots != "" {
		picture, err := chromedp.Run(b.ctx, chromedp.FullScreenshot(100))
		fixture.Check(b.t, err)
		fixture.Check(b.t, os.WriteFile(filepath.Join(*screenshots, name+".png"), picture, 0o666))
	}
}
