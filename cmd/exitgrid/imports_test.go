package main

import (
	"go/parser"
	"go/token"
	"io/fs"
	"os"
	"os/exec"
	"path"
	"slices"
	"strings"
	"testing"

	"github.com/exitgrid/exitgrid/internal/dev/fixture"
)

const module = "github.com/exitgrid/exitgrid/"

// A package imports only from its own floor and those before it. Tests' aids come
// last, so no part of the product imports them.
var floors = [][]string{
	{"internal/text", "internal/system"},
	{"game"},
	{"internal/table"},
	{"store", "builder", "query", "solver", "guided"},
	{"internal/app"},
	{"internal/judge", "internal/web"},
	{"cmd"},
	{"internal/dev"},
}

// imports holds what each package imports on any system, its tests aside. Ours are
// named by their folders, after "./".
type imports map[string][]string

func readImports(t *testing.T) imports {
	found, project := imports{}, os.DirFS(fixture.Path(t, "."))
	fixture.Check(t, fs.WalkDir(project, ".", func(name string, entry fs.DirEntry, err error) error {
		switch base := path.Base(name); {
		case err != nil:
			return err
		case entry.IsDir() && name != "." && (name == "dist" || base == "testdata" || base == "node_modules" || base[0] == '.'):
			return fs.SkipDir
		case path.Ext(name) != ".go" || strings.HasSuffix(name, "_test.go"):
			return nil
		}
		source, err := fs.ReadFile(project, name)
		if err != nil {
			return err
		}
		file, err := parser.ParseFile(token.NewFileSet(), name, source, parser.ImportsOnly)
		if err != nil {
			return err
		}
		imported := found[path.Dir(name)]
		for _, spec := range file.Imports {
			imported = append(imported, strings.Replace(strings.Trim(spec.Path.Value, `"`), module, "./", 1))
		}
		found[path.Dir(name)] = slices.Compact(slices.Sorted(slices.Values(imported)))
		return nil
	}))
	return found
}

// ours returns the folders that a package imports directly.
func (all imports) ours(t *testing.T, pkg string) (folders []string) {
	imported, exists := all[pkg]
	if !exists {
		t.Errorf("there is no package %s", pkg)
	}
	for _, name := range imported {
		if folder, ok := strings.CutPrefix(name, "./"); ok {
			folders = append(folders, folder)
		}
	}
	return folders
}

// chainTo returns the imports that lead from a package into any of some folders, if any do.
func (all imports) chainTo(t *testing.T, pkg string, folders ...string) []string {
	for _, next := range all.ours(t, pkg) {
		if within(next, folders...) {
			return []string{pkg, next}
		}
		if chain := all.chainTo(t, next, folders...); chain != nil {
			return append([]string{pkg}, chain...)
		}
	}
	return nil
}

func within(pkg string, folders ...string) bool {
	return slices.ContainsFunc(folders, func(folder string) bool { return strings.HasPrefix(pkg+"/", folder+"/") })
}

func TestImportsGoDownTheFloors(t *testing.T) {
	floorOf := func(pkg string) int {
		return slices.IndexFunc(floors, func(floor []string) bool { return within(pkg, floor...) })
	}
	all := readImports(t)
	for pkg := range all {
		if floorOf(pkg) < 0 {
			t.Errorf("%s is on no floor", pkg)
			continue
		}
		for _, imported := range all.ours(t, pkg) {
			if floorOf(imported) > floorOf(pkg) {
				t.Errorf("%s imports %s, from a higher floor", pkg, imported)
			}
		}
	}
}

// A witness that shared the builder's code would share its mistakes.
func TestImportsKeepTheWitnessesFromTheBuilder(t *testing.T) {
	all := readImports(t)
	for _, pkg := range []string{"solver", "query", "query/internal/proof", "internal/table/slabs"} {
		if chain := all.chainTo(t, pkg, "builder"); chain != nil {
			t.Error(strings.Join(chain, " imports "))
		}
	}
	if all.chainTo(t, "internal/app/database", "builder/internal/kernel") == nil {
		t.Error("the way to the kernel through the builder was not found, so no other would be")
	}
}

func TestImportsOfThePackagesThatStandAlone(t *testing.T) {
	all := readImports(t)
	for pkg, want := range map[string][]string{"internal/text": nil, "game": {"internal/text"}, "solver": {"game"}} {
		if got := all.ours(t, pkg); !slices.Equal(got, want) {
			t.Errorf("%s imports %v, and should import %v", pkg, got, want)
		}
	}
}

func TestImportsOfBboltAreInOnePackage(t *testing.T) {
	for pkg, imported := range readImports(t) {
		if does := slices.ContainsFunc(imported, func(name string) bool { return within(name, "go.etcd.io/bbolt") }); does != (pkg == "internal/table/file") {
			t.Errorf("%s imports bbolt: %v", pkg, does)
		}
	}
}

func TestImportsOfQueryAndSolverBuildForABrowser(t *testing.T) {
	cmd := exec.CommandContext(t.Context(), "go", "build", module+"query", module+"solver")
	cmd.Env = append(os.Environ(), "GOOS=js", "GOARCH=wasm")
	if output, err := cmd.CombinedOutput(); err != nil {
		t.Errorf("%v\n%s", err, output)
	}
}
