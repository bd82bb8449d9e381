package main

import (
	"bufio"
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"

	"github.com/spf13/cobra"

	"github.com/exitgrid/exitgrid/internal/app/report"
	"github.com/exitgrid/exitgrid/internal/app/scope"
	"github.com/exitgrid/exitgrid/query"
	"github.com/exitgrid/exitgrid/store"
)

// A ranking prints the hardest starts as they are found.
type ranking struct {
	by     query.Measure
	top    int
	asJSON bool

	out   *bufio.Writer
	pen   report.Pen
	shown int
}

func (a *app) hardestCommand() *cobra.Command {
	var chosen scope.Scope
	r := ranking{by: query.ByDistance}
	cmd := &cobra.Command{
		Use:   "hardest",
		Short: "Draw the longest starts, or those with the most detours",
		Long: `Draw the hardest starts, distinct up to symmetry, in one of two orders.

--by distance gives the longest wins. They test limits on depth and time, but
are often plain: each piece walks straight to the exit.

--by detours gives the wins with the most moves away from the exit, the longer
first. They are the hard puzzles, and where a heuristic is furthest out.`,
		Example: `  exitgrid hardest --by detours
  exitgrid hardest --size 4 --pieces 3 --top 20 --json`,
		Args: noArguments,
		RunE: func(cmd *cobra.Command, _ []string) error {
			r.out, r.pen = bufio.NewWriterSize(os.Stdout, 64<<10), pen()
			err := a.database().UseScope(cmd.Context(), chosen, func(db *query.DB, tables []store.Table) error {
				return r.resume(cmd.Context(), db, tables)
			})
			if err = cmp.Or(err, r.out.Flush()); err == nil && r.shown < r.top {
				note("those tables have " + counted(r.shown, "solvable start") + ", up to symmetry")
			}
			return err
		},
	}
	a.addDB(cmd)
	addHeldScope(cmd, &chosen)
	addNumber(cmd, &r.top, "top", 5, 1_000_000, "how many to show")
	addValue(cmd, "by", "the measure: distance or detours", &value{kind: "MEASURE", text: "distance", parse: func(text string) error {
		if r.by = map[string]query.Measure{"distance": query.ByDistance, "detours": query.ByDetours}[text]; r.by == 0 {
			return errors.New("it must be distance or detours")
		}
		return nil
	}})
	cmd.Flags().BoolVar(&r.asJSON, "json", false, "print a JSON object a line")
	return cmd
}

// resume prints the starts that are not yet shown: it is called again if the
// database had to be mended on the way.
func (r *ranking) resume(ctx context.Context, db *query.DB, tables []store.Table) error {
	rank := 0
	for c, err := range db.Hardest(ctx, tables, r.by) {
		if err != nil {
			return err
		}
		if rank++; rank <= r.shown {
			continue
		}
		r.shown++
		if _, err := r.out.Write(r.appendEntry(r.out.AvailableBuffer(), c)); err != nil || r.shown == r.top {
			return err
		}
	}
	return nil
}

func (r *ranking) appendEntry(text []byte, c query.Case) []byte {
	if r.asJSON {
		return append(report.AppendFields(append(text, '{'), c.Position, c.Distance, nil), "}\n"...)
	}
	if r.shown > 1 {
		text = append(text, '\n')
	}
	return fmt.Appendf(text, "%d. %s, %s: %v\n%s", r.shown, counted(c.Distance, "move"), counted(c.Detours(), "detour"), c.Position, r.pen.Board(c.Position))
}
