package report

import (
	"bufio"
	"cmp"
	"context"
	"fmt"
	"io"

	"github.com/exitgrid/exitgrid/query"
	"github.com/exitgrid/exitgrid/store"
)

// A Ranking writes the hardest starts as they are found.
type Ranking struct {
	By    query.Measure
	Top   int
	JSON  bool
	Style Style
	Shown int // how many have been written
}

// Write writes the hardest starts of some tables.
func (r *Ranking) Write(ctx context.Context, w io.Writer, db *query.DB, tables []store.Table) error {
	out := bufio.NewWriterSize(w, 64<<10)
	for c, err := range db.Hardest(ctx, tables, r.By) {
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
		return append(text, "}\n"...)
	}
	if r.Shown > 1 {
		text = append(text, '\n')
	}
	return fmt.Appendf(text, "%d. %s, %s: %v\n%s", r.Shown, Count(c.Distance, "move"), Count(c.Detours(), "detour"), c.Position, r.Style.Board(c.Position))
}
