package source

import (
	"fmt"
	"runtime"

	"github.com/exitgrid/exitgrid/internal/judge/process"
)

var languages = []*language{
	{
		name: "C++", extensions: []string{".cpp", ".cc", ".cxx", ".c++", ".C"}, tools: []string{"g++", "clang++", "c++"},
		compile: nativeCompile("c++"), run: "$program", linkedStack: true,
		dialectFlag: "-std=", dialects: []dialect{
			{},
			{name: "C++17", flags: "-std=gnu++17"},
			{name: "C++20", flags: "-std=gnu++2a"},
			{name: "C++23", flags: "-std=gnu++2b"},
			{name: "C++14", flags: "-std=gnu++14"}, // globals named data or size
			{name: "C++11", flags: "-std=gnu++11"}, // gets
			{name: "C++98", flags: "-std=gnu++98"}, // globals named next, hash or rank
			{name: "lenient C++11", flags: "-std=gnu++11 " + lenient},
			{name: "lenient C++98", flags: "-std=gnu++98 " + lenient},
		},
		habits:   cppHabits,
		sanitize: sanitizers, sanitizeCompanion: leaksAreNoFault, unoptimized: unoptimized,
	},
	{
		name: "C", extensions: []string{".c"}, tools: []string{"gcc", "clang", "cc"},
		compile: nativeCompile("c"), run: "$program", linkedStack: true,
		dialectFlag: "-std=", dialects: []dialect{
			{},
			{name: "C17", flags: "-std=gnu17"},
			{name: "C23", flags: "-std=gnu2x"},
			{name: "lenient C99", flags: "-std=gnu99 -fgnu89-inline -fpermissive"},
			{name: "C89", flags: "-std=gnu89"},
		},
		habits:   cHabits,
		sanitize: sanitizers, sanitizeCompanion: leaksAreNoFault, unoptimized: unoptimized,
	},
	{
		name: "Go", extensions: []string{".go"}, tools: []string{"go"},
		compile: "$tool build $flags -o $program $source $companion", run: "$program",
		names:     func(string) (string, string) { return "solution.go", "" },
		companion: goStackLimit,
		dialects:  []dialect{{}, notUTF8},
	},
	{
		name: "Java", extensions: []string{".java"}, tools: []string{"javac"}, runtime: "java",
		compile:     "$tool $flags -d $folder $source",
		run:         "$runtime -Xss$stack $heap " + jvmFlags + " -DONLINE_JUDGE=true -cp $folder $main",
		names:       javaNames,
		dialectFlag: "-encoding", dialects: []dialect{
			{flags: "-encoding UTF-8"},
			{name: "GBK text", flags: "-encoding GB18030"},
			{name: "Latin-1 text", flags: "-encoding ISO-8859-1"},
		},
		// A small young generation lets one array take most of the heap.
		heapFlags: "-Xmx%dk -XX:NewRatio=7", outOfMemory: "java.lang.OutOfMemoryError", overhead: 128 << 20,
	},
	{
		name: "Pascal", extensions: []string{".pas", ".pp", ".dpr"}, tools: []string{"fpc"},
		compile: "$tool -O2 -Sgic -dONLINE_JUDGE -l- -v0ew -Fi$home -FE$folder -o$program $flags $source", run: "$program", linkedStack: true,
		dialectFlag: "-M", dialects: []dialect{
			{},
			{name: "Object Pascal", flags: "-Mobjfpc"},
			{name: "Delphi", flags: "-Mdelphi"},
			{name: "Turbo Pascal", flags: "-Mtp"},
		},
	},
	python,
	{
		name: "Rust", extensions: []string{".rs"}, tools: []string{"rustc"},
		// The crate's name would come from the file's, which need not be a Rust name.
		compile: "$tool -O --crate-name=solution $flags -o $program $source", run: "$program", linkedStack: true,
		dialectFlag: "--edition", dialects: []dialect{
			{flags: "--edition=2021"},
			{name: "Rust 2024", flags: "--edition=2024"},
			{name: "Rust 2015", flags: "--edition=2015"},
			{name: notUTF8.name, flags: "--edition=2021", lossy: true},
		},
	},
}

var python = &language{
	name: "Python", extensions: []string{".py"},
	// Windows comes with a python and a python3 that only offer to install Python.
	tools: bySystem([]string{"python3", pypy, "python"}, []string{"py", "python", "python3", pypy}), probe: bySystem("", "--version"),
	compile: "$tool $companion $source", run: "$tool $flags $source",
	companion: checkSyntax,
	dialects:  []dialect{{}, notUTF8},
}

const pypy = "pypy3"

func bySystem[T any](unix, windows T) T {
	if runtime.GOOS == "windows" {
		return windows
	}
	return unix
}

var notUTF8 = dialect{name: "UTF-8 text, with its other bytes replaced", lossy: true}

// nativeCompile links statically on Windows, where the first libstdc++ on the PATH may be another program's.
func nativeCompile(language string) string {
	return "$tool -O2 -DONLINE_JUDGE -Wmain -Wreturn-type -iquote $home -o $program -x " + language + " $source $companion -x none $flags " +
		bySystem("-lm", "-static")
}

// lenient has the headers that old libraries brought in with any other.
const lenient = "-fpermissive -include cstdio -include cstdlib -include cstring -include cctype -include climits " +
	"-include cmath -include iostream -include algorithm"

// jvmFlags turn off reserved stack pages, with which an overflow takes gigabytes to
// report. Java 8 does not know that flag.
const jvmFlags = "-XX:+UseSerialGC -XX:+IgnoreUnrecognizedVMOptions -XX:StackReservedPages=0"

const sanitizers = "-O1 -g -fno-omit-frame-pointer -fsanitize=address,undefined"

// unoptimized has the flags for GCC 13 and later, for Clang, and for older GCC. Each
// compiler refuses the others' flags.
var unoptimized = []string{
	"-O0 -fno-sanitize=return -fno-unreachable-traps",
	"-O0 -fno-sanitize=return -fno-strict-return",
	"-O0 -fno-sanitize=return",
}

// leaksAreNoFault is compiled into a sanitized program, which would otherwise fail
// for memory that it leaves to the system, as judges allow.
const leaksAreNoFault = `#ifdef __cplusplus
extern "C"
#endif
const char *__asan_default_options(void) { return "detect_leaks=0"; }
`

// goStackLimit is needed because Go grows its own stacks, up to a gigabyte. It does so
// by copying, which takes twice the limit.
var goStackLimit = fmt.Sprintf(`package main

import exitgridDebug "runtime/debug"

var _ = exitgridDebug.SetMaxStack(%d)
`, process.DefaultStack/2)

// checkSyntax compiles a file without running it or leaving a __pycache__. It decodes
// the file as a script is decoded: compile alone lets stray bytes pass in comments.
const checkSyntax = `import sys, tokenize
sys.tracebacklimit = 0
compile(tokenize.open(sys.argv[1]).read(), sys.argv[1], "exec")
`
