package crosscheck

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/exitgrid/exitgrid/internal/app/report"
	"github.com/exitgrid/exitgrid/internal/judge/process"
	"github.com/exitgrid/exitgrid/internal/judge/source"
)

// A Submission is one source of a class.
type Submission struct {
	Name string // as the table shows it
	Path string
}

// NamesClass reports whether the words of o.Command are a folder or several sources, among
// which a pattern such as class/* may have put other files. A first word that can be run is
// always a program, with a note if it may have been meant otherwise.
func (o Options) NamesClass() bool {
	if len(o.Command) == 0 {
		return false
	}
	first, rest := o.Command[0], o.Command[1:]
	mayHoldSources := func(path string) bool { return source.Language(path) != "" || isFolder(path) }
	_, missing := os.Stat(first)
	looksLikeOne := isFolder(first) || (missing == nil || mayHoldSources(first)) && slices.ContainsFunc(rest, mayHoldSources)
	if looksLikeOne && isProgram(first) {
		o.Log.Note(oneLine(first) + " is a program, so it is run as one solution; to judge a class, name only its folder, as in ./class")
		return false
	}
	return looksLikeOne
}

func isProgram(word string) bool {
	return process.IsProgram(word) && !source.Is(word)
}

func isFolder(path string) bool {
	info, err := os.Stat(path)
	return err == nil && info.IsDir()
}

// FindClass returns the sources among the files and folders of o.Command. It notes the
// other files, since one of them may be a student's only one.
func (o Options) FindClass() ([]Submission, error) {
	finder := classFinder{seen: map[string]bool{}}
	if len(o.Command) == 1 && isFolder(o.Command[0]) {
		finder.root = o.Command[0]
	}
	for _, path := range o.Command {
		if err := finder.walk(path); err != nil {
			return nil, err
		}
	}
	if n := len(finder.others); n > 0 {
		const mostNamed = 30
		names := strings.Join(finder.others[:min(n, mostNamed)], ", ")
		if n > mostNamed {
			names += ", ..."
		}
		o.Log.Note(fmt.Sprintf("skipping %s with no known language: %s", report.Count(n, "file"), names))
	}
	if len(finder.sources) == 0 {
		return nil, report.Advise(fmt.Errorf("there is no source in %s", strings.Join(o.Command, ", ")),
			"Unpack any archives first. The known extensions are "+source.Extensions()+".")
	}
	return finder.sources, o.checkCompileFlags(finder.sources)
}

// checkCompileFlags refuses to give one compiler's flags to another, which would look like CE.
func (o Options) checkCompileFlags(class []Submission) error {
	first := source.Language(class[0].Path)
	for _, s := range class {
		if other := source.Language(s.Path); other != first && len(o.Compile.Flags) > 0 {
			return fmt.Errorf("--compile-flags needs a class in one language, and this has %s and %s; judge each language by itself", first, other)
		}
	}
	return nil
}

// A classFinder sorts files into sources and others.
type classFinder struct {
	root    string          // names are relative to this folder, if there is one
	seen    map[string]bool // absolute paths
	sources []Submission
	others  []string
}

func (f *classFinder) walk(start string) error {
	if isFolder(start) {
		start += string(filepath.Separator) // this makes the walk follow a link to a folder
	}
	return filepath.WalkDir(start, func(path string, entry fs.DirEntry, err error) error {
		switch {
		case entry == nil:
			return report.Advise(fmt.Errorf("%s: %w", path, errors.Unwrap(err)), "Name sources or folders, or put a command after --.")
		case isClutter(entry.Name()) && (path != start || entry.Name() == macArchiveFolder):
			if entry.IsDir() {
				return fs.SkipDir
			}
			return nil
		case err != nil || entry.IsDir():
			return err
		}
		return f.add(path)
	})
}

// macArchiveFolder has a stub for each file of an archive that was made on macOS.
const macArchiveFolder = "__MACOSX"

// isClutter reports whether a file or folder is surely not what a student handed in.
func isClutter(name string) bool {
	return strings.HasPrefix(name, ".") || name == macArchiveFolder || name == "__pycache__"
}

func (f *classFinder) add(path string) error {
	absolute, err := filepath.Abs(path)
	if err != nil || f.seen[absolute] {
		return err
	}
	f.seen[absolute] = true
	name := path
	if f.root != "" {
		name, _ = filepath.Rel(f.root, path) // the walk began there
	}
	name = filepath.ToSlash(name)
	// A broken link stays a source, so that its row tells of it. Reading a pipe would never end.
	info, unreadable := os.Stat(path)
	switch {
	case source.Language(path) != "" && (unreadable != nil || info.Mode().IsRegular()):
		f.sources = append(f.sources, Submission{name, path})
	case !IsInputName(path) && filepath.Ext(path) != ".ans": // an earlier run may have saved those
		f.others = append(f.others, oneLine(name))
	}
	return nil
}
