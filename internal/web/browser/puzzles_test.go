package browser

import (
	"bytes"
	"fmt"
	"slices"
	"strconv"
	"testing"

	"github.com/exitgrid/exitgrid/builder"
	"github.com/exitgrid/exitgrid/game"
	"github.com/exitgrid/exitgrid/internal/dev/fixture"
	"github.com/exitgrid/exitgrid/store"
)

func TestTheGallery(t *testing.T) {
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
		b.shows("#gallery-title", "2×2 with 1 piece")
		b.visit("?view=puzzles&size=8")
		b.shows("#gallery-title", "8×8 with 4 pieces")
		b.holds(`$$("#gallery .cell").length === 12 * 64`)
		b.set("#pieces", "6")
		b.shows("#searched", "found by search")
		b.visit("?view=puzzles&size=3&pieces=4")
		b.shows("#status", "pieces=4 was left out: it must be one of 1, 2, 3")
	})
}

// The API's tests deal every level of every shape. Here each shape is dealt one of its levels, in turn.
func TestEveryShapeThatThePickerOffersIsDealt(t *testing.T) {
	b := open(t, static)
	b.visit("?view=puzzles")
	dealt := 0
	for _, size := range b.choices("#size") {
		b.set("#size", size)
		for _, pieces := range b.choices("#pieces") {
			b.set("#pieces", pieces)
			levels := b.choices("#level")
			level := levels[dealt%len(levels)]
			b.set("#level", level)
			evaluate[any](b, `$("#random").click()`)
			b.settle()
			p := fixture.Position(b.t, b.parameter("p"))
			if _, err := strconv.Atoi(b.text("#par")); err != nil || fmt.Sprint(p.Size(), p.Pieces()) != size+" "+pieces {
				b.t.Fatalf("size %s, %s pieces, %s: %v in %s moves", size, pieces, level, p, b.text("#par"))
			}
			b.shows("#puzzle a", level)
			b.travel(-1)
			dealt++
		}
	}
	if want := 1 + 3 + 6 + 4*game.MaxOnBoard; dealt != want {
		b.t.Errorf("%d shapes are offered; want %d", dealt, want)
	}
}

func TestOnlyLevelsThatDifferAreOffered(t *testing.T) {
	b := open(t, served)
	b.visit("?view=puzzles&pieces=2&level=easy")
	var needs []string
	for _, level := range b.choices("#level") {
		b.set("#level", level)
		b.click("#random")
		needs = append(needs, evaluate[string](b, `$("#analysis").textContent.match(/needs (.*detour)/)[1]`))
		b.travel(-1)
	}
	if !slices.Equal(needs, []string{"no detour", "1 detour", "2 detour"}) {
		b.t.Errorf("the levels need %q", needs)
	}
}

func TestNoPuzzleRepeatsUntilAllAreSeen(t *testing.T) {
	b := open(t, served)
	const all = 32
	b.visit("?size=3&pieces=2&level=expert")
	var seen []string
	for i := range all + 1 {
		b.click("#next")
		p := b.parameter("p")
		if slices.Contains(seen, p) != (i == all) || i > 0 && p == seen[i-1] {
			b.t.Fatalf("%s follows %q", p, seen)
		}
		if seen = append(seen, p); i == all/2 {
			// Neither a new page nor the end of another round forgets this one.
			b.visit("?size=2&pieces=1")
			for range 12 + 1 {
				b.click("#next")
			}
			b.visit("?size=3&pieces=2&level=expert")
		}
	}
}

func TestFigures(t *testing.T) {
	onBoth(t, func(b tab) {
		b.visit(sample + "&size=4&pieces=3")
		b.click("#to-figures")
		b.set("#size", "6")
		b.shows("#summary", "6×6 with 4 pieces, exit 1,1Starts657,744Unsolvable0Longest win34")
		b.shows(".chart .tick:last-of-type", "K")
		b.set("#exit", "3,3")
		b.holds(`$$(".chart").every((chart) => chart.parentElement.textContent.includes("exit 3,3"))`)
		b.reload()
		b.at("?view=figures&size=6&exit=3,3")
		b.set("#size", "2")
		b.shows("#summary", "2×2 with 1 piece, exit 1,1")
		b.click("#to-play", "#next")
		b.shows("#puzzle a", "4×4, 3 pieces")

		b.visit("?view=figures&size=8&pieces=6&exit=1,2")
		b.shows("#trouble", "8×8 with 6 pieces, exit 1,2, is not built")
		b.visit("?view=figures&exit=7,7")
		b.shows("#trouble", "Exit")
	})
}

