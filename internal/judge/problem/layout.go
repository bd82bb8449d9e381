package problem

import (
	"fmt"
	"regexp"
	"strings"
	"time"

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
		hasUUID: true, zipHasFolder: true, derivesLimit: true,
	},
	{
		judge:      "domjudge",
		settings:   []string{"problem.yaml", ".timelimit", "domjudge-problem.ini"},
		statements: []string{"problem.en.tex", "problem.html"}, purpose: desc,
		anyName: true,
	},
	{
		judge:    "bapctools",
		settings: []string{"problem.yaml"}, statements: []string{"problem.en.tex"}, purpose: sidecar{".yaml", "description: %q\n"},
		moves:  []move{moved(`problem_statement/`, "statement/"), moved(`output_validators/replay/`, "output_validator/")},
		format: "2025-09", hasUUID: true, zipHasFolder: true, noLastBlank: true,
	},
	{
		judge:    "hydro",
		settings: []string{"problem.yaml", "domjudge-problem.ini", "testdata/config.yaml"}, statements: []string{"problem.md"},
		// Hydro puts a // comment before each source in submissions, but not in std.
		moves:   []move{moved(`data/secret/[^/]+/`, "data/secret/"), moved(`submissions/accepted/(.*\.py)$`, "std/$1")},
		anyName: true, mostTotalLimit: time.Minute, javaClass: "Main",
	},
}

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

// paths returns those that the layout has in any version. A coach's solution is not among
// them, since it cannot be told from a file that the coach added.
func (l layout) paths() []string {
	paths := append([]string{figure, inputValidator, outputValidator, builtInSolution, slowSolution}, l.settings...)
	for _, name := range l.statements {
		paths = append(paths, statementFolder+name)
	}
	for _, wrong := range mistakes {
		paths = append(paths, wrong.path())
	}
	for _, f := range append(plan(), dataFile{stem: sample}) {
		paths = append(paths, f.stem+".in", f.stem+".ans", f.stem+l.purpose.extension)
	}
	for i := range paths {
		paths[i] = l.place(paths[i])
	}
	return paths
}
