package shell

import (
	"cmp"
	"os"
	"path/filepath"
	"regexp"
	"strings"

	"golang.org/x/sys/windows"
)

// A backslash is special only in a run that ends at a quote, which may be the closing one.
var beforeQuote = regexp.MustCompile(`(\\*)("|$)`)

func quote(word string) string {
	return `"` + strings.ReplaceAll(beforeQuote.ReplaceAllString(word, "$1$1$2"), `"`, `\"`) + `"`
}

// Split splits a text into words, as a program splits its command line. So the backslashes
// of a path need no quotes.
func Split(text string) ([]string, error) {
	words, err := windows.DecomposeCommandLine("program " + text) // the first word has rules of its own
	if err != nil {
		return nil, err
	}
	return words[1:], nil
}

// Expand returns the files that match a word with * or ?, in order, or the word itself if
// none does. Windows' shells leave that to each program. No file's name has either mark.
func Expand(word string) []string {
	if !isPattern(word) {
		return []string{word}
	}
	paths := glob(word)
	if paths == nil {
		return []string{word}
	}
	for i, path := range paths {
		if strings.HasPrefix(path, "-") && !strings.HasPrefix(word, "-") {
			paths[i] = `.\` + path // it would be taken for a flag
		}
	}
	return paths
}

// isPattern passes over the volume, which may be \\?\C:.
func isPattern(path string) bool {
	return strings.ContainsAny(path[len(filepath.VolumeName(path)):], "*?")
}

// glob differs from filepath.Glob as Windows does: case is ignored, and brackets are plain text.
func glob(pattern string) (paths []string) {
	parent, name := filepath.Split(pattern)
	folders := []string{parent}
	if isPattern(parent) {
		folders = glob(strings.TrimRight(parent, `\/`))
		for i := range folders {
			folders[i] += parent[len(parent)-1:]
		}
	}
	for _, folder := range folders {
		if !isPattern(name) {
			if _, err := os.Lstat(folder + name); err == nil {
				paths = append(paths, folder+name)
			}
			continue
		}
		entries, _ := os.ReadDir(cmp.Or(folder, ".")) // what cannot be listed has no matches
		for _, entry := range entries {
			if matches(name, entry.Name()) {
				paths = append(paths, folder+entry.Name())
			}
		}
	}
	return paths
}

// matches leaves out names that begin with a dot, as on Unix: an archive from macOS has a ._1.in for each 1.in.
func matches(pattern, name string) bool {
	matched, _ := filepath.Match(strings.ToUpper(strings.ReplaceAll(pattern, "[", "[[]")), strings.ToUpper(name)) // it is well formed
	return matched && (name[0] != '.' || pattern[0] == '.')
}
