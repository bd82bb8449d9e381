package main

import (
	"errors"
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"github.com/exitgrid/exitgrid/game"
	"github.com/exitgrid/exitgrid/internal/app/report"
	"github.com/exitgrid/exitgrid/internal/app/scope"
	"github.com/exitgrid/exitgrid/internal/judge/suite"
)

func (a *app) genCommand() *cobra.Command {
	var (
		w      = suite.Writer{Extension: "ans"}
		chosen scope.Scope
		folder string
	)
	cmd := &cobra.Command{
		Use:   "gen",
		Short: "Write test data that wrong solutions fail",
		Long: `Write a judge file of distinct, shuffled cases, as strong as their count allows:
the longest starts, unsolvable ones, every number of detours, starts that hinge
on each fine point of the rules, every size and number of pieces, and every
exit cell. Further files go on to rarer detours. The same flags and seed always
give the same files.`,
		Example: `  exitgrid gen --seed 7 > cases.in
  exitgrid gen --out tests --files 10                        1.in, 1.ans, ... 10.ans
  exitgrid gen --size 6 --pieces 4 --distance 30-34 --count 50
  exitgrid gen --detours 1-7 --no-twins --sort --count 20    a worksheet
  exitgrid gen --size 6 --pieces 4 --uniform --count 1000000`,
		Args: noArguments,
		RunE: func(cmd *cobra.Command, _ []string) error {
			if err := refuseUnless(folder != "", cmd, "needs --out, the folder to write in", "files", "answer-ext", "force"); err != nil {
				return err
			}
			w.Request.Tables = chosen.All()
			db, err := a.tables.Sound(cmd.Context(), w.Request.Tables)
			if err != nil {
				return err
			}
			if folder == "" {
				err = w.Write(cmd.Context(), db, stdout)
			} else if err = w.WriteFolder(interruptible(cmd), db, folder); err == nil {
				stderr.Note(fmt.Sprintf("wrote %s of %s, with answers, in %s", report.Count(w.Files, "input"), report.Count(w.Request.Count, "case"), folder))
			}
			if few, ok := errors.AsType[*suite.TooFewError](err); ok && few.Have > 0 {
				return fmt.Errorf("%w; widen it, or use --count %d", err, few.Have)
			}
			return err
		},
	}
	a.addDB(cmd)
	addNumber(cmd, &w.Request.Count, "count", game.ContestCases, suite.MostInFile, "the cases in a file")
	addSeed(cmd, &w.Request.Seed)
	addContestScope(cmd, &chosen)
	addFilter(cmd, &w.Request.Filter)
	flags := cmd.Flags()
	flags.BoolVar(&w.Request.NoTwins, "no-twins", false, "leave out any start that is another of the file turned or mirrored")
	flags.BoolVar(&w.Sorted, "sort", false, "order a file from easy to hard: by detours, then distance, the unsolvable last")
	flags.BoolVar(&w.Request.Uniform, "uniform", false, "draw uniformly from the starts, in place of choosing strong ones")
	addFolder(cmd, &folder, "", "write inputs with their answers in this folder, in place of stdout")
	addNumber(cmd, &w.Files, "files", 1, 10_000, "how many inputs to write in --out")
	addValue(cmd, "answer-ext", "the answers' extension: ans (ICPC packages) or out (online-judge-tools, Hydro, HUSTOJ)",
		&value{kind: "EXT", text: w.Extension, parse: func(text string) error {
			if w.Extension = strings.TrimPrefix(text, "."); w.Extension != "ans" && w.Extension != "out" {
				return errors.New("it must be ans or out")
			}
			return nil
		}})
	flags.BoolVar(&w.Force, "force", false, "replace files in --out that have other contents")
	return cmd
}
