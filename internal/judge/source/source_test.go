package source

import (
	"errors"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"

	"github.com/exitgrid/exitgrid/internal/dev/fixture"
	"github.com/exitgrid/exitgrid/internal/dev/wine"
	"github.com/exitgrid/exitgrid/internal/judge/confine"
	"github.com/exitgrid/exitgrid/internal/judge/process"
)

// saved writes a source, in a folder whose name has a space.
func saved(t *testing.T, name, text string) string {
	fixture.NeedCompilers(t, languagesOf(name)[0].tools[0])
	path := filepath.Join(t.TempDir(), "my work", name)
	fixture.Check(t, os.MkdirAll(filepath.Dir(path), 0o777))
	fixture.Check(t, os.WriteFile(path, []byte(text), 0o666))
	return path
}

func compiled(t *testing.T, path string, options Options) *Program {
	t.Helper()
	p, err := Compile(t.Context(), lone(t, path), options)
	fixture.Check(t, err)
	t.Cleanup(p.Close)
	return p
}

func lone(t *testing.T, path string) Submission {
	t.Helper()
	s, err := Lone(path)
	fixture.Check(t, err)
	return s
}

func run(t *testing.T, p *Program, memory int64) process.Result {
	t.Helper()
	limits := compilerLimits
	limits.Memory = memory
	r, err := p.Run(t.Context(), []byte("30064771072\n"), limits) // 7 << 32
	fixture.Check(t, err)
	return r
}

func printsSeven(t *testing.T, p *Program) {
	t.Helper()
	if r := run(t, p, 0); r.End != process.Succeeded || strings.TrimRight(string(r.Output), "\r\n") != "7" {
		t.Errorf("it ends with %q, and prints %q and %q", r.Status, r.Output, r.Errors)
	}
}

// sevens has a source in each language, with a comment for its editor to spoil.
var sevens = map[string]string{
	"a b.c":   "#include <stdio.h>\n#ifdef ONLINE_JUDGE\nint main(void) { puts(\"7\"); }\n#endif\n// note\n",
	"a.cc":    "#include <cstdio>\nint main() { std::puts(\"7\"); }\n// note\n",
	"_a.go":   "package main\nimport \"os\"\nfunc main() { os.Stdout.WriteString(\"7\") }\n// note\n",
	"a.java":  "public class Main { public static void main(String[] a) { System.out.println(7); } }\n// note\n",
	"a b.pas": "{ note }\n{$IFDEF ONLINE_JUDGE}\nbegin writeln(7) end.\n{$ENDIF}\n",
	"a.py":    "print(7)\n# note\n",
	"3034.rs": "fn main() { println!(\"7\"); }\n// note\n",
}

func TestEachLanguageRunsOrSaysWhyNot(t *testing.T) {
	for name, text := range sevens {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			path := saved(t, name, text)
			p := compiled(t, path, Options{})
			if printsSeven(t, p); p.Confined() != (confine.Check() == nil) || p.Dialect != "" {
				t.Errorf("it is compiled as %q, and confined: %v", p.Dialect, p.Confined())
			}
			if beside, _ := os.ReadDir(filepath.Dir(path)); len(beside) != 1 {
				t.Errorf("the source's folder now has %v", beside)
			}
			_, err := Compile(t.Context(), lone(t, saved(t, name, ") oops\n"+text)), Options{})
			if fault, ok := errors.AsType[*CompileError](err); !ok || !strings.Contains(fault.Messages, name) {
				t.Errorf("a syntax error gives %v", err)
			}
		})
	}
}

func TestEachLanguageAsWindowsSavesIt(t *testing.T) {
	for name, text := range sevens {
		text = strings.ReplaceAll(text, "\n", "\r\n")
		wide, err := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(text)
		fixture.Check(t, err)
		for encoding, text := range map[string]string{
			"UTF-8": "\ufeff" + text, "UTF-16": wide,
			"GBK": strings.Replace(text, "note", "\xb2\xbd\xca\xfd", 1), "Latin-1": strings.Replace(text, "note", "caf\xe9 ", 1),
		} {
			t.Run(name+" in "+encoding, func(t *testing.T) {
				t.Parallel()
				printsSeven(t, compiled(t, saved(t, strings.ToUpper(name), text), Options{}))
			})
		}
	}
}

