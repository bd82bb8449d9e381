package guided_test

import (
	"flag"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/exitgrid/exitgrid/game"
	"github.com/exitgrid/exitgrid/guided"
	"github.com/exitgrid/exitgrid/internal/dev/fixture"
	"github.com/exitgrid/exitgrid/query"
	"github.com/exitgrid/exitgrid/solver"
	"github.com/exitgrid/exitgrid/store"
)

var (
	all   = flag.Bool("all", false, "solve every known answer, not only the quick ones")
	built = flag.String("db", "", "a database with the tables of five pieces, to spare building them")
)

var answerFiles = []string{"crowded", "roomy", "hard"}

func knownAnswers(t testing.TB, name string) (cases []query.Case) {
	text := strings.TrimSpace(string(fixture.Read(t, fixture.Path(t, "data/answers/"+name+".tsv"))))
	for _, row := range strings.Split(text, "\n")[1:] {
		fields := strings.Fields(row)
		distance, err := strconv.Atoi(fields[1])
		fixture.Check(t, err)
		cases = append(cases, query.Case{Position: fixture.Position(t, fields[0]), Distance: distance})
	}
	return cases
}

// tablesFor opens a database with the tables that guide a search for some cases.
func tablesFor(t testing.TB, cases []query.Case) *query.DB {
	if *built != "" {
		return fixture.Open(t, *built)
	}
	var tables []store.Table
	for _, c := range cases {
		tables = append(tables, store.TableFor(c.Position.Size(), guided.Pieces, c.Position.Exit()))
	}
	slices.SortFunc(tables, store.Table.Compare)
	return fixture.Open(t, fixture.Build(t, slices.Compact(tables)...))
}

// isQuick takes the cases with few detours, whose tables are soon built.
func isQuick(c query.Case) bool {
	p := c.Position
	return p.Size() <= 5 && c.Detours() <= 9 || p.Size() == 6 && p.Exit().Row() == 1 && c.Detours() <= 6
}

func TestKnownAnswersReplayAsShortestWins(t *testing.T) {
	for _, name := range answerFiles {
		cases := slices.DeleteFunc(knownAnswers(t, name), func(c query.Case) bool { return !*all && !isQuick(c) })
		if len(cases) == 0 && name == "hard" {
			continue
		} else if len(cases) == 0 {
			t.Fatal("there is no case in", name)
		}
		s := solver.Solver{Bound: guided.Bound(tablesFor(t, cases), guided.Pieces, 0)}
		var expanded, most int64
		for _, c := range cases {
			distance, line, err := s.Line(t.Context(), c.Position)
			if err != nil || distance != c.Distance {
				t.Fatalf("%v is %d, %v; want %d", c.Position, distance, err, c.Distance)
			}
			fixture.Replays(t, c, line)
			expanded, most = expanded+s.Stats().Expanded, max(most, s.Stats().Expanded)
		}
		t.Logf("%s: %d cases expanded %d positions, and one of them %d", name, len(cases), expanded, most)
	}
}

// Searched from its start, the round that wins would take thrice as long as all the others.
func TestTheWinIsFoundThroughANearMiss(t *testing.T) {
	c := query.Case{Position: fixture.Position(t, "4oo6o1/o9xo3o/7ooooo/oo8ooo/ooo5oo/2ooooo"), Distance: 49}
	var disproving int64
	s := solver.Solver{Bound: guided.Bound(tablesFor(t, []query.Case{c}), guided.Pieces, 0)}
	s.Progress = func(stats solver.Stats) {
		if stats.LowerBound < c.Distance {
			disproving = stats.Expanded
		}
	}
	distance, err := s.Distance(t.Context(), c.Position)
	if winning := s.Stats().Expanded - disproving; err != nil || distance != c.Distance || winning > disproving/10 {
		t.Errorf("it is %d, %v; the last round expanded %d positions, and the others %d", distance, err, winning, disproving)
	}
}

// The search for a proof of no win would need more than all the rest, were it given its last turn.
func TestANearWinIsNotLostForLackOfMemory(t *testing.T) {
	c := query.Case{Position: fixture.Position(t, "oooo1o/4oo7o3/o8oooo/5ooooo/o6ooo2/oxo9oo"), Distance: 59}
	s := solver.Solver{Bound: guided.Bound(tablesFor(t, []query.Case{c}), guided.Pieces, 0), MaxMemory: 1 << 20}
	if distance, err := s.Distance(t.Context(), c.Position); err != nil || distance != c.Distance {
		t.Errorf("it is %d, %v; want %d", distance, err, c.Distance)
	}
}

// BenchmarkAnswers solves each file's cases of each size, on one thread. To profile it:
//
//	go test ./guided -run - -bench Answers/roomy/6 -benchtime 1x -cpuprofile cpu.out -db five.db
func BenchmarkAnswers(b *testing.B) {
	for _, name := range answerFiles {
		bySize := map[int][]query.Case{}
		for _, c := range knownAnswers(b, name) {
			bySize[c.Position.Size()] = append(bySize[c.Position.Size()], c)
		}
		for size := game.MinSize; size <= game.MaxSize; size++ {
			if cases := bySize[size]; cases != nil {
				b.Run(fmt.Sprintf("%s/%d", name, size), func(b *testing.B) { benchmark(b, cases) })
			}
		}
	}
}

func benchmark(b *testing.B, cases []query.Case) {
	db := tablesFor(b, cases)
	var expanded int64
	var slowest solver.Stats
	for b.Loop() {
		s := solver.Solver{Bound: guided.Bound(db, guided.Pieces, 0)}
		for _, c := range cases {
			if distance, err := s.Distance(b.Context(), c.Position); err != nil || distance != c.Distance {
				b.Fatalf("%v is %d, %v; want %d", c.Position, distance, err, c.Distance)
			}
			if expanded += s.Stats().Expanded; s.Stats().Elapsed > slowest.Elapsed {
				slowest = s.Stats()
			}
		}
	}
	b.ReportMetric(float64(expanded)/float64(b.N), "expanded/op")
	b.ReportMetric(slowest.Elapsed.Seconds(), "s/slowest")
}
