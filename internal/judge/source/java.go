package source

import (
	"cmp"
	"os"
	"path/filepath"
	"regexp"
	"strings"
)

// javaCommands lets the file have any name: judges save it under its public class's.
func javaCommands(b build) (compile, run []string, err error) {
	text, err := os.ReadFile(b.path)
	if err != nil {
		return nil, nil, err
	}
	name := strings.TrimSuffix(filepath.Base(b.path), filepath.Ext(b.path))
	public, main := javaClasses(string(text))
	if file := cmp.Or(public, name) + ".java"; file != filepath.Base(b.path) {
		b.path = filepath.Join(b.folder, file)
		if err := os.WriteFile(b.path, text, 0o666); err != nil {
			return nil, nil, err
		}
	}
	// The runtime beside the compiler is sure to be new enough for what it writes.
	java, err := installed("Java", filepath.Join(filepath.Dir(b.tool), "java"), "java")
	return []string{b.tool, "-encoding", "UTF-8", "-d", b.folder, b.path},
		[]string{java, "-Xss512m", "-XX:+UseSerialGC", "-DONLINE_JUDGE=true", "-cp", b.folder, cmp.Or(main, name)}, err
}

// javaToken matches comments and literals, so as to pass over them, and words and marks.
var javaToken = regexp.MustCompile(`(?s)//[^\n]*|/\*.*?\*/|""".*?"""|"(?:\\.|[^"\\])*"|'(?:\\.|[^'\\])*'|[\pL\pN_$.]+|[{}]`)

// javaClasses returns a source's public class, and the full name of the one with main.
func javaClasses(text string) (public, main string) {
	var inPackage, class, before string
	depth, isPublic := 0, false
	for _, token := range javaToken.FindAllString(text, -1) {
		switch {
		case token[0] == '/':
			continue
		case token == "{":
			depth++
		case token == "}":
			depth, isPublic = depth-1, false
		case depth == 1 && before == "void" && token == "main" && (main == "" || class == public):
			main = inPackage + class
		case depth > 0:
		case before == "package":
			inPackage = token + "."
		case token == "public":
			isPublic = true
		case before == "class" || before == "interface" || before == "enum" || before == "record":
			if class = token; isPublic {
				public = class
			}
		}
		before = token
	}
	return public, main
}