func TestAScriptRunsWhateverItsFirstLineNames(t *testing.T) {
	for _, first := range []string{"#!/home/ann/bin/python3\n", "#!/usr/bin/env python3.4\n", "#!/usr/bin/env python3\r\n"} {
		path := saved(t, "a.py", first+"print(7)\n")
		fixture.Check(t, os.Chmod(path, 0o777))
		printsSeven(t, compiled(t, path, Options{}))
	}
}

func TestHabitsOfOtherCompilers(t *testing.T) {
	const stdio, std = "#include <stdio.h>\n", "#include <iostream>\nusing namespace std;\n"
	// Each dialect is the start of what the report names. Where compilers' defaults differ, it is empty.
	for name, test := range map[string]struct{ text, dialect string }{
		"reads I64d.cpp": {stdio + `int main() { long long n = -1; scanf("%I64d", &n); printf("%I64d", n >> 32); }`, "C++17 (-std=gnu++17), with %I64d"},
		"reads I64u.c":   {stdio + `int main() { unsigned __int64 n; scanf("%I64u", &n); printf("%1I64u", n / (1i64 << 32)); return 0; }`, "C17"},
		"own int64.cpp":  {stdio + `typedef long long __int64; int main() { __int64 n = 7; printf("%" "I64d", n); }`, ""},
		"size.cpp":       {std + `int size = 7; int main() { register int n = size; auto same = [](auto a) { return a; }; cout << same(n); }`, "C++14"},
		"next.cpp":       {std + "#include <algorithm>\nint next = 3, hash = 4; int main() { cout << next + hash; }", "C++98"},
		"y1.cpp":         {stdio + "#include <math.h>\n#include <string.h>\nint y1 = 3, index = 4; int main() { printf(\"%d\", y1 + index); }", ""},
		"no header.cpp":  {std + `int main() { char s[2]; memset(s, 0, 2); s[0] = '7'; cout << s; }`, ""},
		"visual.cpp":     {"#include \"stdafx.h\"\n#include <iostream.h>\nvoid main() { cout << 7; }", "lenient C++11"},
		"inline.c":       {stdio + `__attribute__((noinline)) inline seven() { return 7; } main() { printf("%d", seven()); return 0; }`, "lenient C99"},
		"gets.c":         {stdio + `int main() { char s[99]; gets(s); putchar(s[5]); return 0; }`, ""},
		"backslash.cpp":  {"#include <bits\\stdc++.h>\nint main() { std::cout << 7; }", ""},
		"capitals.c":     {"#include <Stdio.h>\nint main(void) { puts(\"7\"); }", ""},
		"checked.c":      {stdio + `int main(void) { char s[6], c; scanf_s("%5s%c", s, (unsigned)sizeof(s), &c, 1); printf_s("%c", c); }`, ""},
		"TURBO.C":        {stdio + `int main(void) { int new = 7; printf("%d", new); return 0; }`, "C"},
		"delphi.dpr":     {"function seven: integer; begin result := 7 end;\nbegin writeln(seven) end.", "Object Pascal"},
		"goto.pas":       {"label 1; begin goto 1; writeln(6); 1: writeln(7) end.", ""},
		"gbk.java":       {"class A { public static void main(String[] a) { System.out.println('\xb2\xbd' - 0x6b65 + 7); } }", "GBK"},
		"old.rs":         {`fn main() { let async = 7; println!("{}", async); }`, "Rust 2015"},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			p := compiled(t, saved(t, name, test.text+"\n"), Options{})
			if printsSeven(t, p); !strings.HasPrefix(p.Dialect, test.dialect) {
				t.Errorf("it compiled as %q", p.Dialect)
			}
		})
	}
}

