package source

import (
	"maps"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"unicode"
)

// A Work is the sources and headers of one author, by their paths, which have slashes.
type Work map[string][]byte

// MostBytes bounds a Work.
const MostBytes = 16 << 20

// A Submission is one program of a Work.
type Submission struct {
	Work  Work
	Entry string // the source in which it starts
	Place string // what comes before a file's path in messages

	folder      string // where a lone source lies
	interpreter string // the one that a lone script asks for
}

// Name is that of the entry, as messages show it.
func (s Submission) Name() string { return s.shown(s.Entry) }

func (s Submission) shown(name string) string { return s.Place + name }

// BelongsInWork reports whether a file is named as a source or a header is.
func BelongsInWork(name string) bool {
	return slices.ContainsFunc(languages, func(l *language) bool { return l.canUse(name) })
}

// Lone returns the submission of one source on disk. Its helpers are among the files beside it,
// and in the folders there that it names.
func Lone(file string) (Submission, error) {
	found := languagesOf(file)
	if found == nil {
		return Submission{}, &UnknownLanguageError{file}
	}
	text, err := os.ReadFile(file)
	if err != nil {
		return Submission{}, err
	}
	place, entry := filepath.Split(file)
	s := Submission{Work: Work{entry: text}, Entry: entry, Place: place, interpreter: scriptsInterpreter(file, text)}
	if s.folder, err = filepath.Abs(place); err != nil {
		return s, err
	}
	for unread := []string{"."}; ; {
		_, named := s.Work.neededBy(found[0], entry)
		i := slices.IndexFunc(unread, func(folder string) bool { return folder == "." || named.has(path.Base(folder)) })
		if i < 0 {
			return s, nil
		}
		unread = slices.Concat(unread[:i], unread[i+1:], s.readFolder(found[0], unread[i]))
	}
}

// readFolder adds a folder's files of one language, and returns the folders within it. What
// cannot be read is left out, and the compiler says so if it is needed.
func (s Submission) readFolder(l *language, folder string) (within []string) {
	entries, _ := os.ReadDir(filepath.Join(s.folder, folder))
	for _, entry := range entries {
		name := path.Join(folder, entry.Name())
		if entry.IsDir() {
			within = append(within, name)
		} else if file := filepath.Join(s.folder, name); l.canUse(name) && name != s.Entry {
			if info, err := os.Stat(file); err == nil && info.Mode().IsRegular() && info.Size() <= MostBytes {
				s.Work[name], _ = os.ReadFile(file)
			}
		}
	}
	return within
}

// Programs returns the sources that have an entry point. Where a language has none, its
// sources are all returned, so that their errors are shown.
func (w Work) Programs() (entries []string) {
	names := slices.Sorted(maps.Keys(w))
	for _, name := range names {
		if found := languagesOf(name); found != nil && w.isEntry(found[0], name) {
			entries = append(entries, name)
		}
	}
	return slices.DeleteFunc(names, func(name string) bool {
		helps := func(entry string) bool { return languagesOf(entry)[0].canUse(name) }
		return !slices.Contains(entries, name) && (languagesOf(name) == nil || slices.ContainsFunc(entries, helps))
	})
}

// code returns a file's text without its comments.
func (w Work) code(l *language, name string) string {
	return l.comment().ReplaceAllString(dialect{}.decode(w[name]), "$literal")
}

func (w Work) isEntry(l *language, name string) bool {
	code := w.code(l, name)
	if !l.entry().MatchString(code) {
		return false
	}
	if l.entryIfUsed == nil || l.entryIfUsed().MatchString(code) {
		return true
	}
	for other := range w {
		if other != name && l.has(other) && w.namedIn(l, other).has(stem(name)) {
			return false
		}
	}
	return true
}

// neededBy returns some files with those that they name, and that those name in turn. It also
// returns the words of all such names.
func (w Work) neededBy(l *language, roots ...string) (files []string, named words) {
	files, named = slices.Clone(roots), words{}
	for read := 0; read < len(files); {
		for ; read < len(files); read++ {
			maps.Copy(named, w.namedIn(l, files[read]))
		}
		for _, name := range slices.Sorted(maps.Keys(w)) {
			if l.canUse(name) && named.has(stem(name)) && !slices.Contains(files, name) && !w.standsAlone(l, name) {
				files = append(files, name)
			}
		}
	}
	return files, named
}

// standsAlone reports whether a file is a program that cannot be part of another.
func (w Work) standsAlone(l *language, name string) bool {
	return l.oneEntry && languagesOf(name) != nil && w.isEntry(l, name)
}

// unitSets returns the sets of other sources to compile with an entry, the likeliest first: those
// that it names, none, and all that have no entry point. Those beside it come before all of a
// kind, since another folder may hold another version of them.
func (w Work) unitSets(l *language, entry string) (sets [][]string) {
	needed, _ := w.neededBy(l, entry)
	all := slices.DeleteFunc(slices.Sorted(maps.Keys(w)), func(name string) bool {
		isUnit := l.linksUnits && name != entry && l.canUse(name) && Is(name)
		return !isUnit || w.isEntry(l, name) && !slices.Contains(needed, name)
	})
	named := slices.DeleteFunc(slices.Clone(all), func(name string) bool { return !slices.Contains(needed, name) })
	beside := func(names []string) []string {
		return slices.DeleteFunc(slices.Clone(names), func(name string) bool { return path.Dir(name) != path.Dir(entry) })
	}
	for _, set := range [][]string{beside(named), named, nil, beside(all), all} {
		if !slices.ContainsFunc(sets, func(other []string) bool { return slices.Equal(set, other) }) {
			sets = append(sets, set)
		}
	}
	return sets
}

// stem is the name by which other sources know a file.
func stem(name string) string {
	base := strings.TrimSuffix(path.Base(name), path.Ext(name))
	if base == "mod" || base == "__init__" { // Rust's and Python's name for a folder's own file
		return path.Base(path.Dir(name))
	}
	return base
}

// words is a set, in lower case, since Windows minds no case in a file's name.
type words map[string]bool

func (w Work) namedIn(l *language, name string) words {
	return wordsOf(strings.Join(l.naming().FindAllString(w.code(l, name), -1), " "))
}

func wordsOf(text string) words {
	set := words{}
	for word := range strings.FieldsFuncSeq(strings.ToLower(text), func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) && r != '_' }) {
		set[word] = true
	}
	return set
}

// has reports whether the set holds every word of a name.
func (set words) has(name string) bool {
	wanted := wordsOf(name)
	for word := range wanted {
		if !set[word] {
			return false
		}
	}
	return len(wanted) > 0
}
