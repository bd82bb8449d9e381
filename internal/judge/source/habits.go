package source

import (
	"regexp"
	"slices"
)

// A habit is something that the contest's compilers, MinGW and Visual C++, took, with
// what to write in its place. No replacement adds a line, so messages keep their numbers.
type habit struct {
	name                 string
	pattern, replacement string
	// compiles is set if other compilers take it too, but with another meaning. Such a
	// habit is always replaced; the others only in a source that does not compile as it is.
	compiles bool
}

var cHabits = []habit{
	{name: "%I64d as %lld", pattern: `(%[-+ #0-9.*]*|")I64([diouxX])`, replacement: "${1}ll$2", compiles: true},
	{name: "%I32d as %d", pattern: `(%[-+ #0-9.*]*)I32([diouxX])`, replacement: "$1$2", compiles: true},
	// MinGW has __int64 as a macro, which spoils a typedef that was written for Linux.
	{name: "no typedef of __int64", pattern: `\btypedef[ \t]+long[ \t]+long[ \t]+(int[ \t]+)?__int64[ \t]*;`},
	{name: "__int64 as long long", pattern: `\b__?int64\b`, replacement: "long long"},
	{name: "the suffix i64 as LL", pattern: `\b(\d+[uU]?|0[xX][[:xdigit:]]+[uU]?)[iI]64\b`, replacement: "${1}LL"},
	{name: "no Windows headers", pattern: `(?i)#[ \t]*include[ \t]*[<"](stdafx|windows|conio|tchar)\.h[>"]`},
	{name: "names that Unix takes, such as y1, changed", pattern: `\b([jy][01n]|index|link|pipe)\b`, replacement: "${1}_"},
}

var cppHabits = slices.Concat(cHabits, []habit{
	{name: "void main as int main", pattern: `\bvoid(\s+main\s*\()`, replacement: "int$1"},
	// The lenient dialects include the header.
	{name: "iostream.h as iostream", pattern: `#[ \t]*include[ \t]*[<"]iostream\.h[>"]`, replacement: "using namespace std;"},
})

// A version is a source's text with some habits replaced.
type version struct {
	text     string
	replaced []string // the habits' names
}

// versions returns the texts to try, the least changed first.
func versions(text string, habits []habit) []version {
	least, most := version{text: text}, version{text: text}
	for _, h := range habits {
		if most.replace(h); h.compiles {
			least.replace(h)
		}
	}
	if most.text == least.text {
		return []version{least}
	}
	return []version{least, most}
}

func (v *version) replace(h habit) {
	if text := regexp.MustCompile(h.pattern).ReplaceAllString(v.text, h.replacement); text != v.text {
		v.text, v.replaced = text, append(v.replaced, h.name)
	}
}
