package class

import (
	"archive/zip"
	"errors"
	"fmt"
	"maps"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/exitgrid/exitgrid/internal/app/report"
	"github.com/exitgrid/exitgrid/internal/judge/process"
	"github.com/exitgrid/exitgrid/internal/judge/source"
	"github.com/exitgrid/exitgrid/internal/system/disk"
)

// These bound a class, whose sources are all held in memory.
const mostStudents, mostClassBytes = 10_000, 512 << 20

// IsNamedBy reports whether a command line's words are a class, and not one solution: a folder
// or a zip, or several things with a source or such among them. A program keeps its arguments,
// unless they lie beside it, as a pattern such as class/* would give them.
func IsNamedBy(words []string) bool {
	if len(words) == 0 {
		return false
	}
	first, rest := words[0], words[1:]
	holdsMany := func(path string) bool { return isFolder(path) || isZip(path) }
	holdsAny := func(path string) bool { return source.Is(path) || holdsMany(path) }
	if _, missing := os.Stat(first); missing != nil && !holdsAny(first) {
		return false
	}
	liesElsewhere := func(path string) bool { return filepath.Dir(path) != filepath.Dir(first) }
	if !holdsAny(first) && process.IsProgram(first) && slices.ContainsFunc(rest, liesElsewhere) {
		return false
	}
	return holdsMany(first) || slices.ContainsFunc(rest, holdsAny)
}

func isFolder(path string) bool {
	info, err := os.Stat(path)
	return err == nil && info.IsDir()
}

func isZip(name string) bool { return strings.EqualFold(filepath.Ext(name), ".zip") }

// Lone returns the class of one source, which has the helpers that lie beside it.
func Lone(s source.Submission) Class {
	return Class{{Student: strings.TrimSuffix(s.Entry, path.Ext(s.Entry)), Name: filepath.ToSlash(s.Name()), Program: s}}
}

// Read takes one folder or zip, with a file, a folder or a zip for each student; or else
// several paths, each of which is a student's.
func Read(paths []string) (class Class, err error) {
	var handIns []handIn
	switch {
	case len(paths) > 1:
		handIns, err = handInsAt(paths)
	case isFolder(paths[0]):
		handIns, err = handInsIn(paths[0])
	default:
		archive, unreadable := zip.OpenReader(paths[0])
		if unreadable != nil && !errors.Is(unreadable, zip.ErrInsecurePath) { // pathWithin makes those safe
			return nil, fmt.Errorf("%s: %w", paths[0], disk.WithoutPath(unreadable))
		}
		defer archive.Close()
		handIns = handInsOf(&archive.Reader)
	}
	if err != nil {
		return nil, err
	}
	if len(handIns) > mostStudents {
		return nil, fmt.Errorf("a class may have %s, and this has %d", report.Count(mostStudents, "student"), len(handIns))
	}
	bytes := 0
	for _, h := range handIns {
		work := h.unpack()
		if class, bytes = append(class, work.entries()...), bytes+work.bytes; bytes > mostClassBytes {
			return nil, fmt.Errorf("the class has more than %s of sources; judge it in parts", report.Bytes(mostClassBytes))
		}
	}
	if !slices.ContainsFunc(class, func(e Entry) bool { return e.Fault == nil }) {
		return nil, report.Advise(fmt.Errorf("there is no source in %s%s", strings.Join(paths, ", "), class.firstFault()),
			"The known extensions are "+source.Extensions()+".")
	}
	return class, nil
}

func (c Class) firstFault() string {
	if len(c) == 0 {
		return ""
	}
	return report.OneLine(fmt.Sprintf(" (%s: %v)", c[0].Name, c[0].Fault))
}

// A handIn is all that one student handed in.
type handIn struct {
	name     string // as the table shows it
	isFolder bool
	// list returns its files, whose paths begin with the last part of that name.
	list func() ([]upload, error)
}

func onDisk(name, path string) handIn {
	return handIn{filepath.ToSlash(name), isFolder(path), func() ([]upload, error) { return uploadsAt(path) }}
}

func handInsAt(paths []string) (handIns []handIn, _ error) {
	seen := map[string]bool{}
	for _, name := range paths {
		if _, err := os.Lstat(name); err != nil {
			return nil, report.Advise(fmt.Errorf("%s: %w", name, disk.WithoutPath(err)), "Name sources, folders or zips, or put a command after --.")
		}
		whole, err := filepath.Abs(name)
		if err != nil {
			return nil, err
		}
		if name = filepath.Clean(name); filepath.Base(name) != filepath.Base(whole) {
			name = whole // it ends in dots, which name nobody
		}
		if !seen[whole] && !isClutter(filepath.Base(whole)) {
			seen[whole], handIns = true, append(handIns, onDisk(name, whole))
		}
	}
	return handIns, nil
}

func handInsIn(folder string) (handIns []handIn, _ error) {
	entries, err := os.ReadDir(folder)
	for _, entry := range entries {
		if !isClutter(entry.Name()) {
			handIns = append(handIns, onDisk(entry.Name(), filepath.Join(folder, entry.Name())))
		}
	}
	return handIns, err
}

// handInsOf looks into the archive's folder if it has just one, as it does when a folder is zipped.
func handInsOf(archive *zip.Reader) (handIns []handIn) {
	uploads := uploadsIn(archive, "")
	if len(groupByTop(uploads)) == 1 && uploads[0].isOrIsInFolder() {
		for i, u := range uploads {
			_, uploads[i].path, _ = strings.Cut(u.path, "/")
		}
		uploads = slices.DeleteFunc(uploads, func(u upload) bool { return u.path == "" })
	}
	byStudent := groupByTop(uploads)
	for _, name := range slices.Sorted(maps.Keys(byStudent)) {
		own := byStudent[name]
		handIns = append(handIns, handIn{name, own[0].isOrIsInFolder(), func() ([]upload, error) { return own, nil }})
	}
	return handIns
}

func groupByTop(uploads []upload) map[string][]upload {
	groups := map[string][]upload{}
	for _, u := range uploads {
		top, _, _ := strings.Cut(u.path, "/")
		groups[top] = append(groups[top], u)
	}
	return groups
}
