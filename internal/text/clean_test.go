package text

import (
	"io"
	"strings"
	"testing"
)

// buffered returns a Reader in the midst of a file, with all the rest in its buffer.
func buffered(text []byte) *Reader {
	s := source{unread: text, buffer: make([]byte, len(text)+1), err: io.EOF, line: 1}
	return &Reader{scanner: scanner{source: s}, begun: true, count: uncounted}
}

func packed(g *Grid) CleanCase {
	c := CleanCase{Size: g.Size}
	for slot, m := range append([]Mark{g.Exit}, g.Pieces[1:]...) {
		if m != (Mark{}) {
			cell := 8*(m.Row-1) + m.Column - 1
			c.Pieces, c.Cells, c.Marked = slot, c.Cells|uint64(cell)<<(CellBits*slot), c.Marked|1<<cell
		}
	}
	return c
}

// Every byte is tried in every place of a case.
func TestTheFastPathTakesOnlyWhatWordsReadAlike(t *testing.T) {
	for _, lf := range []string{
		"\n8 9\n1oo2ooo3\noooooooo\noo4oo5oo\n6ooooooo\nooooooo7\nooxooooo\noooooooo\n8oooooo9\n",
		"5 9\n9o2o3\no4o5o\n6o7o8\no1ooo\noooox\n",
		"2 1\nx1\noo\n",
		"2 0\noo\nox\n",
	} {
		for _, clean := range []string{lf, strings.ReplaceAll(lf, "\n", "\r\n")} {
			for at := range len(clean) {
				for ch := range 256 {
					text := []byte(clean + strings.Repeat("?\n", cleanWindow))
					text[at] = byte(ch)
					fast, slow := buffered(text), buffered(text)
					c, ok := fast.PeekClean()
					if !ok {
						if text[at] == clean[at] {
							t.Fatalf("%q misses the fast path", clean)
						}
						continue
					}
					fast.TakeClean()
					g, err := slow.Read()
					if err != nil || packed(g) != c || fast.line != slow.line || len(fast.unread) != len(slow.unread) {
						t.Fatalf("%q is %+v on the fast path, and otherwise %+v, %v", text[:len(clean)], c, packed(g), err)
					}
				}
			}
		}
	}
}
