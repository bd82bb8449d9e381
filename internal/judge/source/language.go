package source

import (
	"path/filepath"
	"regexp"
	"slices"
	"strings"
)

// A pattern is compiled at its first use.
type pattern = func() *regexp.Regexp

// A language is how one kind of source is made to run.
type language struct {
	name       string
	extensions []string
	headers    []string // the extensions of other files that a source may use

	tools  []string // the first that is installed is used
	probe  []string // if set, a tool is installed only if it succeeds with these arguments
	locate func(t *toolchain, printed []string)
	good   string // a source that does nothing

	// comment matches comments, and as "literal" the strings in which none begins. In the rest,
	// entry matches an entry point, and naming all that may name another file.
	comment, entry, naming pattern
	// entryIfUsed, if set, must match as well in a file that another one names.
	entryIfUsed pattern
	oneEntry    bool // a source with an entry point cannot be part of another program
	linksUnits  bool // the compiler must be given each of a program's sources

	// compile and run are commands, whose words may hold these variables:
	//
	//	$tool, $runtime   the paths of the compiler, and of what runs its output
	//	$source, $units   the file to compile, and the others that go with it
	//	$search           searchFlag, with as $path each folder that holds such files
	//	$folder, $program the folder to build in, and the executable there
	//	$main, $stack     the class to run, and the bytes of the stack
	//	$flags            the dialect's flags and the user's
	//	$fallback         a folder with headers that some libraries lack
	//	$companion        the companion file, if there is one
	//	$heap             heapFlags with the limit on memory in KiB, if there is one
	compile, run string
	searchFlag   string
	// names is for a compiler that minds what the program's nth file is called.
	names func(text string, n int) (file, mainClass string)
	// noEntry is what the runtime says of a program that has no entry point.
	noEntry pattern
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

func (l *language) canUse(path string) bool {
	return l.has(path) || slices.Contains(l.headers, strings.ToLower(filepath.Ext(path)))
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
