package web

import (
	"encoding/json"
	"fmt"
	"math"
	"math/rand/v2"
	"net/http"
	"net/http/httptest"
	"os"
	"runtime"
	"runtime/debug"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/exitgrid/exitgrid/game"
	"github.com/exitgrid/exitgrid/guided"
	"github.com/exitgrid/exitgrid/internal/app/database"
	"github.com/exitgrid/exitgrid/internal/app/solvers"
	"github.com/exitgrid/exitgrid/internal/dev/fixture"
	"github.com/exitgrid/exitgrid/internal/system/budget"
	"github.com/exitgrid/exitgrid/query"
	"github.com/exitgrid/exitgrid/store"
)

const (
	ninePieces = "xo1o2/o3o4o/5o6o7/o8o9o/ooooo"
	// hardBoard takes many seconds.
	hardBoard = "8o5oo3/xooooo/6ooooo/oo9o7o/oooooo/4oo2o1"
)

func reply[T any](t *testing.T, h http.Handler, request, body string) (value T) {
	t.Helper()
	w := ask(h, request, strings.NewReader(body))
	if w.Code != http.StatusOK {
		t.Fatalf("%s: %d %s", request, w.Code, w.Body)
	}
	fixture.Check(t, json.Unmarshal(w.Body.Bytes(), &value))
	return value
}

func TestSolveGivesTheRepliesOfTablesThatItDoesNotHave(t *testing.T) {
	tables := []store.Table{store.TableFor(4, 6, game.At(1, 2)), store.TableFor(7, 3, game.At(2, 3))}
	withTables, without := newServer(t, fixture.Build(t, tables...)).Handler(), newServer(t, fixture.Build(t, store.Tables(2, 2, 1)...)).Handler()
	db, random := fixture.Open(t, fixture.Build(t, tables...)), rand.New(rand.NewPCG(5, 6))
	cases, err := db.Sample(t.Context(), random, tables[:1], query.Filter{}, 20)
	fixture.Check(t, err)
	for _, c := range append(cases, query.Case{Position: fixture.Position(t, "ooooooo/oox2ooo/oo3oooo/ooooooo/ooooooo/ooooooo/oooooo1")}) {
		moves := ""
		for range 8 {
			parameters := fmt.Sprintf("?p=%v&moves=%s", c.Position, moves)
			want := ask(withTables, "GET /api/v1/play"+parameters, nil).Body.String()
			if got := ask(without, "GET /api/v1/solve"+parameters, nil).Body.String(); got != want || !strings.Contains(got, `"after":{`) {
				t.Fatalf("%s gives\n%swant\n%s", parameters, got, want)
			}
			if legal := reply[struct{ Legal []string }](t, without, "GET /api/v1/play"+parameters, "").Legal; len(legal) > 0 {
				moves += legal[random.IntN(len(legal))]
			}
		}
	}
}

func TestASearchIsBoundedInTimeAndMemoryAndEndsWithItsClient(t *testing.T) {
	s := newServer(t, fixture.Build(t, store.TableFor(6, 5, game.At(1, 2))))
	expect := func(w *httptest.ResponseRecorder, want string) {
		t.Helper()
		if w.Code != http.StatusServiceUnavailable || !strings.Contains(w.Body.String(), want) {
			t.Errorf("%d %s; want %s", w.Code, w.Body, want)
		}
	}
	s.limits.solve = 10 * time.Millisecond
	expect(ask(s.Handler(), "GET /api/v1/solve?p="+hardBoard, nil), "more than 10ms of work; ask again")

	s.limits.solve, s.solvers = time.Hour, solvers.New(1, solvers.Memory{Bound: 1 << 20, Search: 1 << 17})
	expect(ask(s.Handler(), "GET /api/v1/solve?p="+hardBoard, nil), "more memory than it is allowed")

	// With this bound, and all the time and memory that it wants, only the client ends the search.
	s.solvers = solvers.New(1, solvers.Memory{Bound: 1, Search: math.MaxInt64})
	address, _ := listen(t, s)
	client := dial(t, address, "GET /api/v1/solve?p="+hardBoard+" HTTP/1.1\r\nHost: localhost\r\n\r\n")
	fixture.Eventually(t, "the search begins", func() bool { return s.solvers.Idle() == 0 })
	dial(t, address, "GET /api/v1/play?p="+hardBoard+" HTTP/1.1\r\nHost: localhost\r\n\r\n").expect(200, `"legal":[`)
	fixture.Check(t, client.Close())
	fixture.Eventually(t, "the search ends", func() bool { return s.solvers.Idle() == 1 })
}

func TestLongSearchesHoldUpNoLookupPuzzleOrShortSearch(t *testing.T) {
	s := newServer(t, fixture.Build(t, append(store.Tables(5, 5, 5), store.Tables(3, 3, 2)...)...))
	s.limits.solve, s.limits.turn = time.Hour, 0
	// With no memory for their bounds, the long searches outlast the test.
	s.solvers = solvers.NewWithSpares(2, solvers.Memory{Search: 512 << 20})
	address, _ := listen(t, s)
	get := func(request string) client {
		return dial(t, address, "GET /api/v1/"+request+" HTTP/1.1\r\nHost: localhost\r\n\r\n")
	}
	hard := fixture.Position(t, hardBoard)
	for image := range game.Symmetry(4) {
		for range runtime.GOMAXPROCS(0) {
			defer get(fmt.Sprint("solve?p=", image.Position(hard))).Close()
		}
	}
	fixture.Eventually(t, "long searches have every job", func() bool { return s.solvers.Idle() == 0 })
	get("solve?p=x2o/ooo/oo1").expect(200, `"distance":7`)
	get("solve?p="+ninePieces).expect(200, `"distance":48`)
	get("levels?size=5&pieces=4").expect(200, `"tabled":true`)
	get("gallery?size=5&pieces=4").expect(200, `"starts":[{`)
	dial(t, address, post("deal?size=5&pieces=6", 0, "")).expect(200, `"puzzles":[{`)
}

