package source

import (
	"maps"
	"regexp"
	"slices"
	"strings"

	"github.com/exitgrid/exitgrid/internal/system/lazy"
)

// A habit is something that the contest's compilers, MinGW and Visual C++, took, with
// what to write in its place. No replacement adds a line, so messages keep their numbers.
type habit struct {
	name                 string
	pattern, replacement string
	rewrite              func(match string) string // in place of replacement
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
	{name: "headers' names in lower case and with slashes", pattern: `#[ \t]*include[ \t]*[<"].*?[>"]`, rewrite: func(include string) string {
		return strings.NewReplacer(`\\`, "/", `\`, "/").Replace(strings.ToLower(include))
	}},
	{name: "scanf_s and its kin as the standard functions", pattern: checkedCall + `(` + cLiteral + `|[^;"'])*`, rewrite: withoutSizes},
	{name: "no Windows headers", pattern: `(?i)#[ \t]*include[ \t]*[<"](stdafx|windows|conio|tchar)\.h[>"]`},
	{name: "names that Unix takes, such as y1, changed", pattern: `\b([jy][01n]|index|link|pipe)\b`, replacement: "${1}_"},
}

var cppHabits = slices.Concat(cHabits, []habit{
	{name: "void main as int main", pattern: `\bvoid(\s+main\s*\()`, replacement: "int$1"},
	// The lenient dialects include the header.
	{name: "iostream.h as iostream", pattern: `#[ \t]*include[ \t]*[<"]iostream\.h[>"]`, replacement: "using namespace std;"},
})

const checkedCall = `\b([fs]?scanf|[fs]?printf|gets|strcpy|strcat)_s\s*\(`

const cLiteral = `"(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])'`

var (
	callToken  = lazy.Regexp(cLiteral + `|[(),]`)
	firstCall  = lazy.Regexp(checkedCall)
	conversion = lazy.Regexp(`%(\*?)[\dlhLzI]*(\[\^?.[^\]]*\]|.)`)
)

// withoutSizes rewrites a statement's calls of Visual C++'s checked functions, which take the
// size of each buffer after it.
func withoutSizes(statement string) string {
	at := firstCall().FindStringSubmatchIndex(statement)
	if at == nil {
		return statement
	}
	function := statement[at[2]:at[3]]
	arguments, rest := splitArguments(statement[at[1]:])
	isLiteral := func(argument string) bool { return strings.HasPrefix(strings.TrimSpace(argument), `"`) }
	drop := func(i int) {
		if i < len(arguments) {
			arguments = slices.Delete(arguments, i, i+1)
		}
	}
	switch {
	case strings.HasSuffix(function, "scanf"):
		format := min(len(function)-len("scanf"), len(arguments)-1) // a stream or a string may come first
		next := format + 1
		for _, found := range conversion().FindAllStringSubmatch(arguments[format], -1) {
			if found[1] == "" && found[2] != "%" {
				if next++; strings.ContainsAny(found[2][:1], "sc[") {
					drop(next)
				}
			}
		}
	case function == "gets", strings.HasPrefix(function, "str") && len(arguments) == 3,
		function == "sprintf" && len(arguments) > 2 && !isLiteral(arguments[1]):
		drop(1)
	}
	return statement[:at[0]] + function + "(" + strings.Join(arguments, ",") + withoutSizes(rest)
}

// splitArguments takes what follows a call's opening bracket. The rest begins at the closing one.
func splitArguments(text string) (arguments []string, rest string) {
	depth, start := 0, 0
	for _, at := range callToken().FindAllStringIndex(text, -1) {
		switch token := text[at[0]]; {
		case token == '(':
			depth++
		case token == ')' && depth == 0:
			return append(arguments, text[start:at[0]]), text[at[0]:]
		case token == ')':
			depth--
		case token == ',' && depth == 0:
			arguments, start = append(arguments, text[start:at[0]]), at[1]
		}
	}
	return append(arguments, text[start:]), ""
}

// A version is a submission's files with some habits replaced.
type version struct {
	texts    map[string]string
	replaced []string // the habits' names
}

// versions returns the texts to try, the least changed first.
func versions(texts map[string]string, habits []habit) []version {
	least, most := version{texts: texts}, version{texts: maps.Clone(texts)}
	for _, h := range habits {
		if most.replace(h); h.compiles {
			least.replace(h)
		}
	}
	if maps.Equal(most.texts, least.texts) {
		return []version{least}
	}
	return []version{least, most}
}

func (v *version) replace(h habit) {
	pattern, changed := regexp.MustCompile(h.pattern), false
	for name, text := range v.texts {
		if h.rewrite != nil {
			v.texts[name] = pattern.ReplaceAllStringFunc(text, h.rewrite)
		} else {
			v.texts[name] = pattern.ReplaceAllString(text, h.replacement)
		}
		changed = changed || v.texts[name] != text
	}
	if changed {
		v.replaced = append(v.replaced, h.name)
	}
}
