package class

import (
	"archive/zip"
	"bytes"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"testing"

	"github.com/exitgrid/exitgrid/internal/dev/fixture"
	"github.com/exitgrid/exitgrid/internal/judge/source"
)

func zipOf(t testing.TB, files map[string]string) string {
	var packed bytes.Buffer
	archive := zip.NewWriter(&packed)
	for _, name := range slices.Sorted(maps.Keys(files)) {
		file, err := archive.Create(name)
		fixture.Check(t, err)
		_, err = file.Write([]byte(files[name]))
		fixture.Check(t, err)
	}
	fixture.Check(t, archive.Close())
	return packed.String()
}

// listing has a line for each entry, with its student and any fault.
func listing(t *testing.T, paths ...string) (text string) {
	class, err := Read(paths)
	fixture.Check(t, err)
	for _, e := range class {
		text += strings.TrimSuffix(fmt.Sprintf("%s | %s | %v", e.Student, e.Name, e.Fault), " | <nil>") + "\n"
	}
	return text
}

const aProgram, aCProgram = "print(1)", "int main() {}"

func TestAnExportIsReadAlikeAsAFolderAndAsAZip(t *testing.T) {
	files := map[string]string{
		"ann.cpp":                       aCProgram,
		"bo/main.py":                    "import grid\nprint(grid.one)",
		"bo/grid.py":                    "one = 1",
		"bo/venv/pyvenv.cfg":            "",
		"bo/venv/bin/activate_this.py":  aProgram,
		"bo/env/lib/site-packages/a.py": aProgram,
		"bo/.idea/run.py":               aProgram,
		"cy.zip":                        zipOf(t, map[string]string{`work\a.c`: aCProgram, "work/b.c": aCProgram, "__MACOSX/work/._b.c": ""}),
		"di_17_file_/hand in.ZIP":       zipOf(t, map[string]string{"../../main.cpp": aCProgram, "/gap.cpp": "int gap;", "gap.h": ""}),
		"ed/main.cpp.txt":               aCProgram,
		"flo.zip":                       "it is a RAR",
		"gus/only.h":                    "",
		"reports/ann.cpp-wa-1.txt":      "",
		"reports/ann.cpp-wa-1.in":       "",
		".DS_Store":                     "",
	}
	const want = `ann | ann.cpp
bo | bo/main.py
cy | cy.zip/work/a.c
cy | cy.zip/work/b.c
di_17_file_ | di_17_file_/hand in.ZIP/main.cpp
ed | ed | nothing is in a known language, of 1 file: main.cpp.txt
flo | flo.zip | it cannot be read: zip: not a valid zip file
gus | gus | there is no source in it
`
	wrapped := map[string]string{"week 3/": ""}
	for name, text := range files {
		wrapped["week 3/"+name] = text
	}
	zips := folderOf(t, map[string]string{"flat.zip": zipOf(t, files), "wrapped.zip": zipOf(t, wrapped)})
	folder := folderOf(t, files)
	for _, path := range []string{folder, filepath.Join(zips, "flat.zip"), filepath.Join(zips, "wrapped.zip")} {
		if got := listing(t, path); got != want {
			t.Errorf("%s has:\n%s", path, got)
		}
	}
	t.Chdir(folder)
	each, err := filepath.Glob("*")
	fixture.Check(t, err)
	if got := listing(t, append(each, "./ann.cpp")...); got != want {
		t.Errorf("one by one, it has:\n%s", got)
	}
}

func TestWhatPassesALimitCostsOnlyItsOwnRow(t *testing.T) {
	nested := zipOf(t, map[string]string{"a.py": aProgram})
	for range deepestZip {
		nested = zipOf(t, map[string]string{"again.zip": nested})
	}
	many := func(n int, extension string) string {
		files := map[string]string{}
		for i := range n {
			files[fmt.Sprint(i, extension)] = ""
		}
		return zipOf(t, files)
	}
	got := listing(t, folderOf(t, map[string]string{
		"bomb.zip":    zipOf(t, map[string]string{"a.c": strings.Repeat(" ", source.MostBytes+1)}),
		"deep.zip":    zipOf(t, map[string]string{strings.Repeat("a/", deepestPath+1) + "a.py": aProgram}),
		"files.zip":   many(mostFiles+1, ".txt"),
		"nested.zip":  nested,
		"sources.zip": many(mostSources+1, ".c"),
		"zed.py":      aProgram,
	}))
	const want = `bomb | bomb.zip | it has more than 200 sources, or more than 16 MiB in them
deep | deep.zip | it has folders more than 32 deep
files | files.zip | it has more than 10000 files
nested | nested.zip | it has zips more than 3 deep
sources | sources.zip | it has more than 200 sources, or more than 16 MiB in them
zed | zed.py
`
	if got != want {
		t.Error(got)
	}
}

func TestAClassIsToldFromAProgramWithArguments(t *testing.T) {
	t.Chdir(folderOf(t, map[string]string{"class/a.py": "#!/bin/sh", "class/b.c": "", "class/0.out": "#!/bin/sh", "run": "#!/bin/sh", "c.zip": ""}))
	for _, script := range []string{"class/a.py", "class/0.out", "run"} {
		fixture.Check(t, os.Chmod(script, 0o777))
	}
	want := map[string]bool{
		"class": true, "c.zip": true, "class/a.py class/b.c": true, "class/0.out class/b.c": true, "gone.c class/b.c": true,
		"": false, "./run": false, "go class/b.c": false, "class/a.py --fast": false, "no-such-interpreter class/a.py": false,
	}
	if runtime.GOOS != "windows" {
		want["./run class/b.c"] = false
	}
	for words, isClass := range want {
		if IsNamedBy(strings.Fields(words)) != isClass {
			t.Errorf("%q names a class: %v", words, !isClass)
		}
	}
}

func FuzzZip(f *testing.F) {
	f.Add([]byte(zipOf(f, map[string]string{"../a.py": aProgram, `b\c.zip`: zipOf(f, map[string]string{"/d.c": aCProgram}), "e/": ""})))
	f.Fuzz(func(t *testing.T, packed []byte) {
		archive, _ := zip.NewReader(bytes.NewReader(packed), int64(len(packed)))
		if archive == nil {
			return
		}
		for _, h := range handInsOf(archive) {
			for name := range h.unpack().sources {
				if slices.Contains(strings.Split(name, "/"), "..") || strings.HasPrefix(name, "/") {
					t.Errorf("%q leaves its folder", name)
				}
			}
		}
	})
}
