package browser

import (
	"strconv"
	"strings"
	"testing"

	"github.com/exitgrid/exitgrid/internal/dev/fixture"
)

func TestTheEditorLosesNoWork(t *testing.T) {
	b := open(t, served)
	b.visit("?view=own")
	b.click("#setup-clear")
	b.set("#setup-size", "4")
	b.doubleClick(cell(4, 4))
	b.shows("#draft-status", "xooo/oooo/oooo/ooo1")
	b.click(cell(4, 3))
	b.shows("#draft-status", "1 and 2 are adjacent")
	b.click(cell(4, 3), cell(1, 2), `[data-tool="exit"]`, cell(2, 2))
	b.keys(down + left + enter)
	const board = "o2oo/oxoo/3ooo/ooo1"
	b.shows("#draft-status", board)

	b.set("#setup-size", "2")
	b.at("?view=own&p=o2/ox")
	b.shows("#draft-status", "Pieces 1 and 3 came off the board")
	b.click("#to-play", "#to-own")
	b.reload()
	b.click("#setup-undo")
	b.shows("#setup-size", "4")
	b.click("#setup-done")
	b.at("?p=" + board)
	b.shows("#verdict", "Win in 9 moves")
}

func TestTheEditorTakesKeysAndDrags(t *testing.T) {
	b := open(t, served)
	drafted := func(p string) {
		b.t.Helper()
		b.at("?view=own&p=" + p)
	}
	drag := func(from, to string) {
		b.point("mouse", moveTo(b.centre(from)), press(0), moveTo(b.centre(to)), lift(0))
		b.settle()
	}
	b.visit("?view=own&p=xooo/oooo/oooo/2oo1")
	drag(cell(4, 4), cell(2, 3))
	drafted("xooo/oo1o/oooo/2ooo")
	drag(cell(2, 3), cell(4, 1))
	drafted("xooo/oo2o/oooo/1ooo")
	b.keys("3")
	drafted("xooo/oo2o/oooo/3ooo")
	b.shows("#draft-status", "Piece 1 came off")
	b.keys(deleteKey + down + "x")
	drafted("oooo/oo2o/oooo/xooo")
	b.set("#setup-size", "3")
	b.shows("#draft-status", "The exit moved to row 3, column 1")
	b.keys("zzZ")
	drafted("xooo/oo2o/oooo/3ooo")
}

func TestAnEditorsLinkGivesItsBoard(t *testing.T) {
	b := open(t, served)
	b.visit("?view=own")
	b.click(cell(3, 1))
	const edited = "x2o/ooo/3o1"
	b.at("?view=own&p=" + edited)
	b.visit("?view=own&p=xo/o1")
	b.shows("#draft-status", "won in 2 moves. xo/o1")
	b.click("#setup-undo")
	b.shows("#draft-status", edited)
	b.visit("?view=own&p=hello")
	b.shows("#draft-status", "p=hello was left out")

	// The editor does not give a puzzle away.
	b.visit(sample + "&values=off")
	b.click("#edit-copy")
	b.holds(`!/in \d+ moves|★/.test($("#setup").textContent) && !$("#line")`)
}

func TestWhatIsSaidOfPastedTextFollowsIt(t *testing.T) {
	b := open(t, served)
	b.visit("")
	b.paste("x2o/ooo/oo1\nx2o/o?o/oo1")
	b.shows("#excerpt .alarm", "o?o")
	b.set("#pasted", "x2o/ooo/oo1\nx2o/ooo/oo1")
	b.shows("#status", "Read 2 cases")
	b.holds(`!$("#excerpt")`)
	b.retype("#pasted", "xo/o1")
	b.shows("#status", "Read 1 case.")
	b.click("#good-cases")
	b.at("?p=xo/o1")
	b.click("#to-own")
	b.set("#pasted", "")
	b.holds(`!$("#status").textContent && !$("#good-cases")`)
}

func TestEveryPastedCaseCanBeReached(t *testing.T) {
	cases := fixture.Answers(t, "contest")
	onBoth(t, func(b tab) {
		atCase := func(number int) {
			b.t.Helper()
			b.at("?p=" + cases[number-1].Position.String() + "&case=" + strconv.Itoa(number))
			b.holds(`$("#case").value === "` + strconv.Itoa(number) + `"`)
		}
		b.visit("")
		b.paste(string(fixture.Read(b.t, fixture.Path(b.t, "data/answers/contest.in"))))
		atCase(1)
		b.retype("#case", "150"+enter)
		atCase(150)
		b.keys(down)
		atCase(149)
		b.retype("#case", "99999"+enter)
		atCase(len(cases))
		b.click("#previous-case")
		b.keys("ppn")
		b.reload()
		atCase(len(cases) - 2)
		b.click("#next")
		b.holds(`!$("#case")`)
		b.travel(-1)
		atCase(len(cases) - 2)
	})
}

