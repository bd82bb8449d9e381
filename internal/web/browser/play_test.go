package browser

import "testing"

const (
	sample = "?p=x2o/ooo/oo1"
	// longest is so long that its best line outlasts any test that interrupts it.
	longest = "?p=xooooo/oooooo/oooooo/ooooo3/oooo1o/ooo4o2"
)

func TestPlayToAWin(t *testing.T) {
	onBoth(t, func(b tab) {
		b.visit("")
		b.shows("#verdict", "Win in 7 moves")
		b.shows("#status", "in the fewest moves")
		b.shows(arrow("2R"), "6★")
		b.click(arrow("1L"))
		b.keys(up)
		b.shows("#status", "Blocked by piece 2")
		b.shows(".blocker", "2")
		b.keys(left + up + "2" + right) // faster than the replies
		b.at(sample + "&moves=1L1L1U2R")
		b.click(arrow("1U"))
		b.shows("#status", "Piece 1 is out")
		b.click(arrow("2L"), `#options [data-move="2L"]`)
		b.shows("#status", "Solved in 7 moves. There is no better way")
		b.shows("#win", "Perfect")
		b.click("#win-next")
		b.shows("#verdict", "Your move")
		b.holds(`$$("#board .cell").length === 25 && !$("#win")`)
	})
}

func TestPlayByKeysAfterAButton(t *testing.T) {
	b := open(t, served)
	b.visit(sample + "&moves=1U")
	b.click("#hint")
	b.holds(`$(".hinted").dataset.move === "1D"`)
	b.keys(down)
	b.click("#undo")
	b.keys(down + "zzy")
	b.at(sample + "&moves=1U")
	b.click("#autoplay")
	b.await(`$("#status").textContent`, "Solved in 9 moves, but there is a better way: 7")
	b.shows("#wasted", "2")
}

func TestPlayInterruptsTheBestLine(t *testing.T) {
	b := open(t, served)
	paused := func() (moves string) {
		b.shows("#autoplay", "Best line")
		return b.parameter("moves")
	}
	b.visit(longest)
	b.strike("#autoplay")
	b.await(`$("#made").textContent > 0`, "true")
	b.keys("4")
	before, move := paused(), evaluate[string](b, `$("#board .move[data-move^='4']:not(.blocked)").dataset.move`)
	b.keys(arrowKeys[move[1:]])
	b.at(longest + "&moves=" + before + move + "&watched=yes")

	// Whatever is under the pointer when it goes down is still there when it comes up.
	b.strike("#autoplay")
	b.shows("#autoplay", "Pause")
	b.point("mouse", moveTo(b.centre("#board .exit")), press(0))
	b.settle()
	before = paused()
	b.point("mouse", lift(0))
	move = evaluate[string](b, `$("#board .move:not(.blocked)").dataset.move`)
	b.click(arrow(move))
	b.at(longest + "&moves=" + before + move + "&watched=yes")
}

var arrowKeys = map[string]string{"U": up, "D": down, "L": left, "R": right}

func TestPlaySaysWhatWasJustDone(t *testing.T) {
	b := open(t, served)
	b.visit(sample)
	b.keys(left + left + up)
	b.click("#undo")
	b.shows("#status", "Move undone: piece 1 up. 5 moves to go")
	b.click("#values")
	b.shows("#status", "Move undone")
	b.reload()
	b.shows("#status", "The last move was piece 1 left")
	b.click("#redo")
	b.shows("#status", "Moved piece 1 up")
	b.click("#restart")
	b.shows("#status", "Every move is undone")
}

func TestPlayMovesThePieceThatHasTheFocus(t *testing.T) {
	b := open(t, served)
	const start = "?p=xooo/oooo/ooo1/o2oo"
	b.visit(start)
	b.click(piece(1))
	b.keys(tabKey + left)
	b.at(start + "&moves=2L")
	b.keys("1" + up)
	b.holds(`document.activeElement.dataset.piece === "1"`)
	evaluate[any](b, `$('#options [data-move="2U"]').focus()`)
	b.keys(right)
	b.at(start + "&moves=2L1U2R")
}

