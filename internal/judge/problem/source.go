package problem

import (
	"context"
	"embed"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/exitgrid/exitgrid/store"
)

//go:embed sources
var sources embed.FS

// An edit replaces a text that occurs exactly once in a source.
type edit struct{ old, with string }

// slowSearch is the fewest starts, at one exit, that make a file too slow for a plain search.
const slowSearch = 500_000

func (m *maker) addPrograms(context.Context) error {
	seconds, mebibytes := m.limits()
	m.made.Files[".timelimit"] = fmt.Appendln(nil, seconds)

	type program struct {
		path, source string
		edits        []edit
	}
	programs := []program{
		{"problem.yaml", "problem.yaml", []edit{{"@MEBIBYTES@", strconv.Itoa(mebibytes)}}},
		{"submissions/accepted/deepen.cpp", "deepen.cpp", nil},
		{"input_validators/validate/validate.cpp", "validate.cpp", []edit{
			{"minSize = 2, maxSize = 6", fmt.Sprintf("minSize = %d, maxSize = %d", m.Size.Min, m.Size.Max)},
			{"minPieces = 1, maxPieces = 4", fmt.Sprintf("minPieces = %d, maxPieces = %d", m.Pieces.Min, m.Pieces.Max)},
		}},
	}
	if m.Moves {
		programs = append(programs, program{outputValidator, "replay.cpp", nil})
	}
	if slices.ContainsFunc(m.entries, func(e store.Entry) bool { return e.Starts() >= slowSearch }) {
		programs = append(programs, program{slowSolution, "plain_bfs.cpp", nil})
	}
	for _, wrong := range m.failed {
		programs = append(programs, program{wrong.path(), "deepen.cpp", wrong.edits()})
	}
	m.made.WrongSolutions = len(m.failed)
	for _, p := range programs {
		if err := m.addSource(p.path, p.source, p.edits); err != nil {
			return err
		}
	}
	return nil
}

func (m *maker) addSource(path, source string, edits []edit) error {
	whole, err := sources.ReadFile("sources/" + source)
	if err != nil {
		return err
	}
	text := selectLines(string(whole), m.Moves)
	for _, e := range edits {
		if n := strings.Count(text, e.old); n != 1 {
			return fmt.Errorf("the source %s has %q %d times, and not once", source, e.old, n)
		}
		text = strings.Replace(text, e.old, e.with, 1)
	}
	m.made.Files[path] = []byte(text)
	return nil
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
