package browser

import (
	"cmp"
	"flag"
	"fmt"
	"math/rand/v2"
	"net/url"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/exitgrid/exitgrid/game"
	"github.com/exitgrid/exitgrid/guided"
	"github.com/exitgrid/exitgrid/internal/app/oracle"
	"github.com/exitgrid/exitgrid/internal/dev/fixture"
	"github.com/exitgrid/exitgrid/query"
	"github.com/exitgrid/exitgrid/solver"
	"github.com/exitgrid/exitgrid/store"
)

var (
	walkSeed  = flag.Uint64("walk-seed", 1, "the seed of the random walk")
	walkSteps = flag.Int("walk-steps", 80, "how many actions the random walk takes")
)

func TestAfterEveryActionOfARandomWalkThePageAgreesWithItself(t *testing.T) {
	cases := []string{"x2o/ooo/oo1", ninePieces, "xo1/o2o/3oo", "ooo3ooo/oo2x1oo/ooo4ooo/ooooooo/ooooooo/ooooooo/ooooooo", "x1/oo", "xo3o/o4o5/1o6o/o2oo", "(7)oo/ooo/oo4"}
	// The walk's own answers are from other tables than the page's, and from searches that remember nothing.
	db := fixture.Open(t, fixture.Build(t, store.Tables(game.MinSize, 7, game.ContestPieces)...))
	onBoth(t, func(b tab) {
		by := oracle.BySearch(t.Context(), &solver.Solver{Bound: guided.Bound(db, game.ContestPieces, 0)}, func(game.Position) {})
		w := walker{b, rand.New(rand.NewPCG(*walkSeed, uint64(len(b.t.Name()))))}
		b.visit("?size=4&pieces=6&level=easy")
		b.paste(strings.Join(cases, "\n"))
		var trail []string
		for range *walkSteps {
			w.seedThePage()
			trail = append(trail, w.act())
			if faults := b.look().faults(b.t, by, cases); len(faults) > 0 {
				b.t.Fatalf("after %q:\n%s", trail, strings.Join(faults, "\n"))
			}
		}
	})
}

type walker struct {
	tab
	chance *rand.Rand
}

// seedThePage fixes the page's next seeds, so that a walk can be repeated.
func (w walker) seedThePage() {
	evaluate[any](w.tab, "void (document.defaultView.Math.random = () => arguments[0])", w.chance.Float64())
}

// act does something that a user could do now, and says what.
func (w walker) act() string {
	w.t.Helper()
	clickOne := func(selector string) string {
		count := evaluate[int](w.tab, "$$(arguments[0]).length", selector)
		if count == 0 {
			selector, count = "nav a", 1
		}
		name := evaluate[string](w.tab, `$$(arguments[0]).map((e, i) => (e.toggleAttribute("data-walk", i === arguments[1]), e.id || e.dataset.move || e.textContent))[arguments[1]]`,
			selector, w.chance.IntN(count))
		w.click(":is(" + selector + ")[data-walk]")
		return name
	}
	switch roll := w.chance.IntN(20); {
	case roll < 5:
		return clickOne("#board .move, #board button.piece:not(.gone), #options button")
	case roll < 8:
		keys := []string{up, down, left, right, "1", "2", "3", "6", "n", "z", "y", "h", "n", "p"}
		typed := keys[w.chance.IntN(len(keys))] + keys[w.chance.IntN(len(keys))] + keys[w.chance.IntN(4)]
		w.keys(typed)
		return typed
	case roll < 12:
		return clickOne("#controls button:not(#autoplay), #values, #cases button")
	case roll < 13 && w.text("#autoplay") != "":
		w.click("#autoplay")
		w.keys("1") // pauses it
		return "best line"
	case roll < 15:
		return clickOne("#next, #win button, #random, #gallery a, #good-cases, #setup-done")
	case roll < 16:
		return clickOne("nav a:not(#to-play)")
	case roll < 17:
		w.reload()
		return "reload"
	case evaluate[bool](w.tab, "globalThis.navigation?.canGoBack"): // Back stays within the page
		w.travel(-1)
		return "back"
	}
	return clickOne("#good-cases, #to-own")
}

// A sight is what the page shows at one moment.
type sight struct {
	Address, Tab string
	Texts        map[string]string // by id
	Values       bool
	Pieces       map[string][2]int // where each is seen, by its number
	Exit         [2]int
	Arrows, List map[string]string // each move's value
}

