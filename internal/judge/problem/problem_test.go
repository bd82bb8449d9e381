package problem

import (
	"archive/zip"
	"bytes"
	"image/png"
	"io/fs"
	"maps"
	"path"
	"slices"
	"strings"
	"testing"

	"github.com/exitgrid/exitgrid/game"
	"github.com/exitgrid/exitgrid/internal/app/scope"
	"github.com/exitgrid/exitgrid/internal/dev/fixture"
	"github.com/exitgrid/exitgrid/query"
)

func within(minSize, maxSize, minPieces, maxPieces int) scope.Scope {
	return scope.Scope{Size: scope.Span{Min: minSize, Max: maxSize}, Pieces: scope.Span{Min: minPieces, Max: maxPieces}}
}

func database(t *testing.T, v Version) *query.DB {
	return fixture.Open(t, fixture.Build(t, v.All()...))
}

func made(t *testing.T, db *query.DB, v Version) *Package {
	t.Helper()
	p, err := Make(t.Context(), db, v)
	fixture.Check(t, err)
	return p
}

// named returns a package's paths that begin and end so, in order.
func named(p *Package, prefix, suffix string) []string {
	return slices.DeleteFunc(slices.Sorted(maps.Keys(p.Files)), func(name string) bool {
		return !strings.HasPrefix(name, prefix) || !strings.HasSuffix(name, suffix)
	})
}

func answersOf(input string) string { return strings.TrimSuffix(input, ".in") + ".ans" }

func TestAVersionKeepsToItsRange(t *testing.T) {
	db := database(t, Version{Scope: within(2, 4, 1, 5)})
	for _, c := range []struct {
		scope  scope.Scope
		limits string
	}{
		{within(2, 2, 1, 1), `($N = 2$, $M = 1$)`},
		{within(3, 4, 2, 3), `($3 \le N \le 4$, $2 \le M \le 3$)`},
		{within(2, 4, 5, 5), `($2 \le N \le 4$, $M = 5$)`},
	} {
		p := made(t, db, Version{Scope: c.scope})
		statement := string(p.Files["problem_statement/problem.en.tex"])
		if !strings.Contains(statement, c.limits) || strings.ContainsAny(statement, "@#") {
			t.Errorf("%v: the statement is\n%s", c.scope, statement)
		}
		_, err := png.Decode(bytes.NewReader(p.Files["problem_statement/sample.png"]))
		fixture.Check(t, err)
		for _, name := range named(p, "data/", ".in") {
			for _, one := range fixture.Cases(t, p.Files[name], p.Files[answersOf(name)]) {
				distance, err := db.Distance(one.Position)
				if err != nil || distance != one.Distance || !c.scope.Size.Has(one.Position.Size()) || !c.scope.Pieces.Has(one.Position.Pieces()) {
					t.Fatalf("%v: %s has %v: %v", c.scope, name, one, err)
				}
			}
		}
	}
}

func TestARangeWithNoProblemIsRefused(t *testing.T) {
	db := database(t, Version{Scope: within(2, 3, 1, 4)})
	for want, s := range map[string]scope.Scope{
		"cannot do 6×6 with 5 pieces": within(2, 6, 1, 5),
		"cannot do 4×4 with 6 pieces": within(4, 4, 6, 6),
		"do not fit":                  within(2, 2, 3, 4),
		"leaves no problem":           within(3, 3, 4, 4),
	} {
		if _, err := Make(t.Context(), db, Version{Scope: s}); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%v: %v", s, err)
		}
	}
}

func TestTheSeedFixesTheArchive(t *testing.T) {
	v := Version{Scope: within(2, 3, 1, 3), Moves: true}
	db := database(t, v)
	zipped := func(seed uint64) (*Package, []byte) {
		var file bytes.Buffer
		v.Seed = seed
		p := made(t, db, v)
		fixture.Check(t, p.writeZip(&file, "game"))
		return p, file.Bytes()
	}
	p, one := zipped(1)
	_, again := zipped(1)
	if _, other := zipped(2); !bytes.Equal(one, again) || bytes.Equal(one, other) {
		t.Error("the archive does not follow the seed")
	}
	archive, err := zip.NewReader(bytes.NewReader(one), int64(len(one)))
	fixture.Check(t, err)
	for name, want := range p.Files {
		if got, err := fs.ReadFile(archive, name); err != nil || !bytes.Equal(got, want) {
			t.Errorf("%s: %v", name, err)
		}
	}
}

// The slow part of these tests is compiling, so one of them tries all that a package claims.
func TestTheContestsPackage(t *testing.T) {
	needCompiler(t)
	p := made(t, database(t, Version{}), Version{Seed: 1})
	inputs := named(p, "data/", ".in")
	if p.Secrets != 21 || len(inputs) != 22 || p.WrongSolutions != 6 {
		t.Fatalf("there are %d wrong solutions, and the inputs are %v", p.WrongSolutions, inputs)
	}
	validator, accepted := compile(t, p, "input_validators/validate/validate.cpp"), compile(t, p, "submissions/accepted/deepen.cpp")
	for _, name := range inputs {
		if _, code := run(t, p.Files[name], validator); code != accept || !isStrict(p.Files[name], game.Limits{}) {
			t.Errorf("%s is invalid", name)
		}
		if got := solve(t, accepted, p.Files[name]); !bytes.Equal(got, p.Files[answersOf(name)]) {
			t.Errorf("the accepted solution is wrong on %s", name)
		}
	}
	checkValidator(t, validator, game.Limits{})

	const small, mistakes = "data/secret/1-small/04-rules.in", "data/secret/3-full/09-mistakes.in"
	if got := solve(t, compile(t, p, slowSolution), p.Files[small]); !bytes.Equal(got, p.Files[answersOf(small)]) {
		t.Error("the slow solution is wrong")
	}
	const plain = "1\n4 2\nxo1o\noooo\noooo\nooo2\n"
	for _, name := range named(p, "submissions/wrong_answer/", "") {
		t.Run(path.Base(name), func(t *testing.T) {
			t.Parallel()
			wrong := compile(t, p, name)
			if got := solve(t, wrong, []byte(plain)); string(got) != "8\n" {
				t.Errorf("it is wrong even on a plain board: %q", got)
			}
			if bytes.Equal(solve(t, wrong, p.Files[mistakes]), p.Files[answersOf(mistakes)]) {
				t.Error("the data does not fail it")
			}
		})
	}
}