func TestAChangedSourceStillFindsItsHeader(t *testing.T) {
	path := saved(t, "a.c", "#include \"seven.h\"\nint main(void) { printf(\"%I64d\", SEVEN); }\n")
	fixture.Check(t, os.WriteFile(filepath.Join(filepath.Dir(path), "seven.h"), []byte("#include <stdio.h>\n#define SEVEN 7LL\n"), 0o666))
	printsSeven(t, compiled(t, path, Options{}))
}

func TestTheErrorsShownAreThoseOfTheNearestDialect(t *testing.T) {
	path := saved(t, "a.cpp", "#include <cstdio>\nchar s[9];\n__int64 n;\nint main() { gets(s); tpyo(); }\n")
	_, err := Compile(t.Context(), lone(t, path), Options{})
	if err == nil || strings.Count(err.Error(), "error") != 1 || !strings.Contains(err.Error(), path+":4:") || !strings.Contains(err.Error(), "tpyo") {
		t.Errorf("got %v", err)
	}
}

func TestAMissingReturnIsFoundAmongManyWarnings(t *testing.T) {
	flood := strings.Repeat("#warning noise\n", 20)
	p := compiled(t, saved(t, "a.c", flood+"void main() {}\n"+flood), Options{})
	if len(p.MissingReturns) != 1 || p.Unoptimized == nil {
		t.Errorf("none is found in %s", p.Warnings)
	}
}

func TestTheUsersFlagsComeLast(t *testing.T) {
	path := saved(t, "a.cpp", "#include <cstdio>\nint main() { char s[99]; gets(s); WIDE n = 7; std::printf(\"%ld\", n); }\n")
	printsSeven(t, compiled(t, path, Options{Flags: []string{"-DWIDE=long int"}}))
	if p := compiled(t, path, Options{Flags: []string{"-DWIDE=long", "-std=gnu++98"}}); p.Dialect != "C++ under your -std=gnu++98" {
		t.Errorf("it compiled as %q", p.Dialect)
	}
}

func TestSanitizersFindOverflowsAndAllowLeaks(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("MinGW has no sanitizers")
	}
	const text = "#include <stdlib.h>\nint main(int n, char **v) { volatile int *a = malloc(4); *a = 2147483647; *a += n; a = 0; return 0; }\n"
	if r := run(t, compiled(t, saved(t, "a.c", text), Options{Sanitize: true}), 0); r.End != process.Succeeded || len(r.Findings()) != 1 {
		t.Errorf("end %d: %s", r.End, r.Errors)
	}
	if _, err := Compile(t.Context(), Submission{Entry: "a.py"}, Options{Sanitize: true}); err == nil || !strings.Contains(err.Error(), "only for C and C++") {
		t.Errorf("sanitizing Python gives %v", err)
	}
}

func TestEachRunHasAnEmptyFolder(t *testing.T) {
	p := compiled(t, saved(t, "a.py", "import os\nprint(7 + len(os.listdir()))\nopen('scratch', 'w').close()\n"), Options{})
	printsSeven(t, p)
	printsSeven(t, p)
}

func TestTheJVMsLimitIsOnItsLiveHeap(t *testing.T) {
	// It runs in a thread, as contestants do for the sake of the stack.
	p := compiled(t, saved(t, "a.java", `public class Main { static byte[] live, garbage;
		public static void main(String[] a) { new Thread(() -> {
			live = new byte[50 << 20];
			for (int i = 0; i < 200; i++) garbage = new byte[1 << 20];
		}).start(); } }`), Options{})
	for memory, end := range map[int64]process.End{64 << 20: process.Succeeded, 48 << 20: process.OverMemory, 1 << 20: process.OverMemory} {
		if r := run(t, p, memory); r.End != end || end == process.Succeeded && len(r.Errors) > 0 {
			t.Errorf("in %d bytes, the end is %d: %s%s", memory, r.End, r.Output, r.Errors)
		}
	}
}