func (b tab) look() sight {
	b.t.Helper()
	return evaluate[sight](b, `(() => {
		const board = $("#board")?.getBoundingClientRect(), size = Math.sqrt($$("#board .cell").length);
		const cellOf = (e) => {
			const box = e.getBoundingClientRect();
			return [(box.y + box.height / 2 - board.y) / board.height, (box.x + box.width / 2 - board.x) / board.width].map((share) => Math.ceil(share * size));
		};
		return {
			address: location.search.slice(1),
			tab: $("nav [aria-current]").id,
			texts: Object.fromEntries($$("#verdict, #status, #made, #par, #wasted, #line, #case, #win").map((e) => [e.id, e.value ?? e.textContent])),
			values: $("#values")?.checked,
			pieces: Object.fromEntries($$("#board .piece:not(.gone)").map((e) => [e.textContent, cellOf(e)])),
			exit: board && cellOf($("#board .exit")),
			arrows: Object.fromEntries($$("#board .move:not(.blocked)").map((e) => [e.dataset.move, e.textContent])),
			list: Object.fromEntries($$("#options button").map((e) => [e.dataset.move, e.textContent.slice(3)])),
		};
	})()`)
}

func parseMoves(t *testing.T, text string) (moves []game.Move) {
	for written := range slices.Chunk([]byte(strings.ReplaceAll(text, " ", "")), 2) {
		var move game.Move
		fixture.Check(t, move.UnmarshalText(written))
		moves = append(moves, move)
	}
	return moves
}

func valueText(o query.Option, before int, shown bool) string {
	switch {
	case !shown:
		return ""
	case o.Distance < 0:
		return "∞"
	case o.Distance < before:
		return fmt.Sprint(o.Distance, "★")
	}
	return strconv.Itoa(o.Distance)
}

// faults plays the address's game by the rules, and returns where the page differs.
func (s sight) faults(t *testing.T, by oracle.Oracle, cases []string) (faults []string) {
	same := func(what string, got, want any) {
		if fmt.Sprint(got) != fmt.Sprint(want) {
			faults = append(faults, fmt.Sprintf("at ?%s, %s: %v; want %v", s.Address, what, got, want))
		}
	}
	address, err := url.ParseQuery(s.Address)
	fixture.Check(t, err)
	same("the tab", s.Tab, "to-"+cmp.Or(address.Get("view"), "play"))
	if address.Has("view") {
		same("the pieces", len(s.Pieces), 0)
		return faults
	}

	p, made, last := fixture.Position(t, address.Get("p")), 0, game.Move{}
	par, err := by.Distance(p)
	fixture.Check(t, err)
	for _, last = range parseMoves(t, address.Get("moves")) {
		p, err = p.Play(last)
		fixture.Check(t, err)
		made++
	}
	distance, err := by.Distance(p)
	fixture.Check(t, err)
	values := address.Get("values") != "off"
	pieces, legal := map[string][2]int{}, map[string]string{}
	for i := range p.Pieces() {
		pieces[strconv.Itoa(p.Label(i))] = [2]int{p.Cell(i).Row(), p.Cell(i).Column()}
	}
	options, err := by.Options(p)
	fixture.Check(t, err)
	for _, o := range options {
		legal[o.Move.String()] = valueText(o, distance, values)
	}
	same("the pieces", s.Pieces, pieces)
	same("the exit", s.Exit, [2]int{p.Exit().Row(), p.Exit().Column()})
	same("the arrows", s.Arrows, legal)
	same("the legal moves", s.List, s.Arrows)

	verdict, wasted := "Your move", "–"
	switch {
	case distance < 0:
		verdict = "No way to win"
	case distance == 0:
		verdict, wasted = "Solved", strconv.Itoa(made-par)
	case values:
		verdict, wasted = fmt.Sprintf("Win in %d move", distance), strconv.Itoa(made+distance-par)
		fixture.Replays(t, query.Case{Position: p, Distance: distance}, parseMoves(t, s.Texts["line"]))
	}
	same("the switch", s.Values, values)
	same("the verdict", strings.TrimSuffix(s.Texts["verdict"], "s"), verdict)
	same("the score", []string{s.Texts["made"], s.Texts["par"], s.Texts["wasted"]}, []any{made, strings.Replace(strconv.Itoa(par), "-1", "none", 1), wasted})
	same("whether it shows a line", s.Texts["line"] != "", values && distance > 0)
	same("whether it shows a win", s.Texts["win"] != "", distance == 0)
	same("the case", s.Texts["case"], address.Get("case"))
	if number, err := strconv.Atoi(s.Texts["case"]); err == nil {
		same("the case's start", address.Get("p"), cases[number-1])
	}

	status := s.Texts["status"]
	for pattern, want := range map[string]any{
		`(\d+) moves? to go`: strings.TrimSuffix(strings.TrimPrefix(verdict, "Win in "), " move"),
		`Solved in (\d+)`:    made,
		`Moved piece (\d)`:   last.Piece,
		`Piece (\d) is out`:  last.Piece,
	} {
		if found := regexp.MustCompile(pattern).FindStringSubmatch(status); found != nil {
			same("the message "+status, found[1], want)
		}
	}
	same("whether the message tells of a win", strings.HasPrefix(status, "Solved"), distance == 0)
	return faults
}
