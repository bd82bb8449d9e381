package source

import (
	_ "embed"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/exitgrid/exitgrid/internal/system/cleanup"
)

// A privateCopy is the files that an attempt needs, in a folder that holds nothing else.
type privateCopy struct {
	folder    string
	variables variables         // those that name its files
	ownNames  *strings.Replacer // puts the author's names in messages, in place of the copies'
}

//go:embed stdc++.h
var everyHeader string

// writeCopy puts in a folder what the compiler needs, in place of an earlier attempt's sources.
func (a attempt) writeCopy(folder string) (privateCopy, error) {
	l, v := a.language, variables{"folder": {folder}, "fallback": {filepath.Join(folder, "fallback")}}
	files := map[string]string{filepath.Join("fallback", "bits", "stdc++.h"): everyHeader}
	var names, searched []string
	for n, name := range slices.Sorted(maps.Keys(a.version.texts)) {
		text, copied, mainClass := a.version.texts[name], name, ""
		if l.names != nil {
			copied, mainClass = l.names(text, n)
		}
		copied = filepath.Join("sources", copied)
		whole := filepath.Join(folder, copied)
		if files[copied] = text; name == a.Entry {
			v["source"], v["main"] = []string{whole}, []string{mainClass}
		} else if slices.Contains(a.units, name) {
			v["units"] = append(v["units"], whole)
		} else if lower := lowerFrom(a.Entry, name); a.version.texts[lower] == "" {
			files[filepath.Join("sources", lower)] = text // for a source that names it in another case
		}
		for _, spelling := range []string{whole, "." + string(filepath.Separator) + copied, copied, filepath.ToSlash(copied)} {
			names = append(names, spelling, a.shown(name))
		}
		searched = append(searched, filepath.Dir(whole))
	}
	if a.folder != "" && !a.options.confines() {
		searched = append(searched, a.folder) // from there a lone source may reach further, as to ../lib
	}
	for _, path := range slices.Compact(searched) {
		v["search"] = append(v["search"], variables{"path": {path}}.expand(l.searchFlag)...)
	}
	companion := l.companion
	if a.options.Sanitize {
		companion = l.sanitizeCompanion
	}
	if companion != "" {
		name := filepath.Join("sources", "exitgrid-companion"+l.extensions[0])
		v["companion"], files[name] = []string{filepath.Join(folder, name)}, companion
	}
	return privateCopy{folder, v, strings.NewReplacer(names...)}, cleanup.Step(func() error { return replaceSources(folder, files) })
}

// lowerFrom puts in lower case the part of a path that an entry would write to name it.
func lowerFrom(entry, name string) string {
	shared := 0
	for i := 0; i < min(len(entry), len(name)) && entry[i] == name[i]; i++ {
		if name[i] == '/' {
			shared = i + 1
		}
	}
	return name[:shared] + strings.ToLower(name[shared:])
}

// replaceSources writes nothing outside the folder, whatever the files are called.
func replaceSources(folder string, files map[string]string) error {
	root, err := os.OpenRoot(folder)
	if err != nil {
		return err
	}
	defer root.Close()
	if err := root.RemoveAll("sources"); err != nil {
		return err
	}
	// Where case does not count, two names may be one file. In this order it keeps the lower-case name.
	for _, name := range slices.Backward(slices.Sorted(maps.Keys(files))) {
		if err := root.MkdirAll(filepath.Dir(name), 0o777); err != nil {
			return err
		}
		if err := root.WriteFile(name, []byte(files[name]), 0o666); err != nil {
			return err
		}
	}
	return nil
}

// Variables are what the words of a language's commands stand for.
type variables map[string][]string

// expand makes a command of a template. A word that is just a variable becomes as many
// words as that has, so a path with spaces stays one word.
func (v variables) expand(template string) (command []string) {
	for word := range strings.FieldsSeq(template) {
		if name, ok := strings.CutPrefix(word, "$"); ok {
			command = append(command, v[name]...)
		} else {
			command = append(command, os.Expand(word, func(name string) string { return v[name][0] }))
		}
	}
	return command
}
