package source

import (
	"errors"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"

	"github.com/exitgrid/exitgrid/internal/dev/fixture"
	"github.com/exitgrid/exitgrid/internal/judge/process"
)

func saved(t *testing.T, name, text string) string {
	l := languageOf(name)
	if _, err := installed(l.name, l.tools...); err != nil {
		t.Skip(err)
	}
	path := filepath.Join(t.TempDir(), name)
	fixture.Check(t, os.WriteFile(path, []byte(text), 0o666))
	return path
}

func run(t *testing.T, path string, sanitize bool) process.Result {
	command, _, err := Compile(t.Context(), path, t.TempDir(), sanitize)
	fixture.Check(t, err)
	r, err := process.Run(t.Context(), command, nil, compilerLimits)
	fixture.Check(t, err)
	return r
}

func TestEachLanguageRunsOrSaysWhyNot(t *testing.T) {
	for name, text := range map[string]string{
		"a b.c":   "#include <stdio.h>\n#ifdef ONLINE_JUDGE\nint main(void) { puts(\"7\"); }\n#endif\n",
		"a.cpp":   "#include <cstdio>\nint main() { std::puts(\"7\"); }\n",
		"a.go":    "package main\nimport \"os\"\nfunc main() { os.Stdout.WriteString(\"7\") }\n",
		"a.java":  "public class Main { public static void main(String[] a) { System.out.println(7); } }\n",
		"a.py":    "print(7)\n",
		"3034.rs": "fn main() { println!(\"7\"); }\n",
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			path := saved(t, name, text)
			if r := run(t, path, false); !Is(path) || strings.TrimSpace(string(r.Output)) != "7" {
				t.Errorf("%+v", r)
			}
			_, _, err := Compile(t.Context(), saved(t, name, text+") oops\n"), t.TempDir(), false)
			if fault, ok := errors.AsType[*CompileError](err); !ok || !strings.Contains(strings.ToLower(fault.Messages), "error") {
				t.Errorf("a syntax error gives %v", err)
			}
		})
	}
}

func TestSanitizersFindOverflowsAndAllowLeaks(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("MinGW has no sanitizers")
	}
	const text = "#include <stdlib.h>\nint main(int n, char **v) { volatile int *a = malloc(4); *a = 2147483647; *a += n; a = 0; return 0; }\n"
	if r := run(t, saved(t, "a.c", text), true); r.End != process.Succeeded || len(r.Findings()) != 1 {
		t.Errorf("end %d: %s", r.End, r.Errors)
	}
	if _, _, err := Compile(t.Context(), "a.py", t.TempDir(), true); !errors.Is(err, ErrNoSanitizer) {
		t.Errorf("sanitizing Python gives %v", err)
	}
}

func TestJavaClasses(t *testing.T) {
	for text, want := range map[string][2]string{
		`class A { public class In {} } class B { static void main(String[] a) {} }`:               {"", "B"},
		`// public class No {` + "\n" + `public final class Main { char c = '}'; void main() {} }`: {"Main", "Main"},
		`package hdu.p3034; class T { void main() {} } public class M { void main() { "{"; } }`:    {"M", "hdu.p3034.M"},
	} {
		if public, main := javaClasses(text); [2]string{public, main} != want {
			t.Errorf("%s: the public class is %q and main is in %q", text, public, main)
		}
	}
}