func TestNothingPrintsOverTheExitsWord(t *testing.T) {
	b := open(t, served)
	const inTheMiddle = `getComputedStyle($("#board .exit"), "::before").marginTop === "0px"`
	b.visit("?p=xoo/ooo/oo1")
	b.holds(inTheMiddle)
	for _, p := range []string{"1x2/ooo/ooo", "1xo/ooo/oo2", "(2)oo/ooo/oo1"} {
		b.visit("?p=" + p)
		b.holds("!(" + inTheMiddle + ")")
	}
}

func TestPlayGivesNoStarsToTheBestLine(t *testing.T) {
	b := open(t, served)
	b.visit(sample + "&moves=1L1L1U2R1U")
	b.click("#autoplay")
	b.await(`$("#verdict").textContent`, "Solved")
	for range 2 {
		b.shows("#win", "End of the line")
		b.holds(`!/★|!/.test($("#win").textContent + $("#status").textContent)`)
		b.keys("zy")
		b.reload()
	}
	b.click("#again")
	b.keys(left + left + up + "2" + right + "1" + up + left + left)
	b.shows("#win", "★★★Perfect")
}

func TestPlayMakesEachMoveThatIsClickedAndNoOther(t *testing.T) {
	b := open(t, served)
	b.visit(sample)
	b.doubleClick(`#options [data-move="1L"]`)
	b.at(sample + "&moves=1L1L")
	b.visit(sample + "&moves=1L")
	b.doubleClick(`#options [data-move="1L"]`) // which the first click makes illegal
	b.at(sample + "&moves=1L1L")
	b.doubleClick(arrow("1U"))
	b.at(sample + "&moves=1L1L1U")
}

func TestADoubleClickOrTapLeadsOnOnce(t *testing.T) {
	onlyChromium(t)
	b := open(t, served)
	const entries = "navigation.entries().length"
	b.emulate(390, 700, "light")
	b.visit("")
	b.doubleClick("#next")
	b.holds(entries + " === 2")
	// A phone may give both taps a count of one. The second waits for the page to answer the first.
	evaluate[any](b, `new Promise((done) => {
		const tap = () => [new PointerEvent("pointerdown", {bubbles: true, pointerType: "touch"}), new MouseEvent("click", {bubbles: true, detail: 1})];
		const [first, second] = [tap(), tap()];
		navigation.addEventListener("currententrychange", () => setTimeout(() => done(second.forEach((e) => $("#next").dispatchEvent(e)))), {once: true});
		first.forEach((e) => $("#next").dispatchEvent(e));
	})`)
	b.settle()
	b.holds(entries + " === 3")
	b.click("#to-puzzles")
	b.doubleClick("#gallery a")
	b.holds(entries + ` === 5 && $("#made").textContent === "0"`)
}

func TestDrag(t *testing.T) {
	b := open(t, served)
	const start = "?p=xooo/oooo/oooo/2oo1"
	b.visit(start)
	from, next := b.centre(piece(1)), b.centre(arrow("1U"))
	step := from.Y - next.Y
	held := point{from.X - step/4, from.Y - step*3/2}
	b.point("mouse", moveTo(from), press(0), moveTo(next), moveTo(held))
	b.settle()
	if at := b.centre(piece(1)); max(at.X-held.X, held.X-at.X, at.Y-held.Y, held.Y-at.Y) > 2 {
		b.t.Errorf("the piece is at %v, and the pointer at %v", at, held)
	}
	b.point("mouse", moveTo(point{from.X, from.Y - 2*step}), lift(0))
	b.settle()
	b.at(start + "&moves=1U1U")

	from = b.centre(piece(2))
	b.point("mouse", moveTo(from), press(0), moveTo(point{from.X + step, from.Y - step}), lift(0))
	b.settle()
	b.shows("#status", "along its row or its column")
	if at := b.centre(piece(2)); at != from {
		b.t.Errorf("the piece was left at %v, not %v", at, from)
	}
}

