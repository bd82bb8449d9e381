package browser

import (
	"bytes"
	"testing"
)

func TestPuzzlesAndFigures(t *testing.T) {
	onBoth(t, func(b tab) {
		b.visit("?view=puzzles")
		b.set("#size", "4")
		b.shows("#gallery-title", "4×4 with 4 pieces")
		b.shows("#gallery a", "7 detours")
		b.click("#gallery a")
		b.shows("#verdict", "Your move")
		b.shows("#analysis", "needs 7 detours")

		b.travel(-1)
		b.set("#size", "2")
		b.shows("#empty", "2×2 with 4 pieces has no starts")
		b.set("#size", "3")
		b.shows("#empty", "no start that can be won")
		b.set("#size", "8")
		b.set("#pieces", "6")
		b.shows("#trouble code", "--size 8 --pieces 6")
		b.holds(`!$("#gallery") && $("#size").value === "8" && $("#pieces").value === "6"`)

		b.visit("?view=figures&size=6")
		b.shows("#summary", "6×6 with 4 pieces, exit 1,1Starts657,744Unsolvable0Longest win34")
		b.shows(".chart .tick:last-of-type", "K")
		b.set("#exit", "3,3")
		b.holds(`$$(".chart").every((chart) => chart.parentElement.textContent.includes("exit 3,3"))`)
	})
}

func TestTheSheet(t *testing.T) {
	onBoth(t, func(b tab) {
		b.visit("?view=puzzles&size=4")
		b.click("#to-sheet")
		b.retype("#count", "7"+enter)
		b.holds(`$$("#questions li").length === 7 && $$("#answers li").length === 7`)
		answers := b.text("#answers")
		b.reload()
		b.shows("#answers", answers)
		b.click("#shuffle")
		if b.text("#answers") == answers {
			b.t.Error("the other puzzles are the same")
		}
		b.visit("?view=sheet&size=2&pieces=1")
		b.shows("#fewer", "only 2 distinct puzzles")
	})
}

func TestThePrintedAnswersHaveAPageOfTheirOwn(t *testing.T) {
	onlyChromium(t)
	b := open(t, served)
	b.emulate(1200, 800, "dark")
	for _, count := range []string{"1", "12"} {
		b.visit("?view=sheet&count=" + count)
		pdf := decode[struct{ Data []byte }](b, b.devTools("Page.printToPDF", object{})).Data
		if pages := bytes.Count(pdf, []byte("/Type /Page\n")); pages != 2 {
			t.Errorf("%s puzzles take %d pages", count, pages)
		}
		b.save("sheet.pdf", pdf)
	}
}
