package answer

import (
	"cmp"
	"context"
	"fmt"
	"iter"

	"github.com/exitgrid/exitgrid/game"
	"github.com/exitgrid/exitgrid/internal/app/input"
	"github.com/exitgrid/exitgrid/internal/app/report"
	"github.com/exitgrid/exitgrid/internal/system/inorder"
	"github.com/exitgrid/exitgrid/solver"
)

// A step is a case and then its answer, or else a note or an error of the input.
type step struct {
	position game.Position
	distance int
	line     []game.Move
	stats    solver.Stats
	note     string
	err      error
}

func (c step) isCase() bool { return c.position.Size() != 0 }

func stepsOf(batches iter.Seq[input.Batch]) iter.Seq[step] {
	return func(yield func(step) bool) {
		for b := range batches {
			for _, p := range b.Positions {
				if !yield(step{position: p}) {
					return
				}
			}
			if (b.Note != "" || b.Err != nil) && !yield(step{note: b.Note, err: b.Err}) {
				return
			}
		}
	}
}

// mostUnwritten bounds the answers held while they come faster than they are taken.
const mostUnwritten = 64 << 10

// Solve is Query by search, of at most so many cases at a time. When the context ends, it still
// prints the answers that are done.
func (s *Source) Solve(interrupted context.Context, in input.Reader, args []string, out *Printer, jobs int) error {
	searcher := s.newSearcher(jobs, game.MaxOnBoard)
	// Failing to write ends the searches, as Ctrl-C does.
	ctx, stop := context.WithCancel(interrupted)
	defer stop()
	var unwritten error
	flush := func() {
		s.Log.WithoutStatus(func() { unwritten = cmp.Or(unwritten, out.flush()) })
		if unwritten != nil {
			stop()
		}
	}
	steps := func(ctx context.Context) iter.Seq[step] { return stepsOf(in.Batches(ctx, args)) }
	how := helped
	if out.Stats {
		how = counted
	}
	solve := func(ctx context.Context, c step) step { return searcher.solve(ctx, c, how, out.Moves) }
	var last step
	for last = range inorder.Stream(ctx, searcher.Jobs(), steps, solve, flush) {
		if last.err != nil {
			break
		}
		if remark := out.addStep(last); remark != "" {
			flush()
			s.Log.Print(remark)
		} else if len(out.text) > mostUnwritten {
			flush()
		}
	}
	if flush(); unwritten != nil {
		return unwritten
	}
	return cmp.Or(s.describeSearchError(last.err, last.position, last.stats), interrupted.Err())
}

func (s *Searcher) solve(ctx context.Context, c step, how manner, moves bool) step {
	if c.isCase() {
		c.stats, c.err = s.run(ctx, c.position, how, func(by *solver.Solver) (err error) {
			c.distance, c.line, err = Search(ctx, by, c.position, moves)
			return err
		})
	}
	return c
}

// Search returns a position's distance, and a best line only if moves are asked for.
func Search(ctx context.Context, s *solver.Solver, p game.Position, moves bool) (distance int, line []game.Move, err error) {
	if moves {
		return s.Line(ctx, p)
	}
	distance, err = s.Distance(ctx, p)
	return distance, nil, err
}

// addStep adds a step's answer, and returns what is to follow it in the log.
func (o *Printer) addStep(c step) (remark string) {
	switch {
	case !c.isCase():
		return c.note
	case o.Stats && o.JSON:
		fields := report.AppendFields(append(o.text, '{'), c.position, c.distance, c.line)
		o.text = append(report.AppendStats(fields, c.stats), "}\n"...)
		return ""
	case o.Stats:
		remark = fmt.Sprintf("%v: %s expanded, first bound %d, %.6f s",
			c.position, report.Count(c.stats.Expanded, "position"), c.stats.FirstBound, c.stats.Elapsed.Seconds())
	}
	o.add(c.position, c.distance, c.line)
	return remark
}