func TestDragNeedsTheMainButton(t *testing.T) {
	if *browserName == "webkit" {
		t.Skip("its driver does not release the other buttons")
	}
	b := open(t, served)
	b.visit(sample)
	b.point("mouse", moveTo(b.centre(piece(1))), press(1), moveTo(b.centre(arrow("1L"))), lift(1))
	b.settle()
	b.at(sample)
}

func TestDragByTouch(t *testing.T) {
	onlyChromium(t)
	b := open(t, served)
	b.emulate(390, 700, "light")
	b.visit(sample)
	b.point("touch", moveTo(b.centre(piece(1))), press(0), moveTo(b.centre(arrow("1L"))), lift(0))
	b.await("location.search", "moves=1L")
}

func TestHistoryHasAnEntryForEachBoardAndView(t *testing.T) {
	b := open(t, served)
	b.visit("?p=xo/o1")
	b.paste("x2o/ooo/oo1")
	b.keys(left + left + up + "zzy")
	b.click("#to-puzzles", "#to-sheet")
	b.travel(-1)
	b.at("?view=puzzles")
	b.travel(-1)
	b.at(sample + "&moves=1L1L")
	b.click("#redo", "#restart", "#redo")
	b.travel(-1)
	b.at("?view=own&p=xo/o1")
	b.travel(-1)
	b.at("?p=xo/o1")
	b.travel(2)
	b.at(sample + "&moves=1L")

	// Going back to a view takes no move from the game.
	b.click("#to-figures", "#to-play", arrow("1L"))
	b.travel(-1)
	b.click("#to-play")
	b.at(sample + "&moves=1L1L")
}

func TestHistoryKeepsValuesHiddenAndThePuzzleSettings(t *testing.T) {
	b := open(t, served)
	b.visit("")
	b.paste("x2o/ooo/oo1\nxo/o1")
	b.keys("n")
	b.click("#values")
	b.travel(-1)
	b.at(sample + "&values=off&case=1")
	b.shows("#verdict", "Your move")
	b.click("#to-puzzles")
	b.set("#size", "6")
	b.travel(-1)
	b.at(sample + "&values=off&case=1&size=6")
}

func TestHistoryCatchesUpWithMoreMovesThanABrowserAllows(t *testing.T) {
	b := open(t, served, "Throttling navigation")
	b.visit(sample)
	b.keys(left + right)
	evaluate[any](b, `Array.from({length: 501}, (_, i) => dispatchEvent(new KeyboardEvent("keydown", {key: "zy"[i % 2]}))).length`)
	b.settle()
	b.shows("#made", "1")
	b.await(`location.search.endsWith("&moves=1L")`, "true")
}

func TestReloadAndLinksKeepTheGameAndItsHiddenValues(t *testing.T) {
	b := open(t, served)
	hidden := func() {
		b.t.Helper()
		b.shows("#verdict", "Your move")
		b.holds(`!$("#values").checked && !$("#line") && !/to go|wastes/.test($("#status").textContent)`)
		b.holds(`$$(".move, #options button").every((e) => !/★|left,|moves? left|\d\d|∞/.test(e.textContent + " " + e.title))`)
	}
	b.visit("?p=(7)oo/ooo/oo4")
	b.click(arrow("4L"), arrow("4R"))
	b.shows("#status", "8 moves to go")
	b.click("#values")
	hidden()
	b.reload()
	hidden()
	b.click("#undo")
	hidden()
	b.click("#redo")
	b.at("?p=(7)oo/ooo/oo4&moves=4L4R&values=off")
	b.visit(sample + "&moves=1U1D&values=off")
	hidden()
	b.click("#values")
	b.shows("#wasted", "2")
}

