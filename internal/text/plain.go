package text

import (
	"strings"
	"unicode"
	"unicode/utf8"
)

// webText is what web pages leave in copied text.
var webText = strings.NewReplacer(
	"&nbsp;", " ", "&#160;", " ", "&#xa0;", " ", "&#32;", " ", "&#x20;", " ", "&ensp;", " ", "&emsp;", " ",
	"<br>", "\n", "<br/>", "\n", "<br />", "\n", "<BR>", "\n", "<p>", "\n", "</p>", "\n",
	"<pre>", "\n", "</pre>", "\n", "<PRE>", "\n", "</PRE>", "\n", "<code>", " ", "</code>", " ",
)

// Plain returns text with each way of typing a character turned into the ASCII one.
// Whatever sets cells apart becomes a space, except beside a slash and at the ends.
// What cannot be seen is dropped.
func Plain(text string) string {
	if text = strings.TrimSpace(text); tally(text).others == 0 {
		return text
	}
	if strings.ContainsAny(text, "&<") {
		text = webText.Replace(text)
	}
	text = strings.TrimSpace(strings.Map(plainRune, text))
	if !strings.Contains(text, " /") && !strings.Contains(text, "/ ") {
		return text
	}
	rows := strings.Split(text, "/")
	for i, row := range rows {
		rows[i] = strings.Trim(row, " ")
	}
	return strings.Join(rows, "/")
}

// dropped is what strings.Map takes for no character.
const dropped rune = -1

func plainRune(r rune) rune {
	if '！' <= r && r <= '～' {
		r -= '！' - '!'
	}
	switch r {
	case ',', ';', '|', '"', '\'', '`', '[', ']', '、', '‘', '’', '“', '”', '【', '】':
		return ' '
	case 0, '\x1a': // NUL and Ctrl-Z
		return dropped
	case '×':
		return 'x'
	case '〇', '○':
		return 'o'
	case '。', '·':
		return '.'
	}
	switch {
	case r != '\n' && unicode.IsSpace(r):
		return ' '
	case r >= utf8.RuneSelf && unicode.In(r, unicode.Cf, unicode.Variation_Selector):
		return dropped
	}
	return r
}
