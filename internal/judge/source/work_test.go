package source

import (
	"errors"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"testing"

	"github.com/exitgrid/exitgrid/internal/dev/fixture"
)

func workOf(namesAndTexts ...string) Work {
	w := Work{}
	for pair := range slices.Chunk(namesAndTexts, 2) {
		w[pair[0]] = []byte(pair[1] + "\n")
	}
	return w
}

const (
	javaMain = "public class Main { public static void main(String[] a) { System.out.println(Grid.seven()); } }"
	javaGrid = "class Grid { static int seven() { return 7; } }"
	cMain    = "#include <stdio.h>\n#include \"grid.h\"\nint main(void) { printf(\"%d\", seven()); }"
)

func TestAProgramOfSeveralFilesIsOneProgram(t *testing.T) {
	for name, w := range map[string]Work{
		"Main.java":   workOf("Main.java", javaMain, "Grid.java", javaGrid, "Unused.java", "no Java", "old/Grid.java", javaGrid),
		"Ann/main.c":  workOf("Ann/main.c", cMain, "Ann/Grid.h", "int seven(void);", "Ann/other.c", "int seven(void) { return 7; }"),
		"main.cpp":    workOf("main.cpp", cMain, "grid.h", "int seven();", "grid.cpp", "int seven() { return 7; } // main()"),
		"main.go":     workOf("main.go", "package main\nimport \"os\"\nfunc main() { os.Stdout.WriteString(seven) }", "more.go", "package main\nconst seven = \"7\""),
		"main.py":     workOf("main.py", "from lib import grid\nprint(grid.seven)", "lib/grid.py", "seven = 7\nif __name__ == '__main__':\n  print(8)"),
		"main.pas":    workOf("main.pas", "uses Grid; begin writeln(seven) end.", "grid.pas", "unit Grid; interface const seven = 7; implementation end."),
		"src/main.rs": workOf("src/main.rs", "mod grid; fn main() { println!(\"{}\", grid::SEVEN); }", "src/grid/mod.rs", "pub const SEVEN: u8 = 7;"),
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			if programs := w.Programs(); !slices.Equal(programs, []string{name}) {
				t.Errorf("its programs are %q", programs)
			}
			fixture.NeedCompilers(t, languagesOf(name)[0].tools[0])
			folder := t.TempDir()
			for name, text := range w {
				fixture.Check(t, os.MkdirAll(filepath.Dir(filepath.Join(folder, name)), 0o777))
				fixture.Check(t, os.WriteFile(filepath.Join(folder, name), text, 0o666))
			}
			p, err := Compile(t.Context(), Submission{Work: w, Entry: name}, Options{})
			fixture.Check(t, err)
			defer p.Close()
			printsSeven(t, p)
			if got, want := lone(t, filepath.Join(folder, name)).Work, len(p.made.version.texts); len(got) < want {
				t.Errorf("named by itself, it has %d of the %d files that it needs", len(got), want)
			}
		})
	}
}

func TestAJavaClassWithNoMainCannotStart(t *testing.T) {
	_, err := compiled(t, saved(t, "a.java", "public class Main { public void solve() {} }"), Options{}).Run(t.Context(), nil, compilerLimits)
	if _, ok := errors.AsType[*CompileError](err); !ok || !strings.Contains(err.Error(), "a.java cannot start") {
		t.Errorf("got %v", err)
	}
}

func TestAJavaClassWithAnAccentRunsInAnyLocale(t *testing.T) {
	t.Setenv("LANG", "C")
	t.Setenv("LC_ALL", "C")
	path := saved(t, "a.java", "public class Échiquier { public static void main(String[] a) { System.out.println(7); } }")
	for _, trusted := range []bool{false, true} {
		printsSeven(t, compiled(t, path, Options{Trusted: trusted}))
	}
}

func TestGCCsHeaderOfEverythingIsThereForOtherLibraries(t *testing.T) {
	fixture.NeedCompilers(t, "clang++")
	s := lone(t, saved(t, "a.cpp", "#include <bits/stdc++.h>\nint main() { std::cout << std::set<int>{7}.count(7) * _LIBCPP_VERSION / _LIBCPP_VERSION * 7; }\n"))
	p, err := Compile(t.Context(), s, Options{Tool: "clang++", Flags: []string{"-stdlib=libc++"}})
	fixture.Check(t, err)
	defer p.Close()
	printsSeven(t, p)
}

func TestAStubOfACompilerIsNoFaultOfTheSource(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("the stubs are shell scripts")
	}
	folder := t.TempDir()
	t.Setenv("PATH", folder)
	for tool, name := range map[string]string{"javac": "a.java", "g++": "a.cc"} {
		fixture.Check(t, os.WriteFile(filepath.Join(folder, tool), []byte("#!/bin/sh\necho 'Unable to locate it.' >&2\nexit 1\n"), 0o777))
		_, err := Compile(t.Context(), Submission{Work: workOf(name, sevens[name]), Entry: name}, Options{})
		if _, blamed := errors.AsType[*CompileError](err); blamed || err == nil || !strings.Contains(err.Error(), "Unable to locate it.") {
			t.Errorf("a stub for %s gives %v", tool, err)
		}
	}
}

func FuzzHabits(f *testing.F) {
	f.Add(`scanf_s("%5s%*c%[^]x]", s, n, t, f(1, ")")); sprintf_s(a, 9, "%I64d"); gets_s(`)
	f.Fuzz(func(t *testing.T, text string) {
		for _, v := range versions(map[string]string{"a.cpp": text}, cppHabits) {
			if strings.Count(v.texts["a.cpp"], "\n") > strings.Count(text, "\n") {
				t.Errorf("a line is added in %q", v.texts["a.cpp"])
			}
		}
	})
}
