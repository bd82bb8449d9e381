package source

import (
	"fmt"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
)

// A language is how one kind of source is made to run.
type language struct {
	name       string
	extensions []string
	tools      []string // the first that is installed is used
	probe      string   // if set, a tool is installed only if it succeeds with this argument
	runtime    string   // runs what the tool writes, if that is no executable

	// compile and run are commands, whose words may hold these variables:
	//
	//	$tool, $runtime   the paths of those programs
	//	$source, $home    the file to compile, and the folder of the user's file
	//	$folder, $program the folder to build in, and the executable there
	//	$main, $stack     the class to run, and the bytes of the stack
	//	$flags            the dialect's flags and the user's
	//	$companion        the companion file, if there is one
	//	$heap             heapFlags with the limit on memory in KiB, if there is one
	compile, run string
	// names is for a compiler that minds what the file is called.
	names func(text string) (file, mainClass string)
	// linkedStack is set if the program uses the stack that the system gives it.
	linkedStack bool
	// companion is a source of ours, to be compiled with the user's.
	companion string

	dialects    []dialect // the first is the default, and has no name
	dialectFlag string    // how a flag begins with which the user chooses the dialect
	habits      []habit

	// sanitize has the flags for sanitizers, if there are any; they need a companion too.
	sanitize, sanitizeCompanion string
	// unoptimized has the flags under which a missing return statement does no harm.
	unoptimized []string

	// A runtime that is told the limit on memory keeps its heap within it, and says
	// outOfMemory when it cannot. It may take overhead bytes more for itself.
	heapFlags, outOfMemory string
	overhead               int64
}

// A dialect is one way to read a source: a standard of the language, or an encoding.
type dialect struct {
	name, flags string
	// lossy replaces bytes that are not UTF-8, for a compiler with no flag for them.
	lossy bool
}

// languagesOf returns more than one only for .C, which is C++ on Unix and C on Windows.
func languagesOf(path string) (found []*language) {
	for _, l := range languages {
		if l.has(path) {
			found = append(found, l)
		}
	}
	return found
}

func (l *language) has(path string) bool {
	extension := filepath.Ext(path)
	return slices.Contains(l.extensions, extension) || slices.Contains(l.extensions, strings.ToLower(extension))
}

// installed returns the path of the first of some tools that is installed.
func (l *language) installed(tools ...string) (string, error) {
	for _, tool := range tools {
		if path, err := exec.LookPath(tool); err == nil && (l.probe == "" || exec.Command(path, l.probe).Run() == nil) {
			return path, nil
		}
	}
	return "", fmt.Errorf("%s needs %s on the PATH; install it, or put a command of your own after --", l.name, strings.Join(tools, " or "))
}

// findTools returns the paths of the compiler and of the runtime. A runtime beside the
// compiler is preferred, since it is sure to be new enough.
func (l *language) findTools() (tool, runtime string, err error) {
	if tool, err = l.installed(l.tools...); err == nil && l.runtime != "" {
		runtime, err = l.installed(filepath.Join(filepath.Dir(tool), l.runtime), l.runtime)
	}
	return tool, runtime, err
}

// dialectsWith returns the dialects to try: all, unless the user's flags choose one.
func (l *language) dialectsWith(flags []string) []dialect {
	for _, flag := range flags {
		if l.dialectFlag != "" && strings.HasPrefix(flag, l.dialectFlag) {
			return []dialect{{name: l.name + " under your " + flag}}
		}
	}
	return l.dialects
}
