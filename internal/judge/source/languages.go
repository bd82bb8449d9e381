package source

import (
	"os"
	"path/filepath"
	"runtime"
)

var languages = []language{
	{"C", []string{".c"}, []string{"gcc", "clang", "cc"}, true, nativeCommands},
	{"C++", []string{".cpp", ".cc", ".cxx", ".c++", ".C"}, []string{"g++", "clang++", "c++"}, true, nativeCommands},
	{"Go", []string{".go"}, []string{"go"}, false, goCommands},
	{"Java", []string{".java"}, []string{"javac"}, false, javaCommands},
	{"Python", []string{".py"}, pythons(), false, pythonCommands},
	{"Rust", []string{".rs"}, []string{"rustc"}, false, rustCommands},
}

func pythons() []string {
	if runtime.GOOS == "windows" {
		return []string{"py", "python"} // python3 there is often only a link to the store
	}
	return []string{"python3", "pypy3", "python"}
}

// leaksAreNoFault is compiled into a sanitized program, which would otherwise fail
// for memory that it leaves to the system, as judges allow.
const leaksAreNoFault = `#ifdef __cplusplus
extern "C"
#endif
const char *__asan_default_options(void) { return "detect_leaks=0"; }
`

func nativeCommands(b build) (compile, run []string, err error) {
	compile = []string{b.tool, "-O2", "-DONLINE_JUDGE", "-o", b.program(), b.path}
	if b.sanitize {
		options := filepath.Join(b.folder, "options.c")
		err = os.WriteFile(options, []byte(leaksAreNoFault), 0o666)
		language := "c++"
		if filepath.Ext(b.path) == ".c" {
			language = "c"
		}
		compile = append(compile, "-O1", "-g", "-fno-omit-frame-pointer", "-fsanitize=address,undefined", "-x", language, options)
	}
	return append(compile, "-lm"), []string{b.program()}, err
}

func goCommands(b build) (compile, run []string, _ error) {
	return []string{b.tool, "build", "-o", b.program(), b.path}, []string{b.program()}, nil
}

func rustCommands(b build) (compile, run []string, _ error) {
	// The crate's name would come from the file's, which need not be a Rust name.
	return []string{b.tool, "-O", "--edition=2021", "--crate-name=solution", "-o", b.program(), b.path}, []string{b.program()}, nil
}

// checkSyntax compiles a file without running it or leaving a __pycache__.
const checkSyntax = `import sys; sys.tracebacklimit = 0; compile(open(sys.argv[1], "rb").read(), sys.argv[1], "exec")`

func pythonCommands(b build) (compile, run []string, _ error) {
	return []string{b.tool, "-c", checkSyntax, b.path}, []string{b.tool, b.path}, nil
}
