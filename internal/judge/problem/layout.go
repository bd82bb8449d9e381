package problem

import (
	"fmt"
	"math"
	"regexp"
	"strings"
	"time"

	"github.com/exitgrid/exitgrid/internal/judge/source"
	"github.com/exitgrid/exitgrid/internal/system/lazy"
)

// A layout is all that differs between judges. A package is made with the paths of the
// legacy format, which a layout's moves then change.
type layout struct {
	judge      string
	settings   []string // the files with the name and the limits; see settings.go
	statements []string // in problem_statement; the extension says the markup
	moves      []move
	purpose    sidecar // beside each input
	compilers  compilers

	format         string        // problem_format_version, if it is not the legacy one
	hasUUID        bool          // in problem.yaml
	zipHasFolder   bool          // named as the zip is, with all the files in it
	noLastBlank    bool          // the input validator must refuse an empty line at the end
	anyName        bool          // the folder or zip need not be named in a-z and 0-9
	derivesLimit   bool          // the judge takes its time limit from the accepted solution's time
	mostTotalLimit time.Duration // for the sum of the files' time limits, as the judge comes
	javaClass      string        // the only one that the judge runs
}

// The first layout is the one for no judge in particular.
var layouts = []layout{
	{
		settings: []string{"problem.yaml", ".timelimit"}, statements: []string{"problem.en.tex"}, purpose: desc,
	},
	{
		judge:    "kattis",
		settings: []string{"problem.yaml", ".timelimit"}, statements: []string{"problem.en.tex"}, purpose: desc,
		compilers: compilers{"C": flags("-std=gnu17"), "C++": flags("-std=gnu++2b"), "Python": pypy},
		hasUUID:   true, zipHasFolder: true, derivesLimit: true,
	},
	{
		judge:      "domjudge",
		settings:   []string{"problem.yaml", ".timelimit", "domjudge-problem.ini"},
		statements: []string{"problem.en.tex", "problem.html"}, purpose: desc,
		compilers: compilers{"C": flags("-std=gnu17"), "C++": flags("-std=gnu++17"), "Rust": flags("--edition=2015"), "Python": pypy},
		anyName:   true,
	},
	{
		judge:    "bapctools",
		settings: []string{"problem.yaml"}, statements: []string{"problem.en.tex"}, purpose: sidecar{".yaml", "description: %q\n"},
		moves:     []move{moved(`problem_statement/`, "statement/"), moved(`output_validators/replay/`, "output_validator/")},
		compilers: compilers{"C": flags("-std=gnu11"), "C++": flags("-std=gnu++2b"), "Rust": flags("--edition=2018"), "Python": pypy},
		format:    "2025-09", hasUUID: true, zipHasFolder: true, noLastBlank: true,
	},
	{
		judge:    "hydro",
		settings: []string{"problem.yaml", "domjudge-problem.ini", "testdata/config.yaml"}, statements: []string{"problem.md"},
		// Hydro puts a // comment before each source in submissions, but not in std.
		moves:     []move{moved(`data/secret/[^/]+/`, "data/secret/"), moved(`submissions/accepted/(.*\.py)$`, "std/$1")},
		compilers: compilers{"C": flags("-std=c99 -O0"), "C++": flags("-std=c++14 -O0"), "Rust": flags("--edition=2015")},
		anyName:   true, mostTotalLimit: time.Minute, javaClass: "Main",
	},
}

// compilers says, by language, how a judge as it comes differs from crosscheck's defaults.
type compilers map[string]source.Options

func flags(words string) source.Options { return source.Options{Flags: strings.Fields(words)} }

var pypy = source.Options{Tool: "pypy3"}

// A sidecar is the file that says what an input is for.
type sidecar struct{ extension, format string }

var desc = sidecar{".desc", "%s\n"}

// A move replaces the beginning of a path.
type move struct {
	from func() *regexp.Regexp
	to   string
}

func moved(from, to string) move { return move{lazy.Regexp("^" + from), to} }

// place returns where the layout has a file of the legacy format.
func (l layout) place(path string) string {
	for _, m := range l.moves {
		path = m.from().ReplaceAllString(path, m.to)
	}
	return path
}

// mostFiles returns how many secret files the judge takes under a time limit.
func (l layout) mostFiles(limit time.Duration) int {
	if l.mostTotalLimit == 0 {
		return math.MaxInt
	}
	return int(l.mostTotalLimit / limit)
}

// Judges returns the names that a Version's Judge may have.
func Judges() (names []string) {
	for _, l := range layouts[1:] {
		names = append(names, l.judge)
	}
	return names
}

func layoutFor(judge string) (layout, error) {
	for _, l := range layouts {
		if strings.EqualFold(l.judge, judge) {
			return l, nil
		}
	}
	return layout{}, fmt.Errorf("there is no layout for the judge %q, only for %s", judge, strings.Join(Judges(), ", "))
}