func TestEndlessRecursionOverflowsTheStack(t *testing.T) {
	if runtime.GOOS != "linux" && runtime.GOOS != "windows" {
		t.Skip("this system does not tell of an overflow")
	}
	for name, text := range map[string]string{
		"a.c":    "int f(int n) { volatile int a[9] = {n}; return n < 0 ? 0 : f(n + 1) + a[0]; }\nint main(void) { return f(0); }\n",
		"a.go":   "package main\nfunc f(n int) int { return f(n+1) + 1 }\nfunc main() { f(0) }\n",
		"a.java": "class A { static int f(int n) { return f(n + 1) + 1; } public static void main(String[] a) { f(0); } }\n",
		"a.pas":  "procedure f(n: longint); begin f(n + 1); writeln(n) end;\nbegin f(0) end.\n",
		"a.py":   "def f(): f()\nf()\n",
		"a.rs":   "fn f(n: u64) { if n != u64::MAX { f(n + 1); } println!(\"{}\", n); }\nfn main() { f(0); }\n",
	} {
		t.Run(name, func(t *testing.T) {
			if languagesOf(name)[0].linkedStack {
				wine.Skip(t, wine.LosesOverflows)
			}
			r := run(t, compiled(t, saved(t, name, text), Options{}), 0)
			if r.End != process.Failed || !r.StackOverflow || r.Memory > 2*process.DefaultStack {
				t.Errorf("the end is %d, %s, after %d MiB: %s", r.End, r.Status, r.Memory>>20, r.Errors)
			}
		})
	}
	t.Run("another crash", func(t *testing.T) {
		const text = "#include <string.h>\nchar big[1 << 28]; int *volatile none;\nint main(void) { memset(big, 1, sizeof big); return *none; }\n"
		if r := run(t, compiled(t, saved(t, "a.c", text), Options{}), 0); r.End != process.Failed || r.StackOverflow {
			t.Errorf("the end is %d, and the stack is blamed: %v", r.End, r.StackOverflow)
		}
	})
}

func TestDeepRecursionHasRoom(t *testing.T) {
	// It takes 100 MB of stack.
	for name, text := range map[string]string{
		"a.cpp": "#include <cstdio>\nint f(int n) { volatile char a[1000] = {}; return n ? f(n - 1) + a[0] : 7; }\n" +
			"int main() { std::printf(\"%d\", f(100000)); }\n",
		"a.pas": "function f(n: longint): longint; var a: array[0..999] of byte;\n" +
			"begin fillchar(a, 1000, 0); if n = 0 then f := 7 else f := f(n - 1) + a[0] end;\nbegin writeln(f(100000)) end.\n",
		"a.rs": "fn f(n: u32) -> u8 { let a = std::hint::black_box([0u8; 1000]); if n == 0 { 7 } else { f(n - 1) + std::hint::black_box(&a)[0] } }\n" +
			"fn main() { println!(\"{}\", f(100000)); }\n",
	} {
		t.Run(name, func(t *testing.T) {
			if runtime.GOOS == "darwin" {
				t.Skip("macOS allows a stack of 64 MiB at most")
			}
			printsSeven(t, compiled(t, saved(t, name, text), Options{}))
		})
	}
}

func TestPyPyIsOfferedInPlaceOfCPython(t *testing.T) {
	fixture.NeedCompilers(t, python.tools[0], pypy)
	for solution, want := range map[string]string{
		"python3 a.py": "pypy3 a.py", "/usr/bin/python3.11 -u a.py": "pypy3 -u a.py", "pypy3 a.py": "", "a.cpp": "", "": "",
	} {
		if got := WithPyPy(strings.Fields(solution)); !slices.Equal(got, strings.Fields(want)) {
			t.Errorf("for %q it is %q", solution, got)
		}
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
