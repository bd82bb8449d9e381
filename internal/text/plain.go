package text

import (
	"bytes"
	"strings"
	"unicode"
	"unicode/utf8"
)

// webText lists what web pages and Markdown leave in copied text.
var webText = [...]struct {
	text  string
	plain byte
}{
	{"&nbsp;", ' '}, {"&#160;", ' '}, {"&#xa0;", ' '}, {"&#32;", ' '}, {"&#x20;", ' '}, {"&ensp;", ' '}, {"&emsp;", ' '},
	{"<br>", '\n'}, {"<br/>", '\n'}, {"<br />", '\n'}, {"<p>", '\n'}, {"</p>", '\n'},
	{"<pre>", '\n'}, {"</pre>", '\n'}, {"<code>", ' '}, {"</code>", ' '},
	{"%2f", '/'},
}

// Plain returns text as appendPlain spells it, without white space at its ends.
func Plain(text string) []byte { return bytes.TrimSpace(appendPlain(nil, []byte(text))) }

// appendPlain appends text with each way of typing a character turned into the
// ASCII one: whatever sets cells apart becomes a space, any line end becomes
// '\n', and what cannot be seen is dropped. The rest stays as it is.
func appendPlain(plain, text []byte) []byte {
	for len(text) > 0 {
		if isCell(text[0]) || text[0] == '\n' {
			plain, text = append(plain, text[0]), text[1:]
			continue
		}
		r, width := decodeCharacter(text)
		switch r = plainRune(r); {
		case r == utf8.RuneError:
			plain = append(plain, text[:width]...)
		case r == '…': // autocorrected from three empty cells
			plain = append(plain, "..."...)
		case r == '/':
			plain = append(bytes.TrimRight(plain, " "), '/')
		case r == ' ' && bytes.HasSuffix(plain, []byte("/")), r == invisible:
		default:
			plain = utf8.AppendRune(plain, r)
		}
		text = text[width:]
	}
	return plain
}

// decodeCharacter reads UTF-8, and the few characters of other encodings that
// can stand inside a case.
func decodeCharacter(text []byte) (r rune, width int) {
	if text[0] == '&' || text[0] == '<' || text[0] == '%' {
		for _, w := range webText {
			if len(text) >= len(w.text) && strings.EqualFold(string(text[:len(w.text)]), w.text) {
				return rune(w.plain), len(w.text)
			}
		}
	}
	r, width = utf8.DecodeRune(text)
	if r != utf8.RuneError || width > 1 {
		return r, width
	}
	switch pair := len(text) > 1 && text[1] >= 0xa1; {
	case text[0] == 0xa0: // Windows-1252's no-break space
		return ' ', 1
	case pair && text[0] == 0xa1 && gbkPunctuation[text[1]] != 0:
		return gbkPunctuation[text[1]], 2
	case pair && text[0] == 0xa3 && text[1] < 0xff: // GBK's full-width ASCII
		return rune(text[1] - 0x80), 2
	case pair:
		return r, 2
	}
	return r, 1
}

// gbkPunctuation is by the byte after 0xa1.
var gbkPunctuation = [256]rune{0xa1: ' ', 0xa2: '、', 0xa3: '。', 0xa4: '·', 0xad: '…', 0xc1: '×', 0xf0: '○'}

const invisible rune = -1

func plainRune(r rune) rune {
	if '！' <= r && r <= '～' {
		r -= '！' - '!'
	}
	switch r {
	case '\n', '\r', '\u0085', '\u2028', '\u2029':
		return '\n'
	case ',', ';', '|', '"', '\'', '`', '[', ']', '、', '‘', '’', '“', '”', '【', '】':
		return ' '
	case 0, '\x1a', '\u034f', '\u3164': // NUL, Ctrl-Z, a joiner and a filler that are not in Cf
		return invisible
	case '×':
		return 'x'
	case '〇', '○':
		return 'o'
	case '。', '·':
		return '.'
	}
	switch {
	case unicode.IsSpace(r):
		return ' '
	case r >= utf8.RuneSelf && unicode.In(r, unicode.Cf, unicode.Variation_Selector):
		return invisible
	}
	return r
}