func TestPastedFaults(t *testing.T) {
	onBoth(t, func(b tab) {
		b.visit("")
		b.paste("x1/oo\n" + strings.Repeat("ooooooo/", 6) + "xooooo1")
		b.click("#next-case")
		b.shows("#verdict", "Win in 6 moves")
		b.shows("#case", "2")
		b.travel(-1)
		b.shows("#verdict", "Win in 1 move")
		b.shows("#case", "1")

		b.paste(strings.Repeat("3 2\nx2o\nooo\noo1\n\n", 40) + "3 2\nx2o\no?o\noo1\n")
		b.shows("#excerpt .alarm", "203o?o")
		b.click("#show-line")
		b.holds(`(({value, selectionStart, selectionEnd, scrollTop}) => value.slice(selectionStart, selectionEnd) === "o?o" && scrollTop > 0)($("#pasted"))`)
		b.click("#good-cases")
		b.shows("#cases", "of 40")

		b.paste("x2o\nooo\noo1")
		b.at(sample)

		b.paste("<img src=x onerror=alert(1)>")
		b.shows("#paste", "<img src=x")
		b.holds(`!$("main img")`)
		b.paste("<b>Title</b>\n２\n3 1\nX . .\n. . .\n. . 1\nxo1/o2o/3oo")
		b.shows("#status", "<b>Title</b>")
		b.holds(`!$("main b")`)
	})
}

func TestAPressOfAPiecePicksItUpUnlessAToolWasChosen(t *testing.T) {
	b := open(t, served)
	b.visit("?view=own&p=" + ninePieces)
	b.click(cell(5, 5))
	b.shows("#draft-status", "All nine pieces")
	b.click(cell(1, 3))
	b.at("?view=own&p=" + ninePieces)
	b.click(cell(5, 5))
	b.at("?view=own&p=xooo2/o3o4o/5o6o7/o8o9o/oooo1")

	b.visit("?view=own&p=xo2/ooo/3o1")
	b.click(`[data-tool="2"]`, cell(3, 1))
	b.at("?view=own&p=xo3/ooo/2o1")
	b.click(`[data-tool="4"]`, cell(3, 1)) // which was offered already
	b.at("?view=own&p=xo3/ooo/4o1")
	b.shows("#draft-status", "Piece 2 came off")
}

func TestKeysOnTheCardForPastingLeaveTheEditorAlone(t *testing.T) {
	b := open(t, served)
	b.visit("?view=own")
	b.click(cell(3, 1))
	const edited = "?view=own&p=x2o/ooo/3o1"
	b.retype("#pasted", "xo/o1"+tabKey+backspace+deleteKey+"5xz")
	b.holds(`document.activeElement.id === "load"`)
	b.at(edited)
	b.click("#paste h2")
	b.keys(backspace)
	b.at(edited)
}

func TestAPastedLinkIsFollowed(t *testing.T) {
	b := open(t, served)
	b.visit("?p=xo/o1")
	const game = sample + "&moves=1L1L&values=off"
	for _, link := range []string{b.url + game, "Try this (" + b.url + game + ").\n", strings.ReplaceAll(game, "/", "%2F")} {
		b.paste(link)
		b.at(game)
		b.shows("#made", "2")
	}
	b.paste(b.url + "?view=sheet&seed=7")
	b.at("?view=sheet&seed=7")
	b.visit("?p=hello")
	b.retype("#mend-p", game+enter)
	b.at(game)
}

func TestALateFaultOfALongLineIsInSight(t *testing.T) {
	b := open(t, served)
	b.visit("")
	good := strings.Repeat("3 2 x2o ooo oo1 ", 500)
	b.paste(good + "3 2 x2o o?o oo1")
	b.shows("#excerpt mark", "?")
	b.holds(`$("#excerpt .alarm").textContent.length < 80`)
	b.click("#show-line")
	b.holds(`(({scrollLeft, clientWidth, scrollWidth}) => scrollLeft + clientWidth > scrollWidth - 20)($("#pasted"))`)

	// This error quotes nothing.
	b.paste(good[:160] + "3 2 x21 ooo ooo")
	b.shows("#excerpt .alarm", "x21 ooo ooo")
}

func TestCancellingAReadingIsToldInItsOwnCard(t *testing.T) {
	b := open(t, served)
	b.visit("?view=own")
	b.set("#pasted", "xo/o1")
	b.hold(t)
	b.strike("#load")
	b.cancel()
	b.shows("#paste #status", "Cancelled")
	b.shows("#draft-status", "It can be won in 7 moves")
	b.holds(`!$("#setup").textContent.includes("Cancelled")`)
}
