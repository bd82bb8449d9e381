package text

import (
	"bytes"
	"io"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/encoding/unicode/utf32"
)

// widestUnit is the bytes of a character in UTF-32. Every case is longer, so waiting
// for that many delays no answer.
const widestUnit = 4

// detectEncoding switches to UTF-16 or UTF-32 if the input begins like them.
func (s *source) detectEncoding() {
	for len(s.unread) < widestUnit && s.err == nil {
		s.fill()
	}
	wide := wideEncoding(s.unread)
	if wide == nil {
		return
	}
	var rest io.Reader = bytes.NewReader(bytes.Clone(s.unread))
	if s.err == nil {
		rest = io.MultiReader(rest, s.in)
	}
	s.in, s.unread, s.err = wide.NewDecoder().Reader(rest), nil, nil
}

func wideEncoding(head []byte) encoding.Encoding {
	begins := func(mark string) bool { return bytes.HasPrefix(head, []byte(mark)) }
	// With no byte-order mark, a wide encoding shows by the NULs beside ASCII characters.
	var outline string
	for _, ch := range head[:min(len(head), widestUnit)] {
		if ch == 0 {
			outline += "0"
		} else {
			outline += "a"
		}
	}
	switch {
	case begins("\xff\xfe\x00\x00"), outline == "a000":
		return utf32.UTF32(utf32.LittleEndian, utf32.IgnoreBOM)
	case begins("\x00\x00\xfe\xff"), outline == "000a":
		return utf32.UTF32(utf32.BigEndian, utf32.IgnoreBOM)
	case begins("\xff\xfe"), outline == "a0a0":
		return unicode.UTF16(unicode.LittleEndian, unicode.IgnoreBOM)
	case begins("\xfe\xff"), outline == "0a0a":
		return unicode.UTF16(unicode.BigEndian, unicode.IgnoreBOM)
	}
	return nil
}