func TestFiguresOfAnExitThatIsNotBuilt(t *testing.T) {
	b := open(t, served)
	build := func(exit game.Cell) {
		_, err := builder.Build(t.Context(), b.database, builder.Options{Tables: []store.Table{store.TableFor(7, 2, exit)}})
		fixture.Check(t, err)
	}
	build(game.At(1, 2))
	b.visit("?view=figures&size=7&pieces=2")
	b.shows("#summary", "exit 1,2")
	b.visit("?view=figures&size=7&pieces=2&exit=1,1")
	b.shows("#trouble", "7×7 with 2 pieces, exit 1,1, is not built")
	b.shows("#trouble code", "--size 7 --pieces 2 --exit 1,1")
	b.holds(`!$("#summary") && $("#exit").value === "1,1"`)
	build(game.At(1, 1))
	b.await(`$("#summary")?.textContent`, "exit 1,1")
	b.await(`$$("#exit option:enabled").length`, "2")
	b.set("#exit", "1,2")
	b.holds(`$("#exit").options.length === 2`)
}

func TestEachViewGivesTheCommandForMoreTablesAndShowsThemOnceBuilt(t *testing.T) {
	b := open(t, served)
	build := func(size, pieces int) {
		_, err := builder.Build(t.Context(), b.database, builder.Options{Tables: store.Tables(size, size, pieces)})
		fixture.Check(t, err)
	}
	b.visit("?view=puzzles&size=8&pieces=9")
	b.holds(`$("#searched") && !$("code")`)
	b.visit("?view=puzzles&size=4&pieces=6")
	b.shows("#searched code", "exitgrid build --size 4 --pieces 6")
	build(4, 6)
	b.await(`$("#gallery") && $("#gallery-title").textContent`, "4×4 with 6 pieces")

	b.click("#to-figures")
	b.shows("#more code", "exitgrid build --size 2-8 --pieces 5")
	b.set("#pieces", "2")
	b.set("#size", "7")
	b.shows("#trouble code", "--size 7 --pieces 2")
	build(7, 2)
	b.await(`$("#summary")?.textContent`, "7×7 with 2 pieces")
}

func TestLevelsAreToldInPlainWords(t *testing.T) {
	b := open(t, served)
	for address, want := range map[string]string{
		"size=4&level=easy":   "easy needs at most 1 detour.",
		"size=4&level=medium": "medium needs 2 or 3 detours.",
		"pieces=2&level=easy": "easy needs no detour.",
		"size=8&pieces=9":     "medium needs 3 to 5 detours.",
	} {
		b.visit("?view=puzzles&" + address)
		b.shows("#difficulty", want)
	}
}

func TestTheSheet(t *testing.T) {
	b := open(t, served)
	var sheets []string
	isFresh := func() {
		b.t.Helper()
		if sheets = append(sheets, b.text("#answers ol")); slices.Index(sheets, b.text("#answers ol")) < len(sheets)-1 {
			b.t.Errorf("sheet %d is an earlier one", len(sheets))
		}
	}
	b.visit("?view=puzzles&size=4&level=easy")
	b.click("#to-sheet")
	b.holds(`$$("#answers li").every((e) => /, [01] detour/.test(e.textContent))`)
	isFresh()
	b.reload()
	b.shows("#answers", sheets[0])
	b.click("#shuffle")
	isFresh()
	b.set("#count", "3")
	b.travel(-1)
	b.shows("#answers", sheets[1])
	b.travel(-1)
	b.shows("#answers", sheets[0])
	b.holds(`$("#sheet-address").textContent.endsWith(" " + location.href) && !$("#sheet-address").closest(".unprinted")`)
	b.shows("#questions h2", "sheet "+b.parameter("seed"))
	b.click("#to-puzzles", "#to-sheet")
	isFresh()
	for range 2 {
		b.visit("?view=sheet&level=expert")
		b.holds(`$$("#answers li").every((e) => /, [6-9] detours/.test(e.textContent))`)
		isFresh()
	}

	evaluate[any](b, `void (document.defaultView.print = () => (document.body.dataset.printed = $$("#questions li").length + " " + $$("#answers li").length))`)
	b.retype("#count", "30")
	b.click("#print")
	b.holds(`document.body.dataset.printed === "30 30"`)

	b.visit("?view=sheet&size=2")
	b.shows("#fewer", "only 2 distinct puzzles")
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
