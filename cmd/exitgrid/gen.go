package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/exitgrid/exitgrid/game"
	"github.com/exitgrid/exitgrid/internal/app/report"
	"github.com/exitgrid/exitgrid/internal/app/scope"
	"github.com/exitgrid/exitgrid/internal/judge/climb"
	"github.com/exitgrid/exitgrid/internal/judge/suite"
)

// caseFlags say which cases gen chooses.
type caseFlags struct {
	suite.Request
	chosen scope.Scope
	jobs   int
}

func (a *app) genCommand() *cobra.Command {
	var (
		w      = suite.Writer{Extension: "ans"}
		cases  caseFlags
		folder string
	)
	cmd := &cobra.Command{
		Use:   "gen",
		Short: "Write test data that wrong solutions fail",
		Long: `Write a judge file of distinct, shuffled cases, as strong as their count allows:
the longest starts, unsolvable ones, every number of detours, starts that hinge
on each fine point of the rules, every size and number of pieces, and every
exit cell. Further files go on to rarer detours. The same flags and seed always
give the same files.

With --guided it reaches nine pieces on any size. It then finds its cases by
hill climbing, with the guided search for their answers: most have many
detours, and some are long, unsolvable or random.`,
		Example: `  exitgrid gen --seed 7 > cases.in
  exitgrid gen --out tests --files 10                        1.in, 1.ans, ... 10.ans
  exitgrid gen --size 6 --pieces 4 --distance 30-34 --count 50
  exitgrid gen --detours 1-7 --no-twins --sort --count 20    a worksheet
  exitgrid gen --guided --size 8 --pieces 9 --out tests
  exitgrid gen --size 6 --pieces 4 --uniform --count 1000000`,
		Args: noArguments,
		RunE: func(cmd *cobra.Command, _ []string) error {
			err := cmp.Or(
				checkCaseScope(cmd, cases.chosen, a.answers.Guided, "--guided"),
				refuseUnless(a.answers.Guided, cmd, "needs --guided", "jobs"),
				refuseUnless(folder != "", cmd, "needs --out, the folder to write in", "files", "answer-ext", "force"),
			)
			if err != nil {
				return err
			}
			if w.Source, err = a.caseSource(cmd.Context(), cases); err != nil {
				return err
			}
			if folder == "" {
				err = w.Write(cmd.Context(), stdout)
			} else if err = w.WriteFolder(interruptible(cmd), folder); err == nil {
				stderr.Note(fmt.Sprintf("wrote %s of %s, with answers, in %s", report.Count(w.Files, "input"), report.Count(cases.Count, "case"), folder))
			}
			if few, ok := errors.AsType[*suite.TooFewError](err); ok && few.Have > 0 {
				return fmt.Errorf("%w; widen it, or use --count %d", err, few.Have)
			}
			return err
		},
	}
	a.addDB(cmd)
	addNumber(cmd, &cases.Count, "count", game.ContestCases, suite.MostInFile, "the cases in a file")
	addSeed(cmd, &cases.Seed)
	a.addCaseScope(cmd, &cases.chosen)
	addFilter(cmd, &cases.Filter)
	flags := cmd.Flags()
	flags.BoolVar(&cases.NoTwins, "no-twins", false, "leave out any start that is another of the file turned or mirrored")
	flags.BoolVar(&w.Sorted, "sort", false, "order a file from easy to hard: by detours, then distance, the unsolvable last")
	flags.BoolVar(&cases.Uniform, "uniform", false, "draw uniformly from the starts, in place of choosing strong ones")
	flags.BoolVar(&a.answers.Guided, "guided", false, "find the cases and their answers by guided search, for up to 9 pieces on any size")
	addJobs(cmd, &cases.jobs, "how many searches to run at a time, with --guided; the cases are the same")
	addFolder(cmd, &folder, "", "write inputs with their answers in this folder, in place of stdout")
	addNumber(cmd, &w.Files, "files", 1, 10_000, "how many inputs to write in --out")
	addValue(cmd, "answer-ext", "the answers' extension: ans (ICPC packages) or out (online-judge-tools, Hydro, HUSTOJ)",
		&value{kind: "EXT", text: w.Extension, parse: func(text string) error {
			if w.Extension = strings.TrimPrefix(text, "."); !slices.Contains(suite.AnswerExtensions, w.Extension) {
				return errors.New("it must be ans or out")
			}
			return nil
		}})
	flags.BoolVar(&w.Force, "force", false, "replace files in --out that have other contents")
	return cmd
}

// caseSource returns the tables' cases or, with --guided, those that a search finds.
func (a *app) caseSource(ctx context.Context, cases caseFlags) (suite.Source, error) {
	if a.answers.Guided {
		g, err := climb.New(ctx, a.answers.Searcher(cases.jobs), cases.chosen, cases.Request)
		if err != nil {
			return nil, err
		}
		return g.Files, nil
	}
	cases.Tables = cases.chosen.All()
	db, err := a.tables.Open(ctx, cases.Tables...)
	if err != nil {
		return nil, err
	}
	return suite.FromTables(db, cases.Request)
}
