// Package problem makes the whole problem for a judge, in the ICPC package format:
// statement, test data, validators and solutions. What differs between judges is in
// the table of layout.go.
//
// The folder sources holds the C++ and the statement. The C++ compiles as it stands,
// for the contest's limits; another version is the same text with a few exact edits.
package problem

import (
	"context"
	"fmt"

	"github.com/exitgrid/exitgrid/internal/app/report"
	"github.com/exitgrid/exitgrid/internal/app/scope"
	"github.com/exitgrid/exitgrid/internal/judge/crosscheck"
	"github.com/exitgrid/exitgrid/internal/judge/source"
	"github.com/exitgrid/exitgrid/query"
)

// A Package is the files of a problem.
type Package struct {
	Files          map[string][]byte // by their paths in it, with slashes
	Secrets        int               // files of secret data
	Cases          int               // in those
	WrongSolutions int

	version  Version
	layout   layout
	data     []testFile // the sample, and then the secret files
	leftOut  int        // secret files, for which the judge has no time
	accepted source.Standalone
	tried    *crosscheck.Report // of the accepted solution, if it was run
}

// A testFile is an input of the package.
type testFile struct {
	stem  string // its path in the legacy format, less the extension
	cases []query.Case
}

// file returns what the package holds for a path of the legacy format.
func (p *Package) file(path string) []byte { return p.Files[p.layout.place(path)] }

// Make returns the package of a version. The database must hold v.Tables.
func Make(ctx context.Context, db *query.DB, v Version) (*Package, error) {
	tables, err := v.Tables()
	if err != nil {
		return nil, err
	}
	entries, err := db.Entries(tables)
	if err != nil {
		return nil, err
	}
	v.Scope = v.Or(scope.Contest)
	m := &maker{Version: v, db: db, entries: withStarts(entries)}
	if len(m.entries) == 0 {
		return nil, fmt.Errorf("%v pieces do not fit on a board of size %v", m.Pieces, m.Size)
	}
	if m.layout, err = layoutFor(v.Judge); err != nil {
		return nil, err
	}
	m.made = &Package{Files: map[string][]byte{}, version: m.Version, layout: m.layout}
	for _, step := range []func(context.Context) error{m.addAccepted, m.addStatement, m.addSecrets, m.addPrograms, m.addSettings} {
		if err := step(ctx); err != nil {
			return nil, err
		}
	}
	return m.made, nil
}

// A maker fills a package, step by step.
type maker struct {
	Version
	layout  layout
	db      *query.DB
	entries tableSet
	made    *Package
	failed  []mistake // by the secret data
}

// add puts a file where the layout has that path of the legacy format.
func (m *maker) add(path string, contents []byte) { m.made.Files[m.layout.place(path)] = contents }

// addData adds an input, its answers and a line on what it is for.
func (m *maker) addData(stem, purpose string, cases []query.Case) error {
	input, answers, err := report.JudgeFiles(cases)
	if err != nil {
		return err
	}
	if m.Moves {
		answers = nil
		for _, c := range cases {
			distance, line, err := m.db.Line(c.Position)
			if err != nil {
				return err
			}
			answers = report.AppendText(answers, distance, line)
		}
	}
	m.add(stem+".in", input)
	m.add(stem+".ans", answers)
	if beside := m.layout.purpose; beside.extension != "" {
		m.add(stem+beside.extension, fmt.Appendf(nil, beside.format, purpose))
	}
	m.made.data = append(m.made.data, testFile{stem, cases})
	return nil
}
