// Package problem makes the whole problem for a judge, in the legacy version of the
// ICPC package format: statement, test data, validators and solutions.
//
// The folder sources holds the C++ and the statement. The C++ compiles as it stands,
// for the contest's limits; another version is the same text with a few exact edits.
package problem

import (
	"archive/zip"
	"context"
	"fmt"
	"io"
	"maps"
	"path"
	"slices"
	"strings"
	"time"

	"github.com/exitgrid/exitgrid/internal/app/report"
	"github.com/exitgrid/exitgrid/query"
)

// A Package is the files of a problem.
type Package struct {
	Files          map[string][]byte // by their paths in it, with slashes
	Secrets        int               // files of secret data
	Cases          int               // in those
	WrongSolutions int
}

// The files that only some versions have, apart from the data and the wrong solutions.
const (
	outputValidator = "output_validators/replay/replay.cpp"
	slowSolution    = "submissions/time_limit_exceeded/plain_bfs.cpp"
)

// IsPart reports whether a path is one of those that only some versions' packages have.
func IsPart(name string) bool {
	stem, isData := strings.TrimSuffix(name, path.Ext(name)), slices.Contains([]string{".in", ".ans", ".desc"}, path.Ext(name))
	return name == outputValidator || name == slowSolution ||
		slices.ContainsFunc(mistakes, func(m mistake) bool { return name == m.path() }) ||
		isData && slices.ContainsFunc(plan(), func(f dataFile) bool { return stem == f.stem })
}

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
	m := &maker{Version: v.filled(), db: db, entries: withStarts(entries), made: &Package{Files: map[string][]byte{}}}
	if len(m.entries) == 0 {
		return nil, fmt.Errorf("%v pieces do not fit on a board of size %v", m.Pieces, m.Size)
	}
	for _, step := range []func(context.Context) error{m.addStatement, m.addSecrets, m.addPrograms} {
		if err := step(ctx); err != nil {
			return nil, err
		}
	}
	return m.made, nil
}

// A maker fills a package, step by step.
type maker struct {
	Version
	db      *query.DB
	entries tableSet
	made    *Package
	failed  []mistake // by the secret data
}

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
	m.made.Files[stem+".in"], m.made.Files[stem+".ans"], m.made.Files[stem+".desc"] = input, answers, []byte(purpose+"\n")
	return nil
}

// WriteZip writes the package as an archive with problem.yaml at its top, where
// DOMjudge looks for it.
func (p *Package) WriteZip(w io.Writer) error {
	archive := zip.NewWriter(w)
	for _, name := range slices.Sorted(maps.Keys(p.Files)) {
		// A fixed date, so that the same package is the same bytes.
		header := &zip.FileHeader{Name: name, Method: zip.Deflate, Modified: time.Date(2000, time.January, 1, 0, 0, 0, 0, time.UTC)}
		header.SetMode(0o644)
		file, err := archive.CreateHeader(header)
		if err != nil {
			return err
		}
		if _, err := file.Write(p.Files[name]); err != nil {
			return err
		}
	}
	return archive.Close()
}