func TestASmallServerHasAQuarterOfItsMemoryForASearch(t *testing.T) {
	defer debug.SetMemoryLimit(debug.SetMemoryLimit(-1))
	tables := database.Find(fixture.Build(t, store.TableFor(6, 5, game.At(2, 2))), nil)
	defer tables.Close()
	s := NewServer(tables, Options{MaxMemory: 128 << 20})
	defer s.Close()
	s.limits.solve = time.Hour
	if got := reply[struct{ Values struct{ Distance int } }](t, s.Handler(), "GET /api/v1/solve?only=distance&p=o6oooo/7xo4oo/o8ooo1/5oo3oo/oooooo/2ooo9o", ""); got.Values.Distance != 53 {
		t.Errorf("the distance is %d", got.Values.Distance)
	}
}

func TestTheTablesThatAServerBuildsAreApartAndDoNotOutliveIt(t *testing.T) {
	path, temporary := fixture.Build(t), t.TempDir()
	for _, variable := range []string{"TMPDIR", "TMP"} {
		t.Setenv(variable, temporary)
	}
	before, s := fixture.Read(t, path), newServer(t, path)
	reply[any](t, s.Handler(), "GET /api/v1/solve?p="+ninePieces, "")
	during, _ := os.ReadDir(temporary)
	s.Close()
	if after, err := os.ReadDir(temporary); err != nil || len(during) != 2 || len(after) != 0 || !slices.Equal(before, fixture.Read(t, path)) {
		t.Errorf("the temporary folder held %v, and then %v, %v; or the database changed", during, after, err)
	}

	s.tables.temporary = database.NewTemporary(budget.Limits{Process: 1})
	defer s.Close()
	if w := ask(s.Handler(), "GET /api/v1/levels?size=8&pieces=5", nil); w.Code != http.StatusServiceUnavailable || !strings.Contains(w.Body.String(), "of memory") {
		t.Errorf("with no memory to build in: %d %s", w.Code, w.Body)
	}
}

type dealt struct {
	Level   string
	Puzzles []struct {
		query.Case
		Moves []game.Move
	}
}

func TestEveryShapeWithAWinHasPuzzlesOfEachOfItsLevels(t *testing.T) {
	h := newServer(t, fixture.Build(t)).Handler()
	for size := game.MinSize; size <= game.MaxSize; size++ {
		for pieces := 1; pieces <= game.MaxOnBoard; pieces++ {
			if size > game.ContestSize && (pieces == guided.Pieces || testing.Short()) {
				continue // Their tables take seconds. The browser's tests deal from them.
			}
			shape := fmt.Sprintf("size=%d&pieces=%d", size, pieces)
			type level struct {
				Name        string
				Least, Most int
			}
			levels := reply[struct{ Levels []level }](t, h, "GET /api/v1/levels?"+shape, "").Levels
			if len(levels) == 0 && pieces <= store.MostPieces(size) {
				if reply[struct{ Longest int }](t, newServer(t, fixture.Build(t, store.Tables(size, size, pieces)...)).Handler(), "GET /api/v1/stats?"+shape, "").Longest > 0 {
					t.Errorf("%s has a win, but no level", shape)
				}
			}
			for i, l := range levels {
				d := reply[dealt](t, h, "POST /api/v1/deal?seed=1&count=2&level="+l.Name+"&"+shape, "")
				if len(d.Puzzles) == 0 || d.Level != l.Name || i > 0 && l.Least != levels[i-1].Most+1 {
					t.Fatalf("%s, %v: %v", shape, l, d)
				}
				for _, p := range d.Puzzles {
					fixture.Replays(t, p.Case, p.Moves)
					if p.Detours() < l.Least || p.Detours() > l.Most || p.Position.Size() != size || p.Position.Pieces() != pieces || !p.Position.IsStart() {
						t.Errorf("%s, %v: %v", shape, l, p)
					}
				}
			}
		}
	}
}

func TestADealRepeatsNothingUntilAllIsSeen(t *testing.T) {
	h := newServer(t, fixture.Build(t)).Handler()
	const starts, classes = 32, 4 // of 3×3 with 2 pieces and 2 detours
	var seen []string
	seenClasses := map[game.Position]bool{}
	for seed := 0; ; seed++ {
		d := reply[dealt](t, h, fmt.Sprint("POST /api/v1/deal?size=3&pieces=2&level=expert&seed=", seed), strings.Join(seen, "\n"))
		if len(d.Puzzles) == 0 {
			break
		}
		p := d.Puzzles[0].Position
		if seenClasses[p.Canonical()] = true; slices.Contains(seen, p.String()) || len(seenClasses) != min(seed+1, classes) || d.Level != "hard" {
			t.Fatalf("after %v comes %v", seen, d)
		}
		seen = append(seen, p.String())
	}
	if len(seen) != starts {
		t.Errorf("%d starts were dealt", len(seen))
	}
}

func TestASeedDealsTheSamePuzzlesAfterAnySearch(t *testing.T) {
	h := newServer(t, fixture.Build(t)).Handler()
	const request = "POST /api/v1/deal?size=5&pieces=9&level=expert&count=6&seed=3"
	first := reply[dealt](t, h, request, "")
	for _, p := range first.Puzzles {
		reply[any](t, h, fmt.Sprint("GET /api/v1/solve?p=", p.Position), "")
	}
	if again := reply[dealt](t, h, request, ""); fmt.Sprint(again) != fmt.Sprint(first) {
		t.Errorf("%v, and then %v", first, again)
	}
}
