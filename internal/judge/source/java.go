package source

import (
	"cmp"
	"fmt"

	"github.com/exitgrid/exitgrid/internal/system/lazy"
)

// javaNames lets the file have any name: judges save it under its public class's.
func javaNames(text string, n int) (file, mainClass string) {
	public, main := javaClasses(text)
	return fmt.Sprintf("%d/%s.java", n, cmp.Or(public, "Main")), cmp.Or(main, public, "Main")
}

// javaToken matches comments and literals, so as to pass over them, and words and marks.
var javaToken = lazy.Regexp(`(?s)//[^\n]*|/\*.*?\*/|""".*?"""|"(?:\\.|[^"\\])*"|'(?:\\.|[^'\\])*'|[\pL\pN_$.]+|[{}]`)

// javaClasses returns a source's public class, and the full name of the one with main.
func javaClasses(text string) (public, main string) {
	var inPackage, class, before string
	depth, isPublic := 0, false
	for _, token := range javaToken().FindAllString(text, -1) {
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
