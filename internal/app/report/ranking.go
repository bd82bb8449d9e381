package report

import (
	"bufio"
	"cmp"
	"fmt"
	"io"
	"iter"

	"github.com/dustin/go-humanize"

	"github.com/exitgrid/exitgrid/query"
)

// A Ranking writes the hardest starts as they are found.
type Ranking struct {
	By      query.Measure
	Efforts []int64 // of the starts, if that is their order
	Top     int
	JSON    bool
	Style   Style
	Shown   int // how many have been written
}

// Write writes the first of some starts.
func (r *Ranking) Write(w io.Writer, starts iter.Seq2[query.Case, error]) error {
	out := bufio.NewWriterSize(w, 64<<10)
	for c, err := range starts {
		if err == nil {
			r.Shown++
			_, err = out.Write(r.appendEntry(out.AvailableBuffer(), c))
		}
		if err != nil || r.Shown == r.Top {
			return cmp.Or(err, out.Flush())
		}
	}
	return out.Flush()
}

func (r *Ranking) appendEntry(text []byte, c query.Case) []byte {
	if r.JSON {
		text = AppendFields(append(text, '{'), c.Position, c.Distance, nil)
		if r.By == query.ByDetours {
			text = fmt.Appendf(text, `,"detours":%d`, c.Detours())
		}
		if r.Efforts != nil {
			text = fmt.Appendf(text, `,"effort":%d`, r.Efforts[r.Shown-1])
		}
		return append(text, "}\n"...)
	}
	if r.Shown > 1 {
		text = append(text, '\n')
	}
	text = fmt.Appendf(text, "%d. %s, %s", r.Shown, Count(c.Distance, "move"), Count(c.Detours(), "detour"))
	if r.Efforts != nil {
		text = append(text, ", effort "+humanize.Comma(r.Efforts[r.Shown-1])...)
	}
	return fmt.Appendf(text, ": %v\n%s", c.Position, r.Style.Board(c.Position))
}
