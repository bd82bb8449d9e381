package problem

import (
	"cmp"
	"context"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/exitgrid/exitgrid/game"
	"github.com/exitgrid/exitgrid/internal/judge/effort"
	"github.com/exitgrid/exitgrid/internal/judge/suite"
	"github.com/exitgrid/exitgrid/query"
	"github.com/exitgrid/exitgrid/store"
)

// A dataFile is the plan of one secret file.
type dataFile struct {
	stem, purpose string
	from          func(tableSet) tableSet
	choose        choice // or nil, to go on with what the last one left
	cases         []query.Case
}

// A choice picks cases from some tables.
type choice func(context.Context, *maker, tableSet) ([]query.Case, error)

// The most starts, at one exit, of a small table and of a medium one.
const small, medium = suite.SmallTable, 200_000

// plan returns the secret files, in the order that a judge runs them.
func plan() (files []dataFile) {
	var group string
	var from func(tableSet) tableSet
	add := func(name, purpose string, choose choice) {
		stem := fmt.Sprintf("data/secret/%s/%02d-%s", group, len(files)+1, name)
		files = append(files, dataFile{stem: stem, purpose: purpose, from: from, choose: choose})
	}
	strong := func(n int, boards string) {
		add("rules", "Every size, exit and number of detours on "+boards+", and starts that hinge on a fine point of the rules.",
			streamed(suite.Request{}, n*game.ContestCases))
		for range n - 1 {
			add("detours", "Starts on "+boards+" that hinge on an unusual detour or free step, among near twins, long searches and uniform starts.", nil)
		}
	}

	group, from = "1-small", between(0, small)
	add("one-case", "A file of a single case.", streamed(suite.Request{Uniform: true}, 1))
	add("no-detour", "Starts that need no detour: the answer is the sum of the pieces' steps to the exit.",
		streamed(suite.Request{Filter: query.Only(query.ByDetours, 0)}, game.ContestCases))
	add("unsolvable", "Boards that cannot be emptied.",
		streamed(suite.Request{Filter: query.Only(query.ByDistance, game.Unsolvable)}, game.ContestCases))
	strong(2, "small boards")

	group, from = "2-medium", between(small, medium)
	strong(3, "medium boards")

	group, from = "3-full", func(all tableSet) tableSet { return all }
	add("mistakes", "Starts that the solutions in wrong_answer are known to get wrong.", witnesses)
	strong(8, "all boards")

	group, from = "4-largest", tableSet.largest
	add("uniform", "Uniformly random starts of the largest board with the most pieces.", streamed(suite.Request{Uniform: true}, game.ContestCases))
	add("longest", "The longest wins of the largest board with the most pieces.", hardest(query.ByDistance))
	add("most-detours", "The wins with the most detours, of the largest board with the most pieces.", hardest(query.ByDetours))
	add("effort", "The starts that cost an ordinary search the most.", costliest)
	return files
}

// addSecrets adds the files of the plan, but for those that a narrow range leaves
// empty or makes the same as another.
func (m *maker) addSecrets(ctx context.Context) (err error) {
	random, added := suite.Seeded(m.Seed), map[string]bool{}
	var chosen []query.Case
	var files []dataFile
	for _, f := range plan() {
		if f.choose != nil {
			if chosen, err = f.choose(ctx, m, f.from(m.entries)); err != nil {
				return err
			}
		}
		cases := chosen[:min(len(chosen), game.ContestCases)]
		chosen = chosen[len(cases):]
		key := setOf(cases)
		if len(cases) == 0 || added[key] {
			continue
		}
		added[key] = true
		suite.ShuffleFile(random, cases)
		f.cases = cases
		files = append(files, f)
	}
	kept := mostTelling(files, m.layout.mostFiles(m.timeLimit()))
	m.made.Secrets, m.made.leftOut = len(kept), len(files)-len(kept)
	for _, f := range kept {
		if err := m.addData(f.stem, f.purpose, f.cases); err != nil {
			return err
		}
		m.made.Cases += len(f.cases)
	}
	return nil
}

// byWorth matches the files, those that fail the most solutions first.
var byWorth = []string{"-mistakes", "3-full/.*-rules", "-effort", "-most-detours", "-longest", "-rules", "-unsolvable", "1-small", "-uniform", ""}

// fewestFiles hold the mistakes, the rules and the slow boards.
const fewestFiles = 3

// mostTelling returns at most so many files, in their order.
func mostTelling(files []dataFile, most int) []dataFile {
	rank := func(f dataFile) int {
		return slices.IndexFunc(byWorth, func(pattern string) bool { return regexp.MustCompile(pattern).MatchString(f.stem) })
	}
	kept := slices.SortedStableFunc(slices.Values(files), func(a, b dataFile) int { return rank(a) - rank(b) })[:min(len(files), most)]
	slices.SortFunc(kept, func(a, b dataFile) int { return strings.Compare(a.stem, b.stem) })
	return kept
}

// setOf returns a text that is the same for the same cases in any order.
func setOf(cases []query.Case) string {
	names := make([]string, len(cases))
	for i, c := range cases {
		names[i] = c.Position.String()
	}
	slices.Sort(names)
	return strings.Join(names, " ")
}

// streamed chooses the first n cases of package suite.
func streamed(r suite.Request, n int) choice {
	return func(ctx context.Context, m *maker, from tableSet) ([]query.Case, error) {
		r.Tables, r.Seed, r.Count = from.tables(), m.Seed, n
		return suite.First(n, suite.Stream(ctx, m.db, r))
	}
}

// hardest chooses the highest by a measure, turned at random so that no side is favoured.
func hardest(by query.Measure) choice {
	return func(ctx context.Context, m *maker, from tableSet) ([]query.Case, error) {
		cases, err := suite.First(game.ContestCases, m.db.Hardest(ctx, from.tables(), by))
		random := suite.Seeded(m.Seed)
		for i, c := range cases {
			cases[i] = suite.RandomImage(random, c)
		}
		return cases, err
	}
}

func costliest(ctx context.Context, m *maker, from tableSet) ([]query.Case, error) {
	return effort.File(ctx, m.db, from.tables(), m.Seed, m.defaultTimeLimit())
}

// A tableSet is tables that have starts, by size and then by pieces.
type tableSet []store.Entry

func withStarts(entries []store.Entry) tableSet {
	set := tableSet(entries).where(func(e store.Entry) bool { return e.Starts() > 0 })
	slices.SortStableFunc(set, compareBoards)
	return set
}

func compareBoards(a, b store.Entry) int { return cmp.Or(a.Size-b.Size, a.Pieces-b.Pieces) }

func (s tableSet) where(holds func(store.Entry) bool) tableSet {
	return slices.DeleteFunc(slices.Clone(s), func(e store.Entry) bool { return !holds(e) })
}

// between takes the tables with more than so many starts at one exit, and at most so many.
func between(above, most int64) func(tableSet) tableSet {
	return func(s tableSet) tableSet {
		return s.where(func(e store.Entry) bool { return above < e.Starts() && e.Starts() <= most })
	}
}

func (s tableSet) largest() tableSet {
	return s.where(func(e store.Entry) bool { return compareBoards(e, s[len(s)-1]) == 0 })
}

func (s tableSet) tables() []store.Table {
	tables := make([]store.Table, len(s))
	for i, e := range s {
		tables[i] = e.Table
	}
	return tables
}
