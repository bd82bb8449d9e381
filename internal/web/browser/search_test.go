package browser

import (
	"fmt"
	"testing"

	"github.com/exitgrid/exitgrid/internal/dev/fixture"
	"github.com/exitgrid/exitgrid/query"
)

const (
	// ninePieces is quick to search, and hardBoard takes many seconds.
	ninePieces = "xo1o2/o3o4o/5o6o7/o8o9o/ooooo"
	hardBoard  = "8o5oo3/xooooo/6ooooo/oo9o7o/oooooo/4oo2o1"
)

type knownBoard struct {
	position string
	distance int
}

// roomy has the first board of nine pieces of each size in data/answers/roomy.tsv.
var roomy = []knownBoard{
	{"ooo6o7/ooxooo/o8ooo5/1ooo4o/ooo2oo/3oooo9", 39},
	{"ooo6ooo/ooooooo/4o1oooo/o5ooooo/oo8o9oo/7oooo2o/ooo3oox", 61},
	{"o1oooo9o/2oooooo3/oo5ooooo/ooooxooo/ooo6o7oo/oooooooo/ooooo4oo/8ooooooo", 45},
}

// answers checks the distance, the best line and the best moves that the page shows of a board.
func (b tab) answers(board knownBoard, where string) {
	b.t.Helper()
	b.shows(where, fmt.Sprintf("in %d moves", board.distance))
	line := parseMoves(b.t, b.text("#line"))
	fixture.Replays(b.t, query.Case{Position: fixture.Position(b.t, board.position), Distance: board.distance}, line)
	b.shows(":is(#options, #move-values)", fmt.Sprintf("%v %d★", line[0], board.distance-1))
}

// awaitSearch waits until the page shows a board, and that it is searching.
func (b tab) awaitSearch() {
	b.t.Helper()
	b.await(`$("#board") && getComputedStyle($("#busy")).visibility === "visible" && $("#busy").textContent`, "Searching")
}

// cancel presses Cancel once it shows.
func (b tab) cancel() {
	b.t.Helper()
	b.await(`getComputedStyle($("#busy")).visibility`, "visible")
	b.click("#cancel")
}

func TestPlayTheEditorAndPastedCasesAnswerPastTheTables(t *testing.T) {
	onBoth(t, func(b tab) {
		b.visit("?view=own&p=" + roomy[0].position)
		b.answers(roomy[0], "#draft-status")
		b.set("#setup-size", "8")
		b.shows("#draft-status", "It can be won in")

		b.paste(roomy[1].position + "\n" + roomy[2].position)
		b.answers(roomy[1], "#verdict")
		b.keys("n")
		b.answers(roomy[2], "#verdict")
		b.click("#hint", ".hinted")
		b.shows("#verdict", fmt.Sprintf("Win in %d moves", roomy[2].distance-1))
		b.shows("#wasted", "0")

		b.visit("?p=1o2o/o3o4/5o6o/x7o8")
		b.shows("#verdict", "No way to win")
	})
}

func TestPlayGoesOnDuringASearchWhichCanBeCancelled(t *testing.T) {
	onBoth(t, func(b tab) {
		b.enter("?p=" + hardBoard)
		b.awaitSearch()
		if b.database == "" {
			b.await(`$("#busy").textContent`, "positions so far")
		}
		b.strike(arrow("1U"))
		b.await(`$("#made").textContent`, "1")
		b.awaitSearch()
		b.click("#cancel")
		b.shows("#status", "The search has stopped. Cancelled")
		b.holds(`$("#board") && !$("#line")`)
		b.strike("#retry")
		b.awaitSearch()

		// A search that is left behind does not hold up the next, though they take turns at one solver.
		b.click("#to-puzzles")
		b.set("#size", "6")
		b.set("#pieces", "9")
		b.click("#random")
		b.holds(`$("#par").textContent > 0`)
	})
}

// pastTheTables is won by 1L, and then by each piece's walk to the corner.
const pastTheTables = "?p=x1ooooo/ooooooo/2oooooo/ooooooo/ooooooo/ooooooo/ooooooo"

func TestAHintOrTheBestLineComesWhenTheSearchEnds(t *testing.T) {
	b := open(t, served)
	for control, want := range map[string]string{"#hint": "Hint: move piece", "#autoplay": "Solved in 3 moves"} {
		release := b.holdSearches(t)
		b.enter(pastTheTables)
		b.awaitSearch()
		b.strike(control)
		b.await(`$("#status").textContent`, "will come when the search ends")
		release()
		b.await(`$("#status").textContent`, want)
	}
}

func TestACancelledSearchStaysSoUntilItIsAskedFor(t *testing.T) {
	b := open(t, served)
	release := b.holdSearches(t)
	b.enter(pastTheTables)
	b.cancel()
	// Each of these settles only if it starts no search.
	b.click("#values", arrow("2D"), "#undo", "#to-own", "#values", "#to-play")
	b.keys("h")
	b.shows("#status", "The search has stopped. For the hint, search again.")
	release()
	b.click("#retry")
	b.shows("#status", "Hint: move piece")
}

func TestAWinHasNoGradeUntilTheBestIsKnown(t *testing.T) {
	b := open(t, served)
	release := b.holdSearches(t)
	b.enter(pastTheTables)
	b.awaitSearch()
	b.strikeKeys(left + up + up)
	b.await(`$("#win")?.textContent`, "The best is not known yet")
	b.holds(`!$(".stars")`)
	release()
	b.settle()
	b.shows("#win", "★★★Perfect")
}
