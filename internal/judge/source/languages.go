package source

import (
	"fmt"
	"runtime"

	"github.com/exitgrid/exitgrid/internal/judge/process"
	"github.com/exitgrid/exitgrid/internal/system/lazy"
)

var languages = []*language{
	{
		name: "C++", extensions: []string{".cpp", ".cc", ".cxx", ".c++", ".C"}, tools: []string{"g++", "clang++", "c++"},
		headers: append([]string{".c", ".hpp", ".hh", ".hxx", ".ipp", ".tpp"}, cHeaders...), good: "int main() {}\n",
		comment: cComment, entry: cEntry, naming: cInclude, oneEntry: true, linksUnits: true, searchFlag: "-iquote $path",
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
		headers: cHeaders, good: "int main(void) { return 0; }\n",
		comment: cComment, entry: cEntry, naming: cInclude, oneEntry: true, linksUnits: true, searchFlag: "-iquote $path",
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
		probe: []string{"env", "GOROOT", "GOCACHE"}, locate: locateGo, good: "package main\nfunc main() {}\n",
		comment: cComment, entry: lazy.Regexp(`\bfunc\s+main\s*\(`), naming: anything, oneEntry: true, linksUnits: true,
		compile: "$tool build $flags -o $program $source $units $companion", run: "$program",
		names:     func(_ string, n int) (string, string) { return fmt.Sprintf("source%d.go", n), "" },
		companion: goStackLimit,
		dialects:  []dialect{{}, notUTF8},
	},
	{
		name: "Java", extensions: []string{".java"}, tools: []string{"javac"},
		probe: []string{"-J-XshowSettings:properties", "-version"}, locate: locateJava,
		good:    "class Main { public static void main(String[] arguments) {} }\n",
		comment: cComment, entry: lazy.Regexp(`\bvoid\s+main\s*\(`), naming: anything, linksUnits: true,
		noEntry:     lazy.Regexp(`\AError: (Main method|Could not find or load main class|no non-private zero argument constructor)`),
		compile:     "$tool -J-XX:+UseSerialGC -J-XX:TieredStopAtLevel=1 -J-XX:-UsePerfData -proc:none $flags -d $folder $source $units",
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
		headers: []string{".inc"}, good: "begin end.\n",
		comment: lazy.Regexp(`(?s)(?P<literal>'[^'\n]*'|\{\$.*?\})|\{.*?\}|\(\*.*?\*\)|//[^\n]*`),
		entry:   lazy.Regexp(`(?is)\A(\s|\{.*?\})*(program|uses|label|const|type|var|procedure|function|begin)\b`),
		naming:  lazy.Regexp(`(?i)\buses\b[^;]*|\{\$i(nclude)?\s[^}]*`), oneEntry: true, searchFlag: "-Fi$path -Fu$path",
		compile: "$tool -O2 -Sgic -dONLINE_JUDGE -l- -v0ew $search -FE$folder -o$program $flags $source", run: "$program", linkedStack: true,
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
		probe: []string{"--print", "sysroot"}, locate: locateRust, good: "fn main() {}\n",
		comment: cComment, entry: lazy.Regexp(`\bfn\s+main\s*\(`), naming: lazy.Regexp(`\bmod\s+\w+|"[^"\n]*\.rs"`),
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
	tools: bySystem([]string{"python3", pypy, "python"}, []string{"py", "python", "python3", pypy}),
	probe: []string{"-c", wherePython}, locate: locatePython, good: "pass\n",
	comment: lazy.Regexp(`(?s)""".*?"""|'''.*?'''|(?P<literal>"[^"\n]*"|'[^'\n]*')|#[^\n]*`),
	// A program does something at its top level. A module may too, so as to test itself.
	entry:       lazy.Regexp(`(?m)^((if|for|while|try|with|print)\b|[\w.]+ *\()|; *print\b`),
	entryIfUsed: lazy.Regexp(`(?s)\b(input|stdin)\b.*__main__|__main__.*\b(input|stdin)\b`),
	naming:      lazy.Regexp(`\b(from|import)\s+(\([^)]*|[^(\n]*(\([^)]*)?)`),
	compile:     "$tool -I $companion $source", run: "$runtime -B $flags $source",
	companion: checkSyntax,
	dialects:  []dialect{{}, notUTF8},
}

const pypy = "pypy3"

var cHeaders = []string{".h", ".inc", ".inl"}

var (
	cComment = lazy.Regexp(`(?s)(?P<literal>` + cLiteral + `)|//[^\n]*|/\*.*?\*/`)
	cEntry   = lazy.Regexp(`\bmain\s*\(`)
	cInclude = lazy.Regexp(`#\s*include\s*"[^"\n]*"`)
	anything = lazy.Regexp(`(?s).+`)
)

func bySystem[T any](unix, windows T) T {
	if runtime.GOOS == "windows" {
		return windows
	}
	return unix
}

var notUTF8 = dialect{name: "UTF-8 text, with its other bytes replaced", lossy: true}

// nativeCompile links statically on Windows, where the first libstdc++ on the PATH may be another program's.
func nativeCompile(language string) string {
	return "$tool -O2 -DONLINE_JUDGE -Wmain -Wreturn-type $search -idirafter $fallback -o $program -x " + language + " $source $units $companion -x none $flags " +
		bySystem("-lm", "-static")
}

// lenient has the headers that old libraries brought in with any other.
const lenient = "-fpermissive -include cstdio -include cstdlib -include cstring -include cctype -include climits " +
	"-include cmath -include iostream -include algorithm"

// jvmFlags turn off reserved stack pages, with which an overflow takes gigabytes to
// report. Java 8 does not know that flag.
const jvmFlags = "-XX:+UseSerialGC -XX:-UsePerfData -XX:+IgnoreUnrecognizedVMOptions -XX:StackReservedPages=0"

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

// wherePython prints the interpreter, the folder of the user's own packages, and its prefixes.
const wherePython = `import site, sys; sys.stdout.write("\n".join([sys.executable, site.getuserbase(), sys.prefix, getattr(sys, "base_prefix", "")]))`

// checkSyntax compiles a file without running it or leaving a __pycache__. It decodes
// the file as a script is decoded: compile alone lets stray bytes pass in comments.
const checkSyntax = `import sys, tokenize
sys.tracebacklimit = 0
compile(tokenize.open(sys.argv[1]).read(), sys.argv[1], "exec")
`
