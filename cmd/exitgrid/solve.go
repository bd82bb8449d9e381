package main

import (
	"cmp"
	"context"
	"fmt"
	"iter"

	"github.com/spf13/cobra"

	"github.com/exitgrid/exitgrid/game"
	"github.com/exitgrid/exitgrid/internal/app/report"
	"github.com/exitgrid/exitgrid/internal/app/search"
	"github.com/exitgrid/exitgrid/solver"
)

type solving struct {
	searches
	out   answers
	jobs  int
	stats bool
}

func (a *app) solveCommand() *cobra.Command {
	var s solving
	cmd := &cobra.Command{
		Use:   "solve [FILE|-|POSITION]...",
		Short: "Answer cases by search, of up to nine pieces",
		Long: `Answer cases by search. It reads and prints what query does. By itself it is A*,
and needs no database. With --guided it uses the tables as bounds, which is far
faster and reaches nine pieces; the default database gains the tables of up to
five pieces that it lacks. Either way an answer is exact, and -1 is proved.

` + answersHelp,
		Example: `  exitgrid solve < cases.in
  exitgrid solve --moves x2o/ooo/oo1
  exitgrid solve --guided --stats xo1o2/o3o4o/5o6o7/o8o9o/ooooo`,
		RunE: func(cmd *cobra.Command, args []string) error {
			if !s.guided && !cmd.Flags().Changed("jobs") {
				s.jobs = 1
			}
			s.start(s.jobs)
			return s.run(interruptible(cmd), args)
		},
	}
	s.out.addFlags(cmd)
	s.addFlags(a, cmd, "search with the tables as bounds")
	onlyWithGuided(cmd, "db")
	addJobs(cmd, &s.jobs, "how many cases to search at a time; without --guided, 1 unless given")
	cmd.Flags().BoolVar(&s.stats, "stats", false, "report each search's positions expanded, first bound and time, on stderr or in the JSON")
	return cmd
}

// A step is a case and then its answer, or else a note or an error of the input.
type step struct {
	position game.Position
	distance int
	line     []game.Move
	stats    solver.Stats
	note     string
	err      error
}

func (s step) isCase() bool { return s.position.Size() != 0 }

func stepsOf(batches iter.Seq[batch]) iter.Seq[step] {
	return func(yield func(step) bool) {
		for b := range batches {
			for _, p := range b.positions {
				if !yield(step{position: p}) {
					return
				}
			}
			if (b.note != "" || b.err != nil) && !yield(step{note: b.note, err: b.err}) {
				return
			}
		}
	}
}

func (s *solving) run(interrupted context.Context, args []string) error {
	// Failing to write ends the searches, as Ctrl-C does.
	ctx, stop := context.WithCancel(interrupted)
	defer stop()
	var unwritten error
	flush := func() {
		if len(s.out.text) > 0 {
			s.status.without(func() { unwritten = cmp.Or(unwritten, s.out.flush()) })
		}
		if unwritten != nil {
			stop()
		}
	}
	var last step
	for last = range search.Stream(ctx, s.jobs, stepsOf(readAhead(args, s.out.input)), s.answer, flush) {
		if last.err != nil {
			break
		}
		if remark := s.add(last); remark != "" {
			flush()
			s.status.without(func() { showNote(remark) })
		} else if len(s.out.text) > mostUnwritten {
			flush()
		}
	}
	flush()
	s.status.clear()
	if unwritten != nil {
		return unwritten
	}
	return cmp.Or(s.cutShort(last.err, last.position, last.stats), interrupted.Err())
}

// mostUnwritten bounds the answers held while they come faster than they are taken.
const mostUnwritten = 64 << 10

func (s *solving) answer(ctx context.Context, job int, c step) step {
	if c.isCase() {
		c.stats, c.err = s.team.Run(ctx, job, c.position, func(by *solver.Solver) (err error) {
			if s.out.moves {
				c.distance, c.line, err = by.Line(ctx, c.position)
			} else {
				c.distance, err = by.Distance(ctx, c.position)
			}
			return err
		})
	}
	return c
}

// add adds a step's answer, and returns what is to follow it on stderr.
func (s *solving) add(c step) (remark string) {
	switch {
	case !c.isCase():
		return c.note
	case s.stats && s.out.json:
		fields := report.AppendFields(append(s.out.text, '{'), c.position, c.distance, c.line)
		s.out.text = append(report.AppendStats(fields, c.stats), "}\n"...)
		return ""
	case s.stats:
		remark = fmt.Sprintf("%v: %s expanded, first bound %d, %.6f s",
			c.position, counted(c.stats.Expanded, "position"), c.stats.FirstBound, c.stats.Elapsed.Seconds())
	}
	s.out.add(c.position, c.distance, c.line)
	return remark
}
