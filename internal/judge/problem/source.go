package problem

import (
	"cmp"
	"context"
	"embed"
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/exitgrid/exitgrid/store"
)

//go:embed sources
var sources embed.FS

// An edit replaces a text that occurs exactly once in a source.
type edit struct{ old, with string }

// The paths of the programs, apart from the wrong solutions.
const (
	inputValidator  = "input_validators/validate/validate.cpp"
	outputValidator = "output_validators/replay/replay.cpp"
	acceptedFolder  = "submissions/accepted/"
	builtInSolution = acceptedFolder + "deepen.cpp"
	slowSolution    = "submissions/time_limit_exceeded/plain_bfs.cpp"
)

func (m *maker) addPrograms(context.Context) (err error) {
	add := func(path, source string, edits ...edit) {
		text, failed := m.program(source, edits)
		m.add(path, []byte(text))
		err = cmp.Or(err, failed)
	}
	add(inputValidator, "validate.cpp", m.validatorEdits()...)
	if m.Moves {
		add(outputValidator, "replay.cpp")
	}
	if m.plainSearchTimesOut() {
		add(slowSolution, "plain_bfs.cpp")
	}
	if m.suitsWrongSolutions() {
		for _, wrong := range m.failed {
			add(wrong.path(), "deepen.cpp", wrong.edits()...)
		}
		m.made.WrongSolutions = len(m.failed)
	}
	return err
}

func (m *maker) validatorEdits() []edit {
	edits := []edit{
		{"minSize = 2, maxSize = 6", fmt.Sprintf("minSize = %d, maxSize = %d", m.Size.Min, m.Size.Max)},
		{"minPieces = 1, maxPieces = 4", fmt.Sprintf("minPieces = %d, maxPieces = %d", m.Pieces.Min, m.Pieces.Max)},
	}
	if m.layout.noLastBlank {
		edits = append(edits, edit{`if (peek() == '\n')`, `if (i + 1 < cases && peek() == '\n')`})
	}
	return edits
}

const (
	// slowSearch is the fewest starts, at one exit, that make a file too slow for
	// plain_bfs.cpp under longerLimit.
	slowSearch = 500_000
	// mostStates is how many it has memory for: it keeps a byte for each way to put the
	// pieces on cells, legal or not.
	mostStates = 64 << 20
)

// plainSearchTimesOut reports whether plain_bfs.cpp fails by its time, and by nothing else.
func (m *maker) plainSearchTimesOut() bool {
	limit := m.timeLimit()
	if m.Solution != "" {
		limit *= 5 // problemtools allows five times what the accepted solution takes
	}
	fewest := slowSearch * max(1, limit.Seconds()/longerLimit.Seconds())
	isSlow := func(e store.Entry) bool { return float64(e.Starts()) >= fewest }
	isTooLarge := func(e store.Entry) bool { return math.Pow(float64(e.Size*e.Size), float64(e.Pieces)) > mostStates }
	return slices.ContainsFunc(m.entries, isSlow) && !slices.ContainsFunc(m.entries, isTooLarge)
}

// program returns one of our C++ sources, which asks to be optimized if the judge would not.
func (m *maker) program(name string, edits []edit) (string, error) {
	if slices.Contains(m.layout.compilers["C++"].Flags, "-O0") {
		text, err := editSource(name, m.Moves, edits)
		return "#pragma GCC optimize(\"O2,inline\")\n" + text, err
	}
	return editSource(name, m.Moves, edits)
}

func editSource(name string, moves bool, edits []edit) (string, error) {
	whole, err := sources.ReadFile("sources/" + name)
	if err != nil {
		return "", err
	}
	text := selectLines(string(whole), moves)
	for _, e := range edits {
		if n := strings.Count(text, e.old); n != 1 {
			return "", fmt.Errorf("the source %s has %q %d times, and not once", name, e.old, n)
		}
		text = strings.Replace(text, e.old, e.with, 1)
	}
	return text, nil
}

// selectLines does what a preprocessor would with "#ifdef MOVES", "#else" and "#endif",
// so that a package holds only its own version. In LaTeX they are comments. Lines
// end in LF, however the sources were checked out.
func selectLines(text string, moves bool) string {
	var kept strings.Builder
	keep := true
	for line := range strings.Lines(text) {
		switch line = strings.TrimRight(line, "\r\n"); strings.TrimPrefix(line, "%") {
		case "#ifdef MOVES":
			keep = moves
		case "#else":
			keep = !keep
		case "#endif":
			keep = true
		default:
			if keep {
				kept.WriteString(line + "\n")
			}
		}
	}
	return kept.String()
}
