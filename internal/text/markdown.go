package text

import "strings"

// isFence reports whether a line opens or closes a code block. It may name a language.
func isFence(line string) bool {
	line = strings.TrimLeft(line, " \t>")
	if !strings.HasPrefix(line, "```") && !strings.HasPrefix(line, "~~~") {
		return false
	}
	language := Plain(strings.Trim(line, "`~"))
	return !strings.ContainsAny(language, " /") && !ResemblesCase(language)
}

// unwrap takes Markdown's quote marks, bullets, rules and hard breaks off a plain line.
func unwrap(line string) string {
	if line == "" || isCell(line[0]) && isCell(line[len(line)-1]) {
		return line
	}
	line = strings.TrimRight(strings.TrimLeft(line, " >"), " \\")
	if len(line) >= len("---") && strings.Trim(line, "-=*:+ ") == "" {
		return ""
	}
	switch mark, item, _ := strings.Cut(line, " "); mark {
	case "-", "*", "+", "•":
		return item
	}
	return line
}
