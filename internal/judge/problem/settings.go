package problem

import (
	"context"
	"fmt"
	"path"
	"strconv"
	"time"

	"github.com/google/uuid"
)

// settings has each file from which some judge reads the name or the limits.
var settings = map[string]func(*maker) string{
	"problem.yaml":         (*maker).problemYAML,
	".timelimit":           func(m *maker) string { return m.seconds() + "\n" },
	"domjudge-problem.ini": func(m *maker) string { return "timelimit = " + m.seconds() + "\n" },
	"testdata/config.yaml": (*maker).hydroConfig,
}

func (m *maker) addSettings(context.Context) error {
	for _, name := range m.layout.settings {
		m.add(name, []byte(settings[name](m)))
	}
	return nil
}

func (m *maker) seconds() string {
	return strconv.FormatFloat(float64(m.timeLimit().Milliseconds())/1000, 'f', -1, 64)
}

func (m *maker) problemYAML() (text string) {
	add := func(wanted bool, line string) {
		if wanted {
			text += line + "\n"
		}
	}
	// BAPCtools warns of two problems with one UUID, and a coach may set two seeds.
	id := uuid.NewSHA1(uuid.NameSpaceOID, fmt.Appendf(nil, "HDU 3034 %v %v %t %d", m.Size, m.Pieces, m.Moves, m.Seed))
	l, isLegacy := m.layout, m.layout.format == ""
	add(true, "# No licence is claimed: the problem is not ours, though this wording of it is.")
	add(l.judge != "", "# Laid out for "+l.judge+".")
	add(!isLegacy, "problem_format_version: "+l.format)
	add(true, "name: Board Game")
	add(l.hasUUID, "uuid: "+id.String())
	add(true, "source: HDU Online Judge, problem 3034")
	add(true, "limits:\n  memory: "+strconv.Itoa(m.mebibytes()))
	add(!isLegacy, "  time_limit: "+m.seconds())
	add(!isLegacy && m.timeLimit()%time.Second != 0, "  time_resolution: 0.001")
	add(isLegacy && m.Moves, "validation: custom")
	return text
}

func (m *maker) hydroConfig() string {
	text := "# Java and Kotlin would get twice the time, and be refused for the total.\ntime_limit_rate: {java: 1, kt: 1, kt.jvm: 1}\n"
	if m.Moves {
		text += "checker_type: kattis\nchecker: " + path.Base(outputValidator) + "\n"
	}
	text += "# One subtask, so that a solution must pass every file to score.\n"
	text += "subtasks:\n  - score: 100\n    type: min\n    cases:\n"
	for _, f := range m.made.data {
		if f.stem != sample {
			text += fmt.Sprintf("      - {input: %s.in, output: %[1]s.ans}\n", path.Base(f.stem))
		}
	}
	return text
}