func TestALinkThatCannotBePlayedSaysWhyAndOffersAWayOn(t *testing.T) {
	b := open(t, served)
	for address, want := range map[string]string{
		"?p=x12/ooo/ooo":       "1 and 2 are adjacent",
		"?p=hello":             "A position is its rows",
		sample + "&moves=1L1U": "Move 2",
	} {
		b.visit(address)
		b.shows("#problem", want)
		b.at(address)
		b.holds(`!$("#board") && !$("#score")`)
	}
	b.visit(sample + "&size=12&level=%3Cb%3E")
	b.shows("#status", "size=12 was left out: it must be one of 2, 3, 4, 5, 6, 7, 8. The link's level=<b> was")
	b.visit("?p=hello")
	b.shows("#mend-p", "hello")
	b.retype("#mend-p", "x1/oo"+enter)
	b.shows("#verdict", "Win in 1 move")

	for address, want := range map[string]string{"?p=xo/oo": "An empty board", "?p=xo1/o2o/3oo": "No way to win"} {
		b.visit(address)
		b.shows("#verdict", want)
		b.holds(`!$("main [aria-disabled]") && !/Solved|first/.test($("#status").textContent)`)
		b.click("#edit")
		b.shows("#draft-status", address[len("?p="):])
	}
}

func TestALinkSurvivesThePunctuationOfItsSentence(t *testing.T) {
	b := open(t, served)
	for link, want := range map[string]string{
		sample + "&values=off.":   sample + "&values=off",
		sample + "&moves=1L),":    sample + "&moves=1L",
		sample + "%E3%80%82":      sample,
		"?p=1oo/ooo/oo(2)).":      "?p=1oo/ooo/oo(2)",
		"?p=x2./.../1..":          "?p=x2./.../1..",
		sample + "&values=hidden": sample + "&values=off",
	} {
		b.visit(link)
		b.at(want)
		b.holds(`$("#board")`)
	}
}

func TestPlayGivesStarsForOnesOwnMovesAlone(t *testing.T) {
	b := open(t, served)
	const lastTwoLeft = sample + "&moves=1L1L1U2R1U"
	b.visit(lastTwoLeft)
	b.click("#autoplay")
	b.await(`$("#verdict").textContent`, "Solved")
	b.settle()
	b.click("#again")
	b.at(sample)
	b.reload()
	b.keys("yyyyy")
	b.at(lastTwoLeft)
	b.keys("yy")
	b.shows("#win", "End of the line")

	// The same moves count, when they are made by hand.
	b.keys("zz" + left)
	b.at(lastTwoLeft + "2L")
	b.keys(left)
	b.shows("#win", "★★★Perfect")

	// A link does not tell which moves were watched, so it may be any.
	b.visit(sample + "&moves=1U1D1L1L1U2R1U2L2L&watched=yes")
	b.keys("zz" + left + left)
	b.shows("#win", "End of the line")
}

func TestLatencyChangesNoOutcome(t *testing.T) {
	b := open(t, served)
	// late has every reply to some actions wait until all of them are taken.
	late := func(address string, actions func()) {
		b.visit(address)
		release := b.hold(t)
		actions()
		release()
	}
	late(sample, func() {
		b.point("mouse", moveTo(b.centre(arrow("1L"))), press(0), lift(0), press(0), lift(0))
	})
	b.settle()
	b.at(sample + "&moves=1L")

	late(sample, func() {
		b.strikeKeys(left + left + up)
		b.strike("#autoplay")
	})
	b.await(`$("#verdict").textContent`, "Solved")
	b.shows("#status", "Solved in 7 moves")

	late(sample, func() {
		b.strikeKeys(left + left)
		b.strike("#undo") // which does not yet look enabled
		b.strike("#hint")
	})
	b.await(`$("#status").textContent`, "Hint: move piece")
	b.at(sample + "&moves=1L")

	// A drag is made once though the piece jumps back, and another piece stays in the hand.
	var to point
	late(sample, func() {
		for range 2 {
			b.point("mouse", moveTo(b.centre(piece(1))), press(0), moveTo(b.centre(arrow("1L"))), lift(0))
		}
		to = b.centre(arrow("2R"))
		b.point("mouse", moveTo(b.centre(piece(2))), press(0))
	})
	b.settle()
	b.point("mouse", moveTo(to), lift(0))
	b.settle()
	b.at(sample + "&moves=1L2R")
}
